#pragma once

#include <takt/events/connection.hpp>
#include <takt/events/detail/bus_handler.hpp>
#include <takt/events/detail/named_payload.hpp>

#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

namespace takt {

template <class Signature>
class named_event;

/// An event that was chosen by name, on one channel of an `event_bus`. A small view: keep it to save the lookup, but
/// not past the end of the bus. The members do what the bus's do, with arguments in place of an event.
/// If there is exactly one argument, a handler may take a span of them.
template <class... Args>
class named_event<void(Args...)> {
public:
    template <class... Handler>
    connection subscribe(Handler&&... handler) const {
        return traits::subscribe(*bus_, *kind_, channel_, detail::request_slot(std::forward<Handler>(handler)...));
    }
    template <auto Function, class... Receiver>
    connection subscribe(Receiver&&... receiver) const {
        return traits::subscribe(*bus_, *kind_, channel_,
                                 detail::request_slot<Function>(std::forward<Receiver>(receiver)...));
    }

    void publish(std::decay_t<Args>... args) const {
        const payload event(std::move(args)...);
        bus_->publish(*kind_, channel_, __builtin_addressof(event));
    }
    void enqueue(std::decay_t<Args>... args) const {
        detail::push_event<payload>(bus_->open_queue(*kind_, channel_), std::move(args)...);
    }
    void post(std::decay_t<Args>... args) const {
        payload event(std::move(args)...);
        bus_->post(*kind_, channel_, __builtin_addressof(event));
    }

private:
    friend class event_channel;
    using traits = detail::named_payload<void(Args...)>;
    using payload = typename traits::type;

    named_event(detail::bus_core& bus, detail::event_kind& kind, detail::channel_key channel) noexcept
        : bus_(&bus), kind_(&kind), channel_(channel) {}

    detail::bus_core* bus_;
    detail::event_kind* kind_;
    detail::channel_key channel_;
};

/// One channel of an `event_bus`: a small view that must not outlive the bus. The members do what the bus's do.
/// An event that is sent here reaches only the handlers that subscribed here.
class event_channel {
public:
    template <class Event, class... Handler>
    connection subscribe(Handler&&... handler) const {
        return detail::add_handler<Event>(*bus_, kind<Event>(), key_,
                                          detail::request_slot(std::forward<Handler>(handler)...));
    }
    template <class Event, auto Function, class... Receiver>
    connection subscribe(Receiver&&... receiver) const {
        return detail::add_handler<Event>(*bus_, kind<Event>(), key_,
                                          detail::request_slot<Function>(std::forward<Receiver>(receiver)...));
    }

    /// Disconnects this channel's handlers, of every type and name: for when the thing that it stands for is gone.
    void unsubscribe_all() const { bus_->unsubscribe_all(key_); }

    template <class Event>
    void publish(const Event& event) const {
        bus_->publish(kind<Event>(), key_, __builtin_addressof(event));
    }

    template <class Event>
    void enqueue(Event event) const {
        detail::push_event<Event>(bus_->open_queue(kind<Event>(), key_), std::move(event));
    }

    template <class Event>
    void post(Event event) const {
        detail::require_queueable<Event>();
        bus_->post(detail::event_type<Event>(), key_, __builtin_addressof(event));
    }

    template <class Signature>
    [[nodiscard]] named_event<Signature> named(std::string_view name,
                                               std::source_location where = std::source_location::current()) const {
        return {*bus_, bus_->intern(name, detail::named_payload<Signature>::signature(), where), key_};
    }

private:
    friend class event_bus;

    event_channel(detail::bus_core& bus, detail::channel_key key) noexcept : bus_(&bus), key_(key) {}

    template <class Event>
    [[nodiscard]] detail::event_kind& kind() const {
        return *bus_->lookup(detail::event_type<Event>()).kind;
    }

    detail::bus_core* bus_;
    detail::channel_key key_;
};

} // namespace takt
