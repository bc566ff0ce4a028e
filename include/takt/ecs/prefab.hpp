#pragma once

#include <takt/ecs/detail/shared.hpp>
#include <takt/ecs/detail/store.hpp>

#include <span>

namespace takt {

class world;

/// A copy of an entity and its descendants, kept outside any world, to spawn from:
///
///     takt::world workshop;
///     takt::entity hull = workshop.spawn(position{}, health{100});
///     workshop.link<takt::child_of>(workshop.spawn(turret{.owner = hull}), hull);
///     const takt::prefab tank{workshop, hull};
///     world.spawn(tank, position{4, 2});
///
/// Links and described entity fields that point inside the subtree point into each copy. The others keep their value,
/// which has a meaning only in the world that the prefab was taken from. A prefab never changes, and copying it is
/// free.
class prefab {
public:
    /// Spawns null.
    prefab() noexcept = default;
    /// Empty if `root` is stale. A component that cannot be copied is a broken precondition that names it.
    prefab(const world& from, entity root);

    /// \cond
    explicit prefab(detail::prefab_data* data) noexcept : data_(data) {}
    [[nodiscard]] const detail::prefab_data* data() const noexcept { return data_.get(); }
    /// \endcond

private:
    detail::shared<detail::prefab_data> data_;
};

namespace detail {

prefab capture_prefab(const store& from, entity root);

/// With `keep_parent`, the copy's root becomes the last sibling of the original's.
entity instantiate(store& world, const prefab& from, std::span<const type_info* const> override_types,
                   void* const* override_values, bool keep_parent);

template <class... C>
entity spawn_prefab(store& world, const prefab& from, bool keep_parent, C&... overrides) {
    (check_addable<C>(), ...);
    (check_named_once<C, C...>(), ...);
    const type_info* const types[] = {&type_info_of<C>..., nullptr};
    void* const values[] = {__builtin_addressof(overrides)..., nullptr};
    return instantiate(world, from, {types, sizeof...(C)}, values, keep_parent);
}

} // namespace detail
} // namespace takt
