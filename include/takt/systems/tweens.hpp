#pragma once

#include <takt/app/events.hpp>
#include <takt/app/service.hpp>
#include <takt/base/type_of.hpp>
#include <takt/ecs/query.hpp>
#include <takt/systems/detail/tick_length.hpp>
#include <takt/systems/detail/tween_step.hpp>
#include <takt/systems/field.hpp>
#include <takt/systems/paused.hpp>
#include <takt/time/keyframes.hpp>
#include <takt/time/tween.hpp>

#include <bit>
#include <type_traits>

namespace takt {

/// Sent once when the tween or keyframes that animate an entity's `T` have written their final value.
template <class T>
struct tween_finished {
    takt::entity entity;

    friend constexpr bool operator==(const tween_finished&, const tween_finished&) noexcept = default;
};

template <class T>
TAKT_DESCRIBE_AS(tween_finished<T>, "takt.tween_finished<>", entity);

namespace detail {

template <class Animation>
inline constexpr bool steps_by_page = false;
template <class T, class Curve>
inline constexpr bool steps_by_page<tween<T, Curve>> =
    is_plain<T> && !is_tag<T> && (std::is_same_v<Curve, ease> || std::is_same_v<Curve, curve>);

template <class Animation, class T = typename Animation::value_type>
void run_tweens(query<Animation, T, without<paused<T>>> animated, service<const clock> time,
                event_writer<tween_finished<T>> finished) {
    const std::chrono::nanoseconds step = tick_length(*time);
    if constexpr (steps_by_page<Animation>) {
        static_assert(page::size == ease_batch::size);
        animated.par_each_page([finished, step](page part, auto tweens, auto values) {
            std::uint64_t done = detail::step_tween_page(tweens.data(), values.data(), part.mask(), step);
            for (; done != 0; done &= done - 1)
                finished.send({part.entity_at(static_cast<std::size_t>(std::countr_zero(done)))});
        });
    } else {
        animated.par_each([finished, step](entity owner, Animation& animation, T& value) {
            if (detail::step_animation(animation, value, step)) finished.send({owner});
        });
    }
}

template <class Animation, class Field = typename Animation::value_type, class Component = typename Field::component>
void run_field_tweens(query<Animation, Component, without<paused<Field>>, without<paused<Component>>> animated,
                      service<const clock> time, event_writer<tween_finished<Field>> finished) {
    static_assert(interpolable<typename Field::type>,
                  "this field cannot be interpolated: specialise takt::interpolator for its type, or describe that");
    animated.par_each([finished, step = tick_length(*time)](entity owner, Animation& animation, Component& whole) {
        if (animation.delay == spent_delay) return;
        Field now;
        const bool done = detail::step_animation(animation, now, step);
        Field::of(whole) = std::move(now.value);
        if (done) finished.send({owner});
    });
}

template <class Animation, class App>
void add_tween_system(App& app) {
    if constexpr (is_field<typename Animation::value_type>)
        app.on_tick(type_of<Animation>().display_name(), &run_field_tweens<Animation>);
    else
        app.on_tick(type_of<Animation>().display_name(), &run_tweens<Animation>);
}

} // namespace detail

/// A bundle: the tick systems that make a `tween<T, Curve>` or `keyframes<T, Curve>` on an entity animate that entity's
/// component `T`. With the default `Curve` it also runs those with the smaller `takt::ease`. Each system is named after
/// its component, as "takt::tween<position,takt::curve>".
///
///     app.install(takt::tween_systems<position>{});
///     app.world().spawn(position{}, takt::tween<position>{.end = {8, 0}, .duration = 2s});
///
/// The component keeps its own time: each tick takes its length off `delay`, and writes `at(0s)` to `T`. So a negative
/// `delay` is the time played, and setting it seeks. Once finished, with `finish_time() <= 0s`, it stays and leaves `T`
/// alone. To stop it, remove it; to pause it, add `paused<T>`. With a `field` for `T`, it writes that field alone.
template <class T, curve_like Curve = curve>
struct tween_systems {
    template <class App>
    void install(App& app) const {
        if constexpr (std::is_same_v<Curve, curve>) app.install(tween_systems<T, ease>{});
        detail::add_tween_system<tween<T, Curve>>(app);
        detail::add_tween_system<keyframes<T, Curve>>(app);
    }
};

} // namespace takt
