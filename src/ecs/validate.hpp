#pragma once

#include <takt/base/type_info.hpp>
#include <takt/ecs/world.hpp>

// Checks of the library's own invariants. The model tests call `validate` after every operation, and a build with
// TAKT_CHECKED at every snapshot.
namespace takt::detail {

/// Fails, as a broken precondition that states the invariant, unless all of them hold. It changes nothing, allocates
/// nothing, and takes time in proportion to the world.
void validate(const store& world);
inline void validate(const world& handle) { validate(handle.storage()); }

/// A value changed although nothing was handed out to write it with.
[[noreturn]] TAKT_DETAIL_COLD void fail_stale_write(const type_info& type);

} // namespace takt::detail
