#include "value_loader.hpp"

#include <algorithm>
#include <utility>

// What a value_loader works out once for each pair of types.
namespace takt::detail::saves {

conversion& value_loader::conversion_for(std::uint32_t from, const type_info& to) {
    return conversions_.try_emplace({from, &to}, from, to).first->second;
}

void value_loader::match_fields(conversion& how) {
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
    for (std::size_t i = 0; i != saved.size(); ++i) {
        const auto today = std::find_if(how.to.fields.begin(), how.to.fields.end(),
                                        [&](const field_info& field) { return field.name == names[i]; });
        if (today == how.to.fields.end())
            how.fields.push_back({nullptr, nullptr});
        else
            how.fields.push_back({&*today, &conversion_for(saved[i].type, today->type())});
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
    if (from.kind == type_kind::structure && how.to.kind == type_kind::structure) match_fields(how);
    if (has_elements(how.to.kind))
        how.element = &conversion_for(has_elements(from.kind) ? from.element : how.from, how.to.sequence->element());
    how.prepared = true;
    charge(1, sizeof how + how.fields.size() * sizeof(conversion::field_step));
}

bool value_loader::add_copies(conversion& how, std::size_t from, const std::byte* base, void* value, copy_plan& plan) {
    if (!how.prepared) prepare(how);
    const saved_type& saved = types_[how.from];
    if (how.migration != nullptr || saved.kind != how.to.kind) return false;
    if (saved.kind == type_kind::structure) {
        for (std::size_t i = 0; i != saved.fields.size(); ++i) {
            const auto [field, inner] = how.fields[i];
            if (field != nullptr && !add_copies(*inner, from, base, field->of(value), plan)) return false;
            from += static_cast<std::size_t>(types_[saved.fields[i].type].size);
        }
        return true;
    }
    if (saved.kind == type_kind::array) {
        if (saved.length != how.to.sequence->size(value) || how.to.sequence->data(value) != value) return false;
        for (std::size_t i = 0; i != saved.length; ++i)
            if (!add_copies(*how.element, from + i * static_cast<std::size_t>(types_[saved.element].size), base,
                            static_cast<std::byte*>(value) + i * how.element->to.size, plan))
                return false;
        return true;
    }
    if (saved.size != how.to.size || !how.same_unit) return false;
    if (saved.kind == type_kind::boolean || saved.kind == type_kind::entity) plan.checks.push_back({from, saved.kind});
    const auto to = static_cast<std::size_t>(static_cast<std::byte*>(value) - base);
    copy_plan::copy* last = plan.copies.empty() ? nullptr : &plan.copies.back();
    if (last != nullptr && last->from + last->size == from && last->to + last->size == to)
        last->size += how.to.size;
    else
        plan.copies.push_back({from, to, how.to.size});
    return true;
}

const copy_plan* value_loader::plan_for(conversion& how, void* sample) {
    if (!std::exchange(how.planned, true) && types_[how.from].fixed) {
        copy_plan plan;
        if (add_copies(how, 0, static_cast<std::byte*>(sample), sample, plan) &&
            charge(plan.copies.size() + plan.checks.size(), sizeof(copy_plan::copy))) {
            plan.dense =
                plan.copies.size() == 1 && plan.copies[0].size == how.to.size && types_[how.from].size == how.to.size;
            how.plan = std::move(plan);
        }
    }
    return how.plan ? &*how.plan : nullptr;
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
    for (std::size_t i = 0; i != count; ++i)
        for (const copy_plan::copy& run : how.plan->copies)
            std::memcpy(static_cast<std::byte*>(to) + i * how.to.size + run.to, from + i * stride + run.from, run.size);
    return true;
}

} // namespace takt::detail::saves
