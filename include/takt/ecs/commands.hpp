#pragma once

#include <takt/ecs/detail/edit_action.hpp>
#include <takt/ecs/detail/plain_commands.hpp>
#include <takt/ecs/prefab.hpp>
#include <takt/ecs/query.hpp>
#include <takt/ecs/relation.hpp>

#include <type_traits>
#include <utility>

namespace takt {

class commands;
class dynamic_commands;

/// An entity that `commands::spawn` will make. Later commands of the same run of the same system can use it wherever
/// they take an entity. Using it anywhere else is a broken precondition.
class pending {
public:
    /// Stands for no entity: commands on it do nothing.
    pending() noexcept = default;

private:
    friend commands;
    friend dynamic_commands;
    pending(const entity* made, const detail::journal& in) noexcept : made_(made), journal_(&in), epoch_(in.epoch()) {}

    const entity* made_ = nullptr;
    const detail::journal* journal_ = nullptr;
    std::uint64_t epoch_ = 0;
};

/// \cond
namespace detail {
template <class T>
concept entity_or_pending = std::is_same_v<T, entity> || std::is_same_v<T, pending>;

template <class F, class C>
concept takes_a_copy = std::is_same_v<decltype(parameters_of(&F::operator())), type_list<C>>;
} // namespace detail
/// \endcond

/// Changes to the world, recorded now and applied at the end of the stage, in the order that one thread would have
/// recorded them in. They work inside `par_each`. A command on an entity that has died by then does nothing.
/// Where `world` has a member of the same name, a command has its effect.
class commands {
public:
    /// \cond
    explicit commands(const detail::journal& to) noexcept : journal_(&to) {}
    /// \endcond

    template <class... C>
    pending spawn(C... components) const { // NOLINT(performance-unnecessary-value-param): moved into the capture
        if constexpr ((detail::is_plain<C> && ...))
            return {&detail::record_values<detail::spawn_command<C...>>(*journal_, entity{}, components...).target,
                    *journal_};
        else
            return record_spawn([... values = std::move(components)](detail::store& world) mutable {
                return detail::spawn(world, values...);
            });
    }

    template <class... C>
    pending spawn(prefab from, C... overrides) const {
        return record_spawn(
            [source = std::move(from), ... values = std::move(overrides)](detail::store& world) mutable {
                return detail::spawn_prefab(world, source, false, values...);
            });
    }

    template <class... C>
    void spawn_many(std::size_t count, C... components) const { // NOLINT(performance-unnecessary-value-param)
        record([count, ... values = std::move(components)](detail::store& world) mutable {
            detail::spawn_many(world, count, nullptr, values...);
        });
    }

    /// Copies `original` as it is when the command is applied.
    template <detail::entity_or_pending E, class... C>
    pending clone(E original, C... overrides) const {
        return record_spawn([e = keep(original), ... values = std::move(overrides)](detail::store& world) mutable {
            return detail::spawn_prefab(world, detail::capture_prefab(world, detail::resolve(e)), true, values...);
        });
    }

    template <detail::entity_or_pending E>
    void destroy(E target) const {
        record(detail::destroy_command<decltype(keep(target))>{keep(target)});
    }

    template <class C, detail::entity_or_pending E>
    void add(E target, C component) const { // NOLINT(performance-unnecessary-value-param): likewise
        detail::check_addable<C>();
        if constexpr (detail::is_plain<C>)
            detail::record_values<detail::add_command<C, decltype(keep(target))>>(*journal_, keep(target), component);
        else
            record([e = keep(target), value = std::move(component)](detail::store& world) mutable {
                detail::add(world, detail::resolve(e), value);
            });
    }

    template <class C, class... More, detail::entity_or_pending E>
    void remove(E target) const {
        detail::check_removable<C, More...>();
        auto e = keep(target);
        record(detail::remove_command<C, decltype(e)>{e});
        (record(detail::remove_command<More, decltype(e)>{e}), ...);
    }

    /// Calls `change(C&)` on the target's `C`, if it is alive and has one by then. That is a plain write, which no
    /// observer hears. `change` runs after the system has returned, so it must capture by value.
    ///
    ///     commands.edit<health>(victim, [hit](health& h) { h.points -= hit; });
    template <class C, detail::entity_or_pending E, class F>
    TAKT_DETAIL_INLINE void edit(E target, F change) const {
        detail::check_writable<C>();
        static_assert(std::is_invocable_v<F&, C&>, "commands.edit<C> takes a function of C&");
        static_assert(!detail::takes_a_copy<F, C>, "commands.edit<C>: take C&, or the change is lost");
        record(detail::edit_action<C, decltype(keep(target)), F>{keep(target), std::move(change)});
    }

    /// This and the next two act on whatever matches when the command is applied.
    template <class... Terms>
    void destroy(query<Terms...> all) const {
        record([all = lasting(all)](detail::store& world) { detail::destroy_all(world, all.selection()); });
    }

