#include "name_index.hpp"

#include "ecs/registry.hpp"

#include <takt/base/detail/without_throwing.hpp>

namespace takt {
namespace detail {
namespace {
constexpr std::hash<std::string_view> hash_of;
}

std::string_view name_index::text_at(std::uint32_t index) const noexcept {
    return static_cast<const name*>(names_.at(index))->text;
}

void name_index::add(page_slots_ref where) {
    for_each_bit(where.slot_bits, [&](unsigned slot) {
        const std::uint32_t index = where.page * page_slots + slot;
        by_hash_.emplace(hash_of(text_at(index)), index);
    });
}

void name_index::after_insert(page_slots_ref where) noexcept {
    complete_ = without_throwing([&] {
        if (complete_) return add(where);
        by_hash_.clear();
        names_.for_each_page([&](std::uint32_t page) { add({page, names_.mask(page)}); });
    });
}

void name_index::before_erase(page_slots_ref where) noexcept {
    for_each_bit(where.slot_bits, [&](unsigned slot) {
        const std::uint32_t index = where.page * page_slots + slot;
        by_hash_.erase({hash_of(text_at(index)), index});
    });
}

bool name_index::matches_column() const noexcept {
    std::size_t count = 0;
    bool listed = true;
    names_.for_each_page([&](std::uint32_t page) {
        for_each_bit(names_.mask(page), [&](unsigned slot) {
            const std::uint32_t index = page * page_slots + slot;
            listed = listed && by_hash_.contains({hash_of(text_at(index)), index});
            ++count;
        });
    });
    return !complete_ || (listed && count == by_hash_.size());
}

std::uint32_t name_index::find(std::string_view text) const noexcept {
    std::uint32_t found = no_page;
    if (complete_) {
        const std::size_t hash = hash_of(text);
        for (auto at = by_hash_.lower_bound({hash, 0}); at != by_hash_.end() && at->first == hash; ++at)
            if (text_at(at->second) == text) return at->second;
        return found;
    }
    names_.for_each_page([&](std::uint32_t page) {
        for_each_bit(names_.mask(page), [&](unsigned slot) {
            if (found == no_page && text_at(page * page_slots + slot) == text) found = page * page_slots + slot;
        });
    });
    return found;
}

} // namespace detail

entity entities::find(std::string_view text) const noexcept {
    const detail::registry& world = detail::registry_of(*store_);
    const std::uint32_t index = world.names ? world.names->find(text) : detail::no_page;
    return index != detail::no_page ? world.entity_at(index) : entity{};
}

entity entities::find(entity root, std::string_view text) const noexcept {
    const detail::page_table& names = *detail::table_of<name>(*store_);
    const detail::page_table& nodes = *detail::table_of<linked<child_of>>(*store_);
    for (entity at = *sources<child_of>(root).begin(); at;) {
        if (const auto* called = detail::lookup<const name>(names, at.index()); called && called->text == text)
            return at;
        entity next = *sources<child_of>(at).begin();
        for (; !next && at != root; at = target<child_of>(at))
            next = detail::lookup<const detail::link_node>(nodes, at.index())->next;
        at = next;
    }
    return {};
}

} // namespace takt
