#include "comparison.hpp"

#include "app/app_state.hpp"
#include "labels.hpp"

#include <takt/base/detail/values/diff.hpp>
#include <takt/ecs/reflect.hpp>

#include <algorithm>
#include <cstring>

namespace takt::detail::inspector {
namespace {

constexpr std::size_t most_fields = 12;

/// The report of a `value_diff`: a line for each of the first few parts that differ.
struct changed_parts {
    std::vector<std::string> lines;

    [[nodiscard]] bool full() const noexcept { return lines.size() >= most_fields; }
    static std::string text_of(const const_value* value) {
        return value != nullptr ? to_text({value->type, value->address}) : "absent";
    }
    void add(std::string_view path, const std::string& from, const std::string& to) {
        lines.push_back(std::string(path) + (path.empty() ? "" : ": ") + shortened(from) + " -> " + shortened(to));
    }
    void add_lengths(std::string_view path, std::size_t from, std::size_t to) {
        add(path, grouped(from), grouped(to) + (to == 1 ? " element" : " elements"));
    }
};

/// Null stands for an absent value.
std::vector<std::string> changes_between(const type_info& type, const void* before, const void* after) {
    if (before == after) return {};
    if (before == nullptr || after == nullptr) return {before == nullptr ? "added" : "removed"};
    const const_value from{&type, before};
    const const_value to{&type, after};
    changed_parts report;
    value_diff<const_value, changed_parts>(report).compare(&from, &to);
    return std::move(report.lines);
}

const void* value_in(const takt::world& world, const type_info& type, entity e) noexcept {
    const column* values = world_view(world).find_column(type);
    return values != nullptr && world.alive(e) && holds(*values, e.index()) ? values->at(e.index()) : nullptr;
}

} // namespace

void comparison::compare(const snapshot& reference, const takt::world& world) {
    groups.clear();
    resources.clear();
    reference_.restore(reference);
    const world_view now(world);
    now.read_externals(external_reading::all);
    compare_entities(now);
    const auto lifetimes = static_cast<std::ptrdiff_t>(groups.size());
    for (const auto* values : now.columns())
        if (values->kind == column_kind::component && values->state) compare_column(now, *values);
    std::ranges::sort(groups.begin() + lifetimes, groups.end(), {}, &group::title);
    for (const auto* value : now.resources())
        if (value->state) compare_slot(*value);
    std::ranges::sort(resources, {}, &slot_change::name);
}

void comparison::compare_entities(world_view now) {
    const world_view then(reference_);
    const auto lone = [](world_view side, world_view other, const char* title) {
        group found{title, nullptr, {}};
        side.living().for_each_page([&](std::uint32_t page) {
            for_each_bit(side.living().mask(page), [&](unsigned slot) {
                if (const entity e = side.entity_at(page * page_slots + slot); !other.alive(e)) found.who.push_back(e);
            });
        });
        return found;
    };
    groups = {lone(now, then, "Spawned"), lone(then, now, "Destroyed")};
    in_both_.resize(std::min(now.page_end(), then.page_end()));
    for (std::uint32_t page = 0; page != in_both_.size(); ++page) in_both_[page] = now.living().mask(page);
    for (const entity e : groups[0].who)
        if (e.index() / page_slots < in_both_.size()) in_both_[e.index() / page_slots] &= ~bit_at(e.index());
    std::erase_if(groups, [](const group& each) { return each.who.empty(); });
}

void comparison::compare_column(world_view now, const column& values) {
    const column* old = world_view(reference_).find_column(values.type);
    group changed{values.type.display_name(), &values.type, {}};
    for (std::uint32_t page = 0; page != in_both_.size(); ++page) {
        const cell after = values.cell_of(page);
        const cell before = old != nullptr ? old->cell_of(page) : cell{};
        std::uint64_t found = before.mask ^ after.mask;
        const std::size_t block = std::size_t{values.type.size} * page_slots;
        const bool same_bytes = values.tag || (values.bits_suffice && (before.mask & after.mask) == all_bits &&
                                               std::memcmp(before.data, after.data, block) == 0);
        for_each_bit(same_bytes ? 0 : before.mask & after.mask, [&](unsigned slot) {
            if (!equal_values(values.type, old->at(before, slot), values.at(after, slot))) found |= bit_at(slot);
        });
        for_each_bit(found & in_both_[page],
                     [&](unsigned slot) { changed.who.push_back(now.entity_at(page * page_slots + slot)); });
    }
    if (!changed.who.empty()) groups.push_back(std::move(changed));
}

void comparison::compare_slot(const resource_slot& value) {
    if (value.name == timeline_slot) return; // It always differs.
    const void* before = nullptr;
    for (const auto* old : world_view(reference_).resources())
        if (old->kind == value.kind && old->name == value.name && &old->type == &value.type) before = old->value;
    if (const external_image* image = external_in(value);
        image != nullptr && image->hash && before != nullptr &&
        image->hash == static_cast<const external_image*>(before)->hash)
        return;
    std::vector<std::string> fields = changes_between(value.type, before, value.value);
    if (!fields.empty()) resources.push_back({slot_label(value), std::move(fields)});
}

std::vector<std::string> comparison::describe(const takt::world& world, const type_info& type, entity e) const {
    return changes_between(type, value_in(reference_, type, e), value_in(world, type, e));
}

} // namespace takt::detail::inspector