    template <class C, class... Terms>
    void add(query<Terms...> all, C component) const {
        detail::check_copied_to_many<C>();
        record([all = lasting(all), value = std::move(component)](detail::store& world) {
            detail::add_to_all(world, all.selection(), type_of<C>(), __builtin_addressof(value));
        });
    }

    template <class C, class... More, class... Terms>
    void remove(query<Terms...> all) const {
        detail::check_removable<C, More...>();
        record([all = lasting(all)](detail::store& world) {
            detail::remove_from_all(world, all.selection(), {detail::type_pack<C, More...>, 1 + sizeof...(More)});
        });
    }

    template <class Relation, detail::entity_or_pending S, detail::entity_or_pending T,
              detail::entity_or_pending B = entity>
        requires(!detail::to_many<Relation>)
    void link(S source, T target, B before = {}) const {
        record([s = keep(source), t = keep(target), b = keep(before)](detail::store& world) {
            detail::link(world, detail::types_of_relation<Relation>(), detail::resolve(s), detail::resolve(t),
                         detail::resolve(b));
        });
    }

    template <detail::to_many Relation, detail::entity_or_pending S, detail::entity_or_pending T>
    void link(S source, T target) const {
        record([s = keep(source), t = keep(target)](detail::store& world) {
            detail::link_with(world, detail::resolve(s), detail::resolve(t), Relation(), false);
        });
    }

    template <detail::to_many Relation, detail::entity_or_pending S, detail::entity_or_pending T>
    void link(S source, T target, Relation data) const {
        record([s = keep(source), t = keep(target), value = std::move(data)](detail::store& world) mutable {
            detail::link_with(world, detail::resolve(s), detail::resolve(t), std::move(value), true);
        });
    }

    /// Calls `change(Relation&)` on the data of a link, if there is one by then. It must not change the world.
    template <class Relation, detail::entity_or_pending S, detail::entity_or_pending T, class Change>
    void edit_link(S source, T target, Change change) const {
        detail::check_many_targets<Relation>();
        static_assert(!detail::takes_a_copy<Change, Relation>, "commands.edit_link<R>: take R&, or the change is lost");
        record([s = keep(source), t = keep(target), call = std::move(change)](detail::store& world) mutable {
            detail::change_link(world, detail::types_of_relation<Relation>(), detail::resolve(s), detail::resolve(t),
                                [&](void* entry) { call(static_cast<detail::link_entry<Relation>*>(entry)->data); });
        });
    }

    template <class Relation, detail::entity_or_pending S, detail::entity_or_pending T>
    void unlink(S source, T target) const {
        detail::check_many_targets<Relation>();
        record([s = keep(source), t = keep(target)](detail::store& world) {
            detail::remove_link(world, detail::types_of_relation<Relation>(), detail::resolve(s), detail::resolve(t));
        });
    }

    template <class Relation, detail::entity_or_pending E>
    void unlink(E source) const {
        record([e = keep(source)](detail::store& world) {
            detail::unlink(world, detail::types_of_relation<Relation>(), detail::resolve(e));
        });
    }

    /// Writes `value` into an entity field of the holder's `C`, if it has one by then. `field` is a pointer to a
    /// member, or for a nested field a function from `C&` to `entity&`: `commands.assign<turret>(e, &turret::shell,
    /// spawned)`.
    template <class C, detail::entity_or_pending E, class Field, detail::entity_or_pending V>
    void assign(E holder, Field field, V value) const {
        edit<C>(holder, [field, v = keep(value)](C& component) {
            if constexpr (std::is_member_object_pointer_v<Field>)
                component.*field = detail::resolve(v);
            else
                field(component) = detail::resolve(v);
        });
    }

private:
    friend dynamic_commands;

    static entity keep(entity e) noexcept { return e; }
    [[nodiscard]] const entity* keep(pending e) const {
        if (detail::calling_thread().hot->owner != journal_) detail::require_recording(journal_);
        detail::require(e.made_ == nullptr || (e.journal_ == journal_ && e.epoch_ == journal_->epoch()),
                        "a pending entity can be used only with the commands that spawned it, before they are applied");
        return e.made_;
    }

    template <class... Terms>
    static query<Terms...> lasting(query<Terms...> all) noexcept {
        static_assert(!(detail::term_of<Terms>::info.is_mark() || ...),
                      "added<T> and changed<T> are spent by the time commands apply: record a command for each entity");
        return all;
    }

    template <class Action>
    TAKT_DETAIL_INLINE void record(Action action) const {
        detail::record_command(*journal_, std::move(action));
    }

    template <class Make>
    [[nodiscard]] pending record_spawn(Make make) const {
        using action = detail::spawn_action<Make>;
        std::byte* at = detail::record_command(*journal_, action{{}, std::move(make)});
        return {&detail::command_record<action>::action_at(at)->made, *journal_};
    }

    const detail::journal* journal_;
};

} // namespace takt
