#pragma once

#include "ecs/registry.hpp"

namespace support {

/// Makes a world run each snapshot, restore and hash on its pool, however little they have to do.
inline void share_small_work(const takt::world& world) { takt::detail::registry_of(world).least_shared_bytes = 0; }

} // namespace support
