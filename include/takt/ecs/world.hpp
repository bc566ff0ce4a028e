#pragma once

#include <takt/base/detail/invoke_prefix.hpp>
#include <takt/ecs/commands.hpp>
#include <takt/ecs/entities.hpp>
#include <takt/ecs/entity_remap.hpp>
#include <takt/ecs/memory_ref.hpp>
#include <takt/ecs/name.hpp>
#include <takt/ecs/prefab.hpp>
#include <takt/ecs/query.hpp>
#include <takt/ecs/snapshot.hpp>
#include <takt/events/signal.hpp>

#include <cstddef>
#include <span>
#include <utility>

namespace takt {

struct world_options {
    executor* pool = nullptr; ///< Runs parallel loops, and must outlive the world. Without one they run on the caller.
    memory_ref memory = {};   ///< Must outlive the world and its snapshots.
    /// Spawning past this many ids is a broken precondition. Ids are handed out by pages of 64.
    std::size_t id_limit = 0xFFFF'F000;
};

/// \cond
namespace detail {
enum class moment : std::uint8_t { add, replace, remove, destroy };
using observer_signal = signal<void(entity, world&)>;
/// `type` is null for `moment::destroy`.
observer_signal& observers_of(store& target, const type_info* type, moment when);
} // namespace detail
/// \endcond

/// Entities and their components. Any movable type is a component, with no registration.
///
///     takt::world world;
///     takt::entity ball = world.spawn(position{0, 10}, velocity{1, 0});
///     world.query<position, const velocity>().each([](position& p, const velocity& v) { p.x += v.x; });
///
/// Components never move: a reference is valid until its component is removed, or the world is restored, shrunk or
/// compacted. It may be written through until its system returns or, outside systems, until the next step, frame,
/// snapshot or hash. If a constructor throws or an allocation fails, the world is as it was. One thread may change a
/// world, or many read it, which includes taking snapshots, hashes, saves and diffs.
class world : public entities {
public:
    explicit world(const world_options& options = {});
    /// Queries and observers follow the move. The source is left empty. An app's world cannot be moved.
    /// Assigning to a world ends it, with its queries and loops: to empty one in use, `clear` it.
    world(world&& other);            // NOLINT(performance-noexcept-move-constructor): the source gets fresh storage
    world& operator=(world&& other); // NOLINT(performance-noexcept-move-constructor)
    ~world();

    template <class... C>
    TAKT_DETAIL_INLINE entity spawn(C... components) {
        return detail::spawn(*store_, components...);
    }

    /// Spawns a prefab and returns its root. The overrides replace or join the root's components.
    template <class... C>
    entity spawn(prefab from, C... overrides) { // NOLINT(performance-unnecessary-value-param)
        return detail::spawn_prefab(*store_, from, false, overrides...);
    }

    /// Copies an entity and its descendants as a prefab would, under the same parent. Null if it is stale.
    template <class... C>
    entity clone(entity original, C... overrides) {
        return detail::spawn_prefab(*store_, prefab(*this, original), true, overrides...);
    }

    /// Spawns `count` entities with copies of the components. They get the ids that single spawns would.
    template <class... C>
    void spawn_many(std::size_t count, C... components) {
        detail::spawn_many(*store_, count, nullptr, components...);
    }

    /// Spawns an entity into each element of `out`.
    template <class... C>
    void spawn_many(std::span<entity> out, C... components) {
        detail::spawn_many(*store_, out.size(), out.data(), components...);
    }

    /// Also destroys what dies with it, such as its children. False if `e` is stale.
    bool destroy(entity e) { return detail::destroy_entity(*store_, e); }

    /// Destroys every entity, and whatever observers spawn meanwhile. Every old handle stays stale. Resources stay.
    void clear();

    /// Adds the component, or replaces the one that is there. False if `e` is stale. A type that cannot be assigned is
    /// destroyed and built anew, so if its constructor throws then, the entity is left without one.
    template <class C>
    TAKT_DETAIL_INLINE bool add(entity e, C component) {
        detail::check_addable<C>();
        return detail::add(*store_, e, component);
    }

