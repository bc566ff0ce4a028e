#pragma once

#include <takt/ecs/detail/id_allocator.hpp>

#include <set>

namespace takt::detail {

/// Finds entities by `takt::name`. It is derived from the column, and not state.
class name_index {
public:
    name_index(std::pmr::memory_resource& memory, const column& names) : names_(names), nodes_(&memory) {}

    /// These two never fail: without memory the index is set aside, and `find` searches the column until `rebuild`.
    void insert(page_slots_ref where) noexcept;
    void rebuild() noexcept;
    void erase(page_slots_ref where) noexcept;

    /// An entity index, or `no_page`.
    [[nodiscard]] std::uint32_t find(std::string_view text) const noexcept;

private:
    [[nodiscard]] std::string_view text_at(std::uint32_t index) const noexcept;

    const column& names_;
    std::pmr::unsynchronized_pool_resource nodes_;
    std::pmr::set<std::pair<std::size_t, std::uint32_t>> by_hash_{&nodes_};
    bool complete_ = true;
};

} // namespace takt::detail
