#pragma once

#include <takt/base/type_info.hpp>
#include <takt/ecs/detail/group.hpp>

#include <cstdint>
#include <span>
#include <string_view>

// A restore's second source of pages, beside a snapshot: bytes that lie elsewhere.
// A load passes the bulk of a save this way, so that it is copied once.
namespace takt::detail {

class column;

/// The values that one component has on one page, in slot order and without gaps.
struct packed_page {
    std::uint32_t page;
    std::uint64_t mask;
    std::string_view values;
};

/// A component that the world neither tracks nor has hooks on.
struct packed_column {
    const type_info* type;
    std::span<const packed_page> pages; ///< Ascending, and of entities that live in the snapshot.
    /// Null if the values are bytes to copy. Otherwise they are in `built`, which has all the pages that this column of
    /// another world has handed out. A restore that commits takes those with their memory, and leaves empty cells.
    column* built_in = nullptr;
    std::span<cell> built = {};
};

} // namespace takt::detail
