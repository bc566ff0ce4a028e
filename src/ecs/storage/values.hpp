#pragma once

#include <takt/base/type_info.hpp>

#include <cstring>

// The life of one value whose type is known only at run time.
// Columns, resource slots, snapshots and prefabs all keep their values with these.
namespace takt::detail {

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

inline void destroy_value(const type_info& type, void* at) noexcept {
    if (!type.life.trivial) type.life.destroy(at);
}

} // namespace takt::detail
