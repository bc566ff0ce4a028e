#pragma once

#include <takt/base/type_info.hpp>

#include <cstring>

// The life of one value whose type is known only at run time.
// Columns, resource slots, snapshots and prefabs all keep their values with these.
namespace takt::detail {

/// Most components are a few words long, and shorter to copy than a call to memcpy is to make.
TAKT_DETAIL_INLINE void copy_bytes(void* to, const void* from, std::size_t size) noexcept {
    const auto both_ends = [&](std::size_t part) TAKT_DETAIL_INLINE_LAMBDA {
        std::memcpy(to, from, part);
        std::memcpy(static_cast<char*>(to) + size - part, static_cast<const char*>(from) + size - part, part);
    };
    if (size - 8 <= 8) return both_ends(8);
    if (size - 16 <= 16) return both_ends(16);
    if (size - 4 <= 4) return both_ends(4);
    std::memcpy(to, from, size);
}

inline void copy_construct(const type_info& type, void* at, const void* from) {
    if (type.life.trivial)
        std::memcpy(at, from, type.size);
    else
        type.life.copy(at, from);
}

inline void move_construct(const type_info& type, void* at, void* from) {
    if (type.life.trivial)
        std::memcpy(at, from, type.size);
    else
        type.life.move(at, from);
}

/// The type is copyable.
void assign_value(const type_info& type, void* to, const void* from);

inline void destroy_value(const type_info& type, void* at) noexcept {
    if (!type.life.trivial) type.life.destroy(at);
}

} // namespace takt::detail
