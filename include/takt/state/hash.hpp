#pragma once

#include <cstdint>

namespace takt {

class app_ref;
class snapshot;
class world;

/// A hash of all state: entities and the id allocator, components, resources, and for an app its tick, locals, unread
/// events, change marks and enabled flags. It is XXH3 over described fields, so it is the same on every platform, and
/// padding, dead slots and the order in which types were first used never reach it. All NaNs count as one value.
///
/// It costs what was written since the last call. A value of a type that is neither described nor transient is a broken
/// precondition that names the type. Like `snapshot`, it needs the world to itself.
[[nodiscard]] std::uint64_t hash(const world& of);
[[nodiscard]] std::uint64_t hash(const app_ref& of);
/// The hash that the world or app had when the snapshot was taken. It costs a copy of all the state, on any thread.
[[nodiscard]] std::uint64_t hash(const snapshot& of);

} // namespace takt
