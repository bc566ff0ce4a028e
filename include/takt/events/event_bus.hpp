#pragma once

#include <takt/events/event_channel.hpp>

#include <cstddef>
#include <source_location>
#include <string_view>
#include <utility>

namespace takt {

/// Carries events from senders to handlers that do not know each other, at once or in batches.
///
///     takt::event_bus bus;
///     bus.subscribe<hit>([](const hit& h) { /* ... */ });
///     bus.enqueue(hit{3});
///     bus.dispatch();
///
/// One thread at a time uses the bus, and handlers run on it. Any thread may call `post`, `channel`, `named` and
/// `accepts` meanwhile. A handler may do all that a signal's slot may, and destroy the bus.
class event_bus {
public:
    /// Takes what `signal::connect` takes. The handler's parameter is `const Event&`, `std::span<const Event>` or none.
    template <class Event, class... Handler>
    connection subscribe(Handler&&... handler) {
        return root().subscribe<Event>(std::forward<Handler>(handler)...);
    }
    /// `subscribe<event, &type::member>(receiver)` or `subscribe<event, &function>()`.
    template <class Event, auto Function, class... Receiver>
    connection subscribe(Receiver&&... receiver) {
        return root().subscribe<Event, Function>(std::forward<Receiver>(receiver)...);
    }

    /// Delivers the event now, ahead of any that are queued.
    template <class Event>
    void publish(const Event& event) {
        root().publish(event);
    }

    /// Keeps the event for the next `dispatch`.
    template <class Event>
    TAKT_DETAIL_INLINE void enqueue(Event event) {
        detail::push_event<Event>(core_.open_queue(detail::event_type<Event>()), std::move(event));
    }

    /// `enqueue` for any thread. It takes a lock. Posted events join their queues when `dispatch` starts.
    template <class Event>
    void post(Event event) {
        root().post(std::move(event));
    }

    /// Delivers the events that were queued or posted before this call, and returns how many there were.
    ///
    /// There is a queue for each type or name on each channel. Queues take turns in the order of their oldest events.
    /// In its turn, each event goes to the handlers of single events; then the handlers of spans get them all.
    /// After a handler throws, the next dispatch goes on with the next event. Calling this from a handler that it runs
    /// is a broken precondition.
    std::size_t dispatch() { return core_.dispatch(); }

    /// How many events the next `dispatch` would deliver.
    [[nodiscard]] std::size_t queued() const { return core_.queued(); }

    /// Drops the events that wait for the next `dispatch`. Handlers stay.
    void clear() { core_.clear(); }

    /// The key is an integer, an enum, or has an integer `bits()`, as `takt::entity` does. Keys of different types name
    /// different channels, except that all integer types count as one.
    template <class Key>
    [[nodiscard]] event_channel channel(const Key& key) noexcept {
        return {core_, detail::make_channel_key(key)};
    }

    /// The first use of a name fixes its signature, on all channels. Another signature is a broken precondition.
    template <class Signature>
    [[nodiscard]] named_event<Signature> named(std::string_view name,
                                               std::source_location where = std::source_location::current()) {
        return root().named<Signature>(name, where);
    }

    /// Whether the name is unused or has this signature: for names that come from data.
    template <class Signature>
    [[nodiscard]] bool accepts(std::string_view name) const {
        return core_.accepts(name, detail::named_payload<Signature>::signature());
    }

private:
    event_channel root() noexcept { return {core_, {}}; }

    detail::bus_core core_;
};

} // namespace takt
