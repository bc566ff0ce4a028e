#pragma once

#include <takt/app/detail/parameter.hpp>
#include <takt/ecs/world.hpp>

namespace takt {
template <auto Field, class Component>
class field_index;
} // namespace takt

// Makes the world's own types, such as queries and commands, parameters of systems.
// They are specialised here because ecs knows nothing of app.
namespace takt::detail {

template <class... Terms, class Runtime>
struct parameter<query<Terms...>, Runtime> {
    static constexpr unsigned use = (term_of<Terms>::info.writes || ...) ? changes_state : only_reads;

    TAKT_DETAIL_INLINE explicit parameter(binder& bind) : world(bind.world()) {
        bind.use_query({loop_for<Terms...>::terms, sizeof...(Terms)}, marks);
    }
    TAKT_DETAIL_INLINE query<Terms...> get() noexcept { return query<Terms...>(world, marks); }

    store& world;
    page_table* marks[(1 + ... + (term_of<Terms>::info.is_mark() ? 1 : 0))]{};
};

template <class Runtime>
struct parameter<commands, Runtime> {
    static constexpr unsigned use = changes_state;

    explicit parameter(binder& bind) : recorded(bind.use_commands()) {}
    [[nodiscard]] commands get() const noexcept { return commands(recorded); }

    const journal& recorded;
};

template <class Runtime>
struct parameter<entities, Runtime> {
    static constexpr unsigned use = only_reads;

    explicit parameter(binder& bind) : world(bind.world()) {}
    [[nodiscard]] entities get() const noexcept { return entities(world); }

    store& world;
};

template <auto Field, class Component, class Runtime>
struct parameter<field_index<Field, Component>, Runtime> {
    static constexpr unsigned use = only_reads;

    explicit parameter(binder& bind)
        : index(bind.world()), world_can_change(bind.use_indexed(field_index<Field, Component>::component_type())) {}
    [[nodiscard]] field_index<Field, Component> get() const { return index.for_system(world_can_change); }

    field_index<Field, Component> index;
    const bool& world_can_change;
};

template <class World, class Runtime>
    requires std::is_same_v<const World, const world>
struct parameter<World&, Runtime> {
    static constexpr unsigned use = std::is_const_v<World> ? only_reads : changes_state;

    explicit parameter(binder& bind) : whole(bind.use_whole_world(!std::is_const_v<World>)) {}
    [[nodiscard]] World& get() const noexcept { return whole; }

    world& whole;
};

} // namespace takt::detail
