#pragma once

#include "ecs/registry.hpp"

#include <takt/app/snapshot_ring.hpp>

namespace support {

/// Makes a world run each snapshot, restore and hash on its pool, however little they have to do.
inline void share_small_work(const takt::world& world) { takt::detail::registry_of(world).least_shared_bytes = 0; }

/// A step during which a snapshot is copied. A checked build fails if anything writes a page before it was.
inline void step_with_snapshot(takt::app_ref app) { takt::snapshot_ring(1).record_and_step(app); }

} // namespace support
