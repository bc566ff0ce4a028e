#include "diff_shared.hpp"

#include <takt/base/detail/values/diff.hpp>

namespace takt::detail::saves {
namespace {

// What is not described is left to the save, whose error names it.
bool is_compared_in_memory(const type_info& type) {
    return find_part(type, is_paged) && undescribed_part(type).empty() && !type.stable_name().empty();
}

/// Null stands for an absent value.
void compare_values(const type_info& type, const void* left, const void* right, difference_list& report) {
    const const_value a{&type, left};
    const const_value b{&type, right};
    value_diff<const_value, difference_list>(report).compare(left != nullptr ? &a : nullptr,
                                                             right != nullptr ? &b : nullptr);
}

} // namespace

shared_parts::shared_parts(world_view left, world_view right) : left_(left), right_(right) {
    for (const column* values : left.columns()) {
        if (!values->state || values->kind != column_kind::component || !is_compared_in_memory(values->type)) continue;
        if (const column* other = right.find_column(values->type)) columns_.emplace_back(values, other);
    }
    for (const resource_slot* slot : left.resources()) {
        if (!slot->state || !is_compared_in_memory(slot->type)) continue;
        for (const resource_slot* other : right.resources())
            if (other->state && other->kind == slot->kind && other->name == slot->name &&
                same_type(other->type, slot->type))
                slots_.emplace_back(slot, other);
    }
    std::ranges::sort(columns_, {}, [](const auto& both) { return std::string_view(both.first->name); });
    std::ranges::sort(slots_, {}, [](const auto& both) { return std::string_view(both.first->name); });
    for (const auto& [a, b] : columns_) all_.insert(all_.end(), {a, b});
    for (const auto& [a, b] : slots_) all_.insert(all_.end(), {a, b});
}

void shared_parts::compare(difference_list& report) const {
    for (const auto& [a, b] : columns_) compare(*a, *b, report);
    report.who = {};
    for (const auto& [a, b] : slots_) {
        report.component = a->name;
        compare_values(a->type, a->value, b->value, report);
    }
}

void shared_parts::compare(const column& left, const column& right, difference_list& report) const {
    report.component = left.name;
    for (std::uint32_t page = 0; page != std::min(left_.page_end(), right_.page_end()); ++page)
        for_each_bit(left.mask(page) | right.mask(page), [&](unsigned slot) {
            const std::uint32_t index = page * page_slots + slot;
            // An entity that lives on one side only has been reported as that.
            if (left_.generations(page)[slot] != right_.generations(page)[slot]) return;
            report.who = left_.entity_at(index);
            compare_values(left.type, holds(left, index) ? left.at(index) : nullptr,
                           holds(right, index) ? right.at(index) : nullptr, report);
        });
}

} // namespace takt::detail::saves
