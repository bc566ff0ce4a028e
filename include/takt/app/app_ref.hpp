#pragma once

#include <takt/app/effects.hpp>
#include <takt/app/input.hpp>
#include <takt/app/main_loop.hpp>
#include <takt/app/system_options.hpp>
#include <takt/ecs/world.hpp>
#include <takt/time/clock.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace takt {

class external_state;
class profiler;

/// \cond
namespace detail {

void* inputs_of(engine& app, const type_info& vector_type);
/// True the first time that it is called with a type.
bool first_install(engine& app, const type_info& bundle);

void make_group(system_record& system) noexcept;
void install_in_group(engine& app, std::string_view name, function_ref<void()> install);

template <class Runtime, phase When, class System>
TAKT_DETAIL_INLINE system_options<Runtime, When> add_system(engine& app, std::string_view name, System& system) {
    return {app, add_system(app, When, name, calling_thread(), code_of<Runtime, When>(system))};
}

template <class Runtime, class Mode, class System>
system_options<Runtime, phase::start> add_change_system(engine& app, Mode mode, bool leaving, std::string_view name,
                                                        System& system) {
    system_record& added =
        add_system(app, phase::start, name, calling_thread(), code_of<Runtime, phase::start>(system));
    run_on_change(app, added, type_of_mode<Mode>(), static_cast<std::int64_t>(mode), leaving);
    return {app, added};
}

template <class Runtime, phase When>
system_options<Runtime, When> add_group(engine& app, std::string_view name) {
    static_assert(When != phase::start, "a group holds tick systems or frame systems");
    auto nothing = [] {};
    system_record& added = add_system(app, When, name, calling_thread(), code_of<Runtime, When>(nothing));
    make_group(added);
    return {app, added};
}

template <class App, class Bundle>
void install_bundle(App& app, Bundle& bundle) {
    if constexpr (requires { bundle.install(app); }) {
        if constexpr (std::is_empty_v<Bundle>)
            if (!first_install(app.internals(), type_of<Bundle>())) return;
        bundle.install(app);
    } else {
        static_assert(std::is_invocable_v<Bundle&, App&>,
                      "a bundle is a struct with install(app), or a function of the app");
        bundle(app);
    }
}

} // namespace detail
/// \endcond

/// An app, whatever its services: for code that cannot know its type, such as a compiled plugin. Every `app` is one.
/// It is a view, copied freely and valid as long as the app. Through it, a missing or ambiguous service is a broken
/// precondition when the system is added. One thread at a time may use an app.
class app_ref {
public:
    app_ref(const app_ref&) noexcept = default;
    app_ref& operator=(const app_ref&) = delete;
    ~app_ref() = default;

    [[nodiscard]] takt::world& world() noexcept { return *world_; }
    [[nodiscard]] const takt::world& world() const noexcept { return *world_; }
    /// The second world, for particles, camera and UI. It is not state: see `cosmetic`.
    [[nodiscard]] takt::world& cosmetic_world() noexcept;
    [[nodiscard]] const takt::clock& clock() const noexcept;
    /// Counts the caller.
    [[nodiscard]] unsigned thread_count() const noexcept;

    /// Adds a system that runs in every tick. A tick gives what running them one by one, in this order, would give.
    /// Names are unique in an app, and name the system's state and random numbers.
    template <class System>
    auto on_tick(std::string_view name, System system) {
        return detail::add_system<void, phase::tick>(*engine_, name, system);
    }

    /// Adds a system that runs once for each picture, and can only read state.
    template <class System>
    auto on_frame(std::string_view name, System system) {
        return detail::add_system<void, phase::frame>(*engine_, name, system);
    }

    /// Adds a system that runs once, at the next `step`, with its commands applied at once. That it has run is state.
    template <class System>
    auto on_start(std::string_view name, System system) {
        return detail::add_system<void, phase::start>(*engine_, name, system);
    }

    /// Adds a system that runs each time the app enters a mode, with its commands applied at once. A mode is a value
    /// of a described enum, and the resource of that enum chooses it. The first is entered at the next `step`.
    template <class Mode, class System>
    auto on_enter(Mode mode, std::string_view name, System system) {
        return detail::add_change_system<void>(*engine_, mode, false, name, system);
    }

    /// Likewise each time that it leaves the mode, before it enters the next.
    template <class Mode, class System>
    auto on_leave(Mode mode, std::string_view name, System system) {
        return detail::add_change_system<void>(*engine_, mode, true, name, system);
    }

    /// Adds a group, whose options hold for each system that joins it with `in_group`. Its conditions are asked once,
    /// just before its first system. Its name works wherever a system's does.
    template <phase When = phase::tick>
    auto add_group(std::string_view name) {
        return detail::add_group<void, When>(*engine_, name);
    }

