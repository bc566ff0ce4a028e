#pragma once

#include "ecs/storage/resource_slot.hpp"
#include "listener.hpp"
#include "zone.hpp"

#include <takt/app/app_ref.hpp>
#include <takt/app/detail/runtime.hpp>
#include <takt/app/options.hpp>

#include <span>

// What the parts above app see of an app's insides, beside `app_ref`: replays, rollback, drawing and the inspector.
// With `app_listener` and the types of app_state.hpp, it is all that they see.
namespace takt::detail {

class app_view {
public:
    explicit app_view(const app_ref& app) noexcept : app_(app.internals()) {}
    /// The app that a system is being added to.
    explicit app_view(const binder& bind) noexcept : app_(bind.app()) {}

    [[nodiscard]] const options& settings() const noexcept;
    [[nodiscard]] executor& pool() const noexcept;
    /// Nothing of the app is running, not even the handler of an effect.
    [[nodiscard]] bool idle() const noexcept;
    /// A start-up or tick system is running, or its commands.
    [[nodiscard]] bool ticking() const noexcept;
    /// Whether `time_systems` is on. Unlike that, the setter works inside a frame system.
    [[nodiscard]] bool timed() const noexcept;
    void set_timed(bool on) const noexcept;
    /// `name` is a literal.
    [[nodiscard]] zone open_zone(std::string_view name) const noexcept;
    /// The `float_fault` bits of the systems and of this thread.
    [[nodiscard]] unsigned float_faults() const noexcept;

    /// The inputs that start-up and tick systems read. Each is a vector with an element for each player.
    [[nodiscard]] std::span<const resource_slot* const> inputs() const noexcept;
    /// One of those vectors, to set it between ticks.
    [[nodiscard]] void* edit_inputs(const type_info& vector_type) const { return inputs_of(app_, vector_type); }

    /// The types of the events that systems send or read. The world knows only those that are read.
    [[nodiscard]] std::vector<const type_info*> event_types() const;
    /// Whether a frame system has or once had the name.
    [[nodiscard]] bool is_frame_name(const std::string& name) const noexcept;
    /// What a system is to run after, and before, that has been removed. The order holds again if the name returns.
    struct waiting_orders {
        std::vector<std::string> after, before;
    };
    [[nodiscard]] waiting_orders orders_against_removed(std::string_view system) const;
    /// As if one system had been added right after another of its phase. A reloaded script keeps its order with it.
    void move_behind(std::string_view system, std::string_view other) const;

    /// The mode that the app is in for each enum that has been entered, such as "screen::paused".
    [[nodiscard]] std::vector<std::string> modes() const;

    /// The first service that is an `Interface`, or null.
    template <class Interface>
    [[nodiscard]] const Interface* find_service() const {
        return static_cast<const Interface*>(
            find_service({signature_of<Interface>(), &catch_interface<const Interface>, false, true}));
    }

    /// Calls `visit` for each journal of each frame system, in their serial order.
    void for_each_frame_journal(function_ref<void(const journal&)> visit) const;

    /// See `app_listener::driver`.
    [[nodiscard]] const char* driver() const noexcept;
    /// Some listener follows each system, as the self-check does.
    [[nodiscard]] bool followed() const noexcept;

    /// Runs one tick from a snapshot of this app, after `set_inputs`, and comes back to the present, also if it throws.
    /// Only `follower` hears of it. No effect is delivered, and inputs, transient values, what frame systems have yet
    /// to see, times and `stats` stay. Observers run, and systems use their other services, as in any tick.
    void rehearse(const snapshot& from, function_ref<void()> set_inputs, app_listener& follower) const;

    /// The listener may end before or after the app.
    void attach(app_listener& listener) const { listeners().attach(listener); }
    /// The app's one listener of a type, which is made from `arguments` at the first call and outlives the systems.
    template <class Listener, class... Arguments>
    Listener& listener(Arguments&&... arguments) const {
        app_listener* known = listeners().find_owned(type_of<Listener*>());
        if (known == nullptr)
            known = &listeners().adopt(type_of<Listener*>(),
                                       std::make_unique<Listener>(std::forward<Arguments>(arguments)...));
        return static_cast<Listener&>(*known);
    }

private:
    [[nodiscard]] listener_list& listeners() const noexcept;
    [[nodiscard]] void* find_service(const service_request& request) const;

    engine& app_;
};

} // namespace takt::detail