    /// Removes each of the types, in the order named. False if `e` is stale or has none of them.
    template <class C, class... More>
    TAKT_DETAIL_INLINE bool remove(entity e) {
        detail::check_removable<C, More...>();
        bool any = detail::remove<C>(*store_, e);
        ((any = detail::remove<More>(*store_, e) || any), ...);
        return any;
    }

    /// This and the next two act on all that match at the call, a page at a time, and return how many they changed.
    template <class... Terms>
    std::size_t destroy(takt::query<Terms...> all) {
        return detail::destroy_all(*store_, all.selection());
    }

    template <class C, class... Terms>
    std::size_t add(takt::query<Terms...> all, C component) {
        detail::check_copied_to_many<C>();
        return detail::add_to_all(*store_, all.selection(), type_of<C>(), __builtin_addressof(component));
    }

    template <class C, class... More, class... Terms>
    std::size_t remove(takt::query<Terms...> all) {
        detail::check_removable<C, More...>();
        return detail::remove_from_all(*store_, all.selection(), {detail::type_pack<C, More...>, 1 + sizeof...(More)});
    }

    /// Null if `e` is stale or has none. `get<C>` counts as a write for snapshots and hashes; `get<const C>` only
    /// reads.
    template <class C>
    [[nodiscard]] TAKT_DETAIL_INLINE C* get(entity e) {
        if constexpr (std::is_const_v<C>) {
            return std::as_const(*this).template get<C>(e);
        } else {
            detail::check_writable<C>();
            detail::check_world_write(*store_, &type_of<C>());
            C* const found = alive(e) ? detail::lookup<C>(*detail::table_of<C>(*store_), e.index()) : nullptr;
            if (found == nullptr) detail::check_no_clash(*store_, type_of<C>());
            return found;
        }
    }

    template <class C>
    [[nodiscard]] TAKT_DETAIL_INLINE const C* get(entity e) const {
        return detail::read<std::remove_const_t<C>>(*store_, e);
    }

    template <class... Terms>
    [[nodiscard]] takt::query<Terms...> query() {
        ((detail::term_of<Terms>::info.writes ? detail::check_world_write(*store_, detail::term_of<Terms>::info.type)
                                              : void()),
         ...);
        return make_query<Terms...>();
    }

    template <class... Terms>
    [[nodiscard]] takt::query<Terms...> query() const {
        static_assert(!(detail::term_of<Terms>::info.writes || ...), "a query of a const world takes const components");
        return make_query<Terms...>();
    }

    /// Calls `record(takt::commands)` and then applies the commands: the way to change a bare world from `par_each`.
    void defer(function_ref<void(commands)> record);

    /// Makes `target` the target of `source`, in place of any other. `source` goes before the sibling `before`, or
    /// last. False, with no effect, if a handle is stale, `before` is no such sibling, or the hierarchy would have a
    /// cycle.
    template <class Relation>
        requires(!detail::to_many<Relation>)
    bool link(entity source, entity target, entity before = {}) {
        return detail::link(*store_, detail::types_of_relation<Relation>(), source, target, before);
    }

    /// With `trait::many_targets`: adds a link with default data, unless there is one. False if a handle is stale.
    template <detail::to_many Relation>
    bool link(entity source, entity target) {
        return detail::link_with(*store_, source, target, Relation(), false);
    }

    /// Adds a link with this data, or replaces the data of the one that is there: `link(shop, wood, stock{5})`.
    template <detail::to_many Relation>
    bool link(entity source, entity target, Relation data) {
        return detail::link_with(*store_, source, target, std::move(data), true);
    }

    /// Ends one link of a relation with many targets. False if there is none.
    template <class Relation>
    bool unlink(entity source, entity target) {
        detail::check_many_targets<Relation>();
        return detail::remove_link(*store_, detail::types_of_relation<Relation>(), source, target);
    }

    /// Ends every link from `source` in this relation. False if it is stale or has no target.
    template <class Relation>
    bool unlink(entity source) {
        return detail::unlink(*store_, detail::types_of_relation<Relation>(), source);
    }