    /// Removes a system with its locals, unread events, change marks and flags; or a group with all its systems. Orders
    /// against it are ignored until the name is used again. False if there is none. Not from inside a system.
    bool remove_system(std::string_view name);

    /// Systems added from here on run after the commands of those before have been applied.
    void end_stage(phase of = phase::tick);

    /// Adds a feature's systems and resources: calls `bundle.install(app)`, or `bundle(app)`. A bundle struct without
    /// data is installed only once, so bundles can install what they depend on.
    template <class Bundle>
    void install(Bundle bundle) {
        detail::install_bundle(*this, bundle);
    }

    /// The same, and the systems that it adds in the phase of `group` join that group.
    template <class Bundle>
    void install(Bundle bundle, std::string_view group) {
        detail::install_in_group(*engine_, group, [&] { detail::install_bundle(*this, bundle); });
    }

    /// A tick system's flag is state. An unknown name is a broken precondition.
    void set_enabled(std::string_view system, bool enabled);
    [[nodiscard]] bool enabled(std::string_view system) const;

    /// Runs the start-up systems that have not run, and then `ticks` ticks. An exception from a system reaches the
    /// caller; that tick's unapplied commands are dropped, and state is valid but unspecified until a restore.
    void step(std::uint64_t ticks = 1);

    /// Ends a level, between steps: leaves the modes, clears the world, and resets scratch values and the locals and
    /// unread events of all but frame systems. The next `step` runs the start-up systems and enters the modes again,
    /// and effects are delivered afresh. Resources, enabled flags and the tick count stay. See also `level_reset`.
    void reset();

    /// Runs the frame systems. They find both arguments in the clock.
    void frame(std::chrono::nanoseconds elapsed, float alpha = 0);

    /// Runs ticks at the tick rate and one frame for each picture, and sleeps between them, until `loop().quit()`.
    /// An exception from a system or a callback ends the run and reaches the caller; the app can be run again.
    void run();
    /// The same, with `time` to read the time and to wait: a `manual_clock` in a test, or a `uv::event_loop`.
    void run(time_source& time);
    /// Calls `tick` in place of `step` for each tick that is due: to set that tick's input first, or to rewind.
    void run(time_source& time, function_ref<void()> tick);

    /// One turn of `run` without its sleep, for a host that has its own loop: runs whatever is due. Gives the time
    /// until more is due, or nothing if `loop().quit()` was called.
    std::optional<std::chrono::nanoseconds> pump();
    std::optional<std::chrono::nanoseconds> pump(time_source& time);
    std::optional<std::chrono::nanoseconds> pump(time_source& time, function_ref<void()> tick);

    /// Quit, pause, single step, time scale, frame cap and timers in real time.
    [[nodiscard]] main_loop& loop() noexcept;

    /// See `world::snapshot`. It covers the tick count, locals, unread events, change marks and enabled flags too.
    [[nodiscard]] takt::snapshot snapshot() const { return world_->snapshot(); }
    void restore(const takt::snapshot& to) { world_->restore(to); }

    /// Makes what another library keeps a part of the app's state. Saves and diffs know it by `name`. A snapshot or
    /// save that lacks it puts it back to what it is now.
    void add_external_state(std::string_view name, external_state& state);

    /// Sets what `input<T>` gives for a player, until it is set again. Not from inside a tick.
    template <class T>
    void set_input(T value, std::size_t player = 0) {
        detail::require(player < 65536, "a player's number is below 65,536");
        auto& players = *static_cast<std::vector<T>*>(detail::inputs_of(*engine_, type_of<std::vector<T>>()));
        if (players.size() <= player) players.resize(player + 1);
        players[player] = std::move(value);
    }

    /// Calls `handler(const T&, std::uint64_t tick)`, or with just the first, for each effect after its tick.
    /// If handlers throw, all others still run, and then the first exception reaches the caller of `step`.
    template <class T, class F>
    connection on_effect(F handler) {
        return detail::connect_to_effects<T>(*engine_, false, std::move(handler));
    }

    /// Likewise for an effect that was delivered and that a rerun of its tick did not send.
    template <class T, class F>
    connection on_effect_withdrawn(F handler) {
        return detail::connect_to_effects<T>(*engine_, true, std::move(handler));
    }

    /// Whether each system's time is measured, for `list_systems`.
    void time_systems(bool on);
    /// Null detaches it. It must stay alive while it is attached and the app runs.
    void set_profiler(profiler* zones);

    /// \cond
    [[nodiscard]] detail::engine& internals() const noexcept { return *engine_; }

protected:
    app_ref() noexcept = default;
    void attach(detail::engine& app) noexcept;
    /// \endcond

private:
    detail::engine* engine_ = nullptr;
    takt::world* world_ = nullptr;
};

} // namespace takt
