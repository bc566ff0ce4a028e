#pragma once

namespace takt {

/// Query term: only entities that have a `T`. The body gets no argument for it.
template <class T>
struct with {};

/// Query term: only entities that have no `T`.
template <class T>
struct without {};

/// Query term: only entities that have at least one of these components. The body gets no argument for it: add an
/// `optional` term for each that it needs.
template <class T, class... More>
struct any_of {};

/// Query term: the body gets a `T*`, which is null where the entity has none. `optional<const T>` only reads.
template <class T>
struct optional {};

/// Query term for systems: only entities that gained a `T` since this system last ran. `T` must be tracked.
template <class T>
struct added {};

/// Query term for systems: only entities whose `T` was added, or took another value, since this system last ran.
/// What the system wrote itself does not count. `T` must be tracked.
template <class T>
struct changed {};

} // namespace takt