    /// Sets the world's one value of type `T`.
    template <class T>
    T& set_resource(T value) {
        detail::check_component<T>();
        return *static_cast<T*>(detail::set_resource(*store_, type_of<T>(), __builtin_addressof(value)));
    }

    /// False if there is none. One that a start-up or tick system takes is never absent: it gets its default value.
    template <class T>
    bool remove_resource() {
        return detail::remove_resource(*store_, type_of<T>());
    }

    /// Null if it was never set. `resource<const T>` only reads.
    template <class T>
    [[nodiscard]] T* resource() {
        if constexpr (std::is_const_v<T>) {
            return std::as_const(*this).template resource<T>();
        } else {
            detail::check_world_write(*store_, &type_of<T>());
            detail::value_slot* slot = detail::find_resource(*store_, type_of<T>());
            if (slot == nullptr) return detail::check_no_clash(*store_, type_of<T>()), nullptr;
            slot->mark_dirty();
            return static_cast<T*>(slot->value);
        }
    }

    template <class T>
    [[nodiscard]] const T* resource() const noexcept {
        const detail::value_slot* slot = detail::find_resource(*store_, type_of<T>());
        return slot != nullptr ? static_cast<const T*>(slot->value) : nullptr;
    }

    /// Observers take `(entity, const C&, world&)` or the first few of those, run in the order connected, and may
    /// change the world. This one runs after a `C` was added, also by a spawn.
    template <class C, class F>
    connection on_add(F observer) {
        return observe<C>(detail::moment::add, std::move(observer));
    }

    /// Runs after `add` replaced a `C`. Writing through a reference is no replacement: see `changed`.
    template <class C, class F>
    connection on_replace(F observer) {
        return observe<C>(detail::moment::replace, std::move(observer));
    }

    /// Runs before a `C` is removed, also by `destroy`.
    template <class C, class F>
    connection on_remove(F observer) {
        return observe<C>(detail::moment::remove, std::move(observer));
    }

    /// Runs with `(entity, world&)` before an entity is destroyed, while it still has its components and children.
    template <class F>
    connection on_destroy(F observer) {
        return detail::observers_of(*store_, nullptr, detail::moment::destroy).connect(std::move(observer));
    }

    /// Captures all state, at the cost of what changed since the last snapshot or restore. A type that is neither
    /// copyable nor transient is a broken precondition that names it.
    [[nodiscard]] takt::snapshot snapshot() const;

    /// Returns to a snapshot, of this world or any other; all or nothing. No observer runs.
    void restore(const takt::snapshot& to);

    /// Gives unused memory back. It moves components, and keeps every handle.
    void shrink_to_fit();

    /// Closes the holes between entities, and puts those with the same components side by side, so that loops run as
    /// over plain arrays. Most entities get a new handle, and their old one is stale for good. Handles in links and in
    /// described fields are replaced; for all others, use the result. No observer runs, and nothing counts as changed.
    ///
    /// It costs a copy of the world, and the outcome depends on state alone. A system that takes `world&` may call it.
    entity_remap compact();

private:
    template <class... Terms>
    [[nodiscard]] takt::query<Terms...> make_query() const {
        static_assert(
            !(detail::term_of<Terms>::info.is_mark() || ...),
            "added<T> and changed<T> mean 'since this system last ran', so they work only in a system's query");
        (detail::check_no_clash(*store_, *detail::term_of<Terms>::info.type), ...);
        return takt::query<Terms...>(*store_);
    }

    template <class C, class F>
    connection observe(detail::moment when, F observer) {
        detail::check_addable<C>();
        static_assert(detail::prefix_invocable<F&, entity&, const C&, world&>,
                      "an observer takes (takt::entity, const C&, takt::world&), or the first few of those");
        // An earlier observer may have removed the component, so each looks it up afresh.
        return detail::observers_of(*store_, &type_of<C>(), when)
            .connect([call = std::move(observer)](entity e, world& in) mutable {
                if (const C* value = in.get<const C>(e)) detail::invoke_prefix(call, e, *value, in);
            });
    }
};

} // namespace takt
