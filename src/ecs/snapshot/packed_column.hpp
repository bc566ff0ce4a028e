#pragma once

#include <takt/base/type_info.hpp>

#include <cstdint>
#include <span>
#include <string_view>

// A restore's second source of pages, beside a snapshot: bytes that lie elsewhere.
// A load passes the bulk of a save this way, so that it is copied once.
namespace takt::detail {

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
    bool objects = false; ///< The bytes are living values, which the restore moves from. Otherwise it copies them.
};

} // namespace takt::detail
