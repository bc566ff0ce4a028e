#include "value_loader.hpp"

#include <takt/base/detail/values/packed_layout.hpp>

#include <algorithm>
#include <utility>

// What a value_loader works out once for each pair of types.
namespace takt::detail::saves {

namespace {

bool is_pair_or_tuple(const saved_type& type) noexcept {
    return !type.fields.empty() && (type.name.empty() || type.name.starts_with("std::")) &&
           (type.fields[0].name == "first" || type.fields[0].name == "0");
}

} // namespace

conversion& value_loader::conversion_for(std::uint32_t from, const type_info& to) {
    return conversions_.try_emplace({from, &to}, from, to).first->second;
}

void value_loader::match_fields(conversion& how, const_record today) {
    const std::vector<saved_field>& saved = types_[how.from].fields;
    std::vector<std::string_view> names(saved.size());
    std::transform(saved.begin(), saved.end(), names.begin(), [](const saved_field& field) { return field.name; });
    for (const schema_rules::renaming& rule : rules_.field_names) {
        if (version_ >= rule.version || !same_type(*rule.owner, how.to)) continue;
        const auto old = std::find(names.begin(), names.end(), rule.from);
        const auto taken = std::find(names.begin(), names.end(), rule.to);
        // A save that has the new name was made after the rename, unless the rule's version says otherwise.
        if (old == names.end() || (taken != names.end() && rule.version == ~std::uint32_t{0})) continue;
        if (taken != names.end()) *taken = {};
        *old = rule.to;
    }
    // The parts of pairs and tuples have only their places to go by, so none may be dropped.
    const bool was_tuple = is_pair_or_tuple(types_[how.from]);
    const bool is_tuple = how.to.id.name_may_repeat && today.size() != 0;
    for (std::size_t i = 0; i != saved.size(); ++i) {
        const std::optional<std::size_t> field = was_tuple && is_tuple && i < today.size() ? i : today.find(names[i]);
        how.unrelated = how.unrelated || (!field && (was_tuple || is_tuple));
        how.fields.push_back(
            {field.value_or(0), field ? &conversion_for(saved[i].type, today.field_type(*field)) : nullptr});
    }
}

void value_loader::prepare(conversion& how) {
    const saved_type& from = types_[how.from];
    const auto& migrations = rules_.value_migrations;
    const auto first = std::find_if(migrations.begin(), migrations.end(), [&](const auto& rule) {
        return version_ < rule.version && same_type(*rule.type, how.to);
    });
    if (first != migrations.end()) how.migration = &*first;
    if (is_leaf(from.kind) && !from.name.empty() && how.to.unit != nullptr)
        how.same_unit = from.name == unit_text(how.to);
    if (how.to.kind == type_kind::converted)
        how.element = &conversion_for(how.from, how.to.conversion->stored());
    else
        walk_type(how.to, cases{[&](const_choice today) { match_alternatives(how, today); },
                                [&](const_record today) {
                                    if (form_of(from.kind) == value_form::record) match_fields(how, today);
                                },
                                [&](const_list today) {
                                    how.element = &conversion_for(has_elements(from.kind) ? from.element : how.from,
                                                                  today.element_type());
                                },
                                [](const_scalar) {}, [](const_text) {}, [](const_opaque) {}});
    how.unrelated = how.unrelated || is_unrelated(how);
    find_renumbered(how);
    how.prepared = true;
    charge(1, sizeof how + how.fields.size() * sizeof(conversion::field_step));
}

bool value_loader::add_copies(conversion& how, std::size_t from, const std::byte* base, void* value, copy_plan& plan) {
    if (!how.prepared) prepare(how);
    const saved_type& saved = types_[how.from];
    if (how.migration != nullptr || saved.kind != how.to.kind || how.unrelated) return false;
    const auto add_fields = [&](mutable_record record) {
        for (std::size_t i = 0; i != saved.fields.size(); ++i) {
            const auto [field, inner] = how.fields[i];
            if (inner != nullptr && !add_copies(*inner, from, base, record.address_of(field), plan)) return false;
            from += static_cast<std::size_t>(types_[saved.fields[i].type].size);
        }
        return true;
    };
    const auto add_elements = [&](mutable_list list) {
        const std::optional<mutable_block> all = list.inline_block();
        if (!all || all->count != saved.length) return false;
        const auto stride = static_cast<std::size_t>(types_[saved.element].size);
        for (std::size_t i = 0; i != all->count; ++i)
            if (!add_copies(*how.element, from + i * stride, base, (*all)[i].address, plan)) return false;
        return true;
    };
    const auto add_scalar = [&](mutable_scalar scalar) {
        if (saved.size != scalar.size() || !how.same_unit || !how.renumbered.empty()) return false;
        if (saved.kind == type_kind::boolean || saved.kind == type_kind::entity)
            plan.checks.push_back({from, saved.kind});
        const auto to = static_cast<std::size_t>(static_cast<std::byte*>(scalar.address) - base);
        copy_plan::copy* last = plan.copies.empty() ? nullptr : &plan.copies.back();
        if (last != nullptr && last->from + last->size == from && last->to + last->size == to)
            last->size += scalar.size();
        else
            plan.copies.push_back({from, to, scalar.size()});
        return true;
    };
    return walk(mutable_value{&how.to, value},
                cases{add_fields, add_elements, add_scalar, [](mutable_choice) { return false; },
                      [](mutable_text) { return false; }, [](mutable_opaque) { return false; }});
}

void value_loader::make_plan(conversion& how, void* sample) {
    how.planned = true;
    copy_plan plan;
    if (!types_[how.from].fixed || !add_copies(how, 0, static_cast<std::byte*>(sample), sample, plan) ||
        !charge(plan.copies.size() + plan.checks.size(), sizeof(copy_plan::copy)))
        return;
    plan.dense = plan.copies.size() == 1 && plan.copies[0].size == how.to.size && types_[how.from].size == how.to.size;
    how.plan = std::move(plan);
}

bool value_loader::are_valid(const conversion& how, const char* from, std::size_t count) const noexcept {
    const auto stride = static_cast<std::size_t>(types_[how.from].size);
    for (const copy_plan::checked_leaf& leaf : how.plan->checks)
        for (std::size_t i = 0; i != count; ++i)
            if (!is_valid_leaf(leaf.kind, from + i * stride + leaf.from)) return false;
    return true;
}

bool value_loader::copy_values(const conversion& how, const char* from, void* to, std::size_t count) const noexcept {
    if (!are_valid(how, from, count)) return false;
    const auto stride = static_cast<std::size_t>(types_[how.from].size);
    if (how.plan->dense) {
        std::memcpy(to, from, count * stride);
        return true;
    }
    const std::size_t size = how.to.size;
    const std::size_t chunk = values_per_chunk(size);
    for (std::size_t done = 0; done < count; done += chunk)
        for (const copy_plan::copy& run : how.plan->copies)
            copy_strided(static_cast<std::byte*>(to) + done * size + run.to, size, from + done * stride + run.from,
                         stride, run.size, std::min(chunk, count - done));
    return true;
}

} // namespace takt::detail::saves
