#include "comparison.hpp"

#include "app/app_state.hpp"
#include "ecs/snapshot_view.hpp"
#include "ecs/tracking/compare.hpp"
#include "inspect/labels.hpp"
#include "inspect/slot_masks.hpp"
#include "inspect/world/components.hpp"
#include "inspect/world/resources.hpp"

#include <takt/base/detail/values/diff.hpp>

#include <algorithm>

namespace takt::detail::inspector {
namespace {

constexpr std::size_t most_fields = 12;

/// The report of a `value_diff`: the first few parts that differ.
struct changed_parts {
    std::vector<field_change> parts;

    [[nodiscard]] bool full() const noexcept { return parts.size() >= most_fields; }
    /// A mark in front tells an empty string from a part that is absent.
    static std::string text_of(const const_value* value) { return value != nullptr ? '=' + brief_text(*value) : ""; }
    static std::optional<std::string> unmarked(const std::string& text) {
        return text.empty() ? std::nullopt : std::optional(text.substr(1));
    }
    void add(std::string_view path, const std::string& from, const std::string& to) {
        parts.push_back({std::string(path), unmarked(from), unmarked(to)});
    }
    void add_lengths(std::string_view path, std::size_t from, std::size_t to) {
        parts.push_back({std::string(path), grouped(from), grouped(to) + (to == 1 ? " element" : " elements")});
    }
};

/// Null stands for an absent value.
std::vector<field_change> changes_between(const type_info& type, const void* before, const void* after) {
    if (before == after) return {};
    const const_value from{&type, before};
    const const_value to{&type, after};
    changed_parts report;
    value_diff<const_value, changed_parts>(report).compare(before != nullptr ? &from : nullptr,
                                                           after != nullptr ? &to : nullptr);
    return std::move(report.parts);
}

std::uint64_t slots_that_differ(const column& values, snapshot_view::page before, snapshot_view::page after) noexcept {
    std::uint64_t found = before.mask ^ after.mask;
    // A snapshot keeps boxed values in another form than a column, and change detection ignores a part of some links.
    if (!values.boxed && values.hooks.same_value == nullptr)
        return found | differing(values, {after.mask, const_cast<std::byte*>(after.values)},
                                 {before.mask, const_cast<std::byte*>(before.values)});
    for_each_bit(before.mask & after.mask, [&](unsigned slot) {
        if (!equal_values(values.type, before.at(values, slot), after.at(values, slot))) found |= bit_at(slot);
    });
    return found;
}

} // namespace

std::string change_text(const field_change& change) {
    if (change.path.empty() && !(change.before && change.after)) return change.after ? "added" : "removed";
    return change.path + (change.path.empty() ? "" : ": ") + shortened(change.before.value_or("absent")) + " -> " +
           shortened(change.after.value_or("absent"));
}

void comparison::group::add(page_slots_ref found) {
    if (found.slot_bits == 0) return;
    pages.push_back(found);
    ends.push_back(size() + bit_count(found.slot_bits));
}

comparison::comparison(const takt::world& world, snapshot from, snapshot to)
    : world_(world), from_(std::move(from)), to_(std::move(to)) {
    compare_entities();
    for (const column* values : columns_by_name(world, [](const column& each) { return each.state; }))
        compare_column(*values);
    std::erase_if(groups, [](const group& each) { return each.size() == 0; });
    for (const auto* slot : world_view(world).resources())
        if (slot->state) compare_slot(*slot);
    std::ranges::sort(resources, {}, &slot_change::name);
}

void comparison::compare_entities() {
    const snapshot_view then(from_);
    const snapshot_view now(to_);
    const column& living = world_view(world_).living();
    groups = {{"Spawned", group_kind::spawned, nullptr}, {"Destroyed", group_kind::destroyed, nullptr}};
    now.for_each_unshared_page(then, living, [&](std::uint32_t page) {
        const std::uint64_t both = now.alive_in_both(then, page);
        groups[0].add({page, now.page_of(living, page).mask & ~both});
        groups[1].add({page, then.page_of(living, page).mask & ~both});
    });
}

void comparison::compare_column(const column& values) {
    const snapshot_view then(from_);
    const snapshot_view now(to_);
    group& changed = groups.emplace_back(group{values.type.display_name(), group_kind::component, &values});
    now.for_each_unshared_page(then, values, [&](std::uint32_t page) {
        const std::uint64_t found = slots_that_differ(values, then.page_of(values, page), now.page_of(values, page));
        if (found != 0) changed.add({page, found & now.alive_in_both(then, page)});
    });
}

void comparison::compare_slot(const resource_slot& slot) {
    if (slot.name == timeline_slot) return; // It always differs.
    const void* const before = snapshot_view(from_).find(slot);
    const void* const after = snapshot_view(to_).find(slot);
    if (external_in(slot) != nullptr && before != nullptr && after != nullptr) {
        const auto& hash = static_cast<const external_image*>(before)->hash;
        if (hash && hash == static_cast<const external_image*>(after)->hash) return;
    }
    std::vector<field_change> fields = changes_between(slot.type, before, after);
    if (!fields.empty()) resources.push_back({slot_label(slot), std::move(fields)});
}

const snapshot& comparison::side_of(const group& in) const noexcept {
    return in.kind == group_kind::destroyed ? from_ : to_;
}

entity comparison::entity_at(const group& in, std::size_t position) const noexcept {
    const auto at = static_cast<std::size_t>(std::ranges::upper_bound(in.ends, position) - in.ends.begin());
    const unsigned slot = nth_bit(in.pages[at].slot_bits, position - (at != 0 ? in.ends[at - 1] : 0));
    return snapshot_view(side_of(in)).entity_at(in.pages[at].page * page_slots + slot);
}

std::optional<std::size_t> comparison::position_of(const group& in, entity e) const noexcept {
    const auto [page, bit] = slot_of(e);
    const auto found = std::ranges::lower_bound(in.pages, page, {}, &page_slots_ref::page);
    if (found == in.pages.end() || found->page != page || (found->slot_bits & bit) == 0 ||
        !snapshot_view(side_of(in)).alive(e))
        return std::nullopt;
    return in.ends[static_cast<std::size_t>(found - in.pages.begin())] - bit_count(found->slot_bits & ~(bit - 1));
}

std::vector<field_change> comparison::fields_of(const group& in, entity e) const {
    if (in.values != nullptr)
        return changes_between(in.values->type, snapshot_view(from_).find(*in.values, e),
                               snapshot_view(to_).find(*in.values, e));
    const snapshot_view side(side_of(in));
    std::vector<field_change> fields;
    for (const column* values : columns_by_name(
             world_, [&](const column& each) { return is_listed(each) && side.find(each, e) != nullptr; })) {
        if (fields.size() == most_fields) break;
        field_change& added = fields.emplace_back(field_change{values->type.display_name(), {}, {}});
        (in.kind == group_kind::spawned ? added.after : added.before) =
            brief_text({&values->type, side.find(*values, e)});
    }
    return fields;
}

const name* comparison::name_of(entity e) const noexcept {
    const column* const names = world_view(world_).find_column(type_of<name>());
    if (names == nullptr) return nullptr;
    const void* const latest = snapshot_view(to_).find(*names, e);
    return static_cast<const name*>(latest != nullptr ? latest : snapshot_view(from_).find(*names, e));
}

} // namespace takt::detail::inspector
