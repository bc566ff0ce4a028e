#pragma once

#include <takt/events/connection.hpp>
#include <takt/events/detail/slot.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace takt {

namespace detail {

template <std::size_t Index, class First, class... Rest>
constexpr auto pick_type() noexcept {
    if constexpr (Index == 0 || sizeof...(Rest) == 0)
        return std::type_identity<First>{};
    else
        return pick_type<Index - 1, Rest...>();
}

// The numbers are template arguments so that every compiler prints them.
template <std::size_t Events, std::size_t Signatures>
struct signature_count {
    static_assert(Events == Signatures, "takt::event_stack needs one signature for each enumerator before `count`");
    static constexpr bool value = true;
};

template <class Enum, std::size_t Signatures>
constexpr bool counts_events() noexcept {
    constexpr bool counted = std::is_enum_v<Enum> && requires { Enum::count; };
    static_assert(counted, "takt::event_stack needs an enum whose last enumerator is `count`");
    if constexpr (counted) return signature_count<static_cast<std::size_t>(Enum::count), Signatures>::value;
    return true;
}

/// Converts the arguments of `execute` to the event's parameter types, or says why it cannot.
template <class Signature>
struct event_call;

template <class R, class... Args>
struct event_call<R(Args...)> {
    template <class... Given>
    static constexpr bool accepts() noexcept {
        static_assert(sizeof...(Given) == sizeof...(Args),
                      "the number of arguments differs from this event's signature in the takt::event_stack");
        if constexpr (sizeof...(Given) == sizeof...(Args)) {
            static_assert(
                (std::is_convertible_v<Given, Args> && ...),
                "an argument does not convert to its type in this event's signature in the takt::event_stack");
            return (std::is_convertible_v<Given, Args> && ...);
        }
        return false;
    }

    template <class... Given>
    static void execute(const slot_list& list, Given&&... given) {
        if constexpr (accepts<Given...>())
            slot_type<R(Args...)>::call_all(list, static_cast<Args>(std::forward<Given>(given))...);
    }

    template <class Collector, class... Given>
    static bool collect(const slot_list& list, Collector& collector, Given&&... given) {
        if constexpr (accepts<Given...>())
            return slot_type<R(Args...)>::collect(list, collector, static_cast<Args>(std::forward<Given>(given))...);
        else
            return false;
    }
};

} // namespace detail

/// A fixed set of events, named by an enum that ends in `count`, with one signature each.
///
///     enum class door { opened, knocked, count };
///     takt::event_stack<door, void(), void(int)> events;
///     auto id = events.subscribe<door::knocked>([](int times) { /* ... */ });
///     events.execute<door::knocked>(3);
///
/// Each event behaves as a `signal` does, and costs one pointer. The id of a subscriber is its `connection`.
template <class Enum, class... Signatures>
class event_stack {
    static_assert(detail::counts_events<Enum, sizeof...(Signatures)>());
    static_assert((std::is_function_v<Signatures> && ...),
                  "each event of a takt::event_stack needs a signature, such as void(int)");

    template <Enum Event>
    using signature = typename decltype(detail::pick_type<static_cast<std::size_t>(Event), Signatures...>())::type;

public:
    /// Takes what `signal::connect` takes: a callable, or a receiver and a member function or callable.
    template <Enum Event, class... Subscriber>
    connection subscribe(Subscriber&&... subscriber) {
        return detail::slot_type<signature<Event>>::add(lists_[index<Event>()],
                                                        detail::request_slot(std::forward<Subscriber>(subscriber)...));
    }
    /// `subscribe<event, &type::member>(receiver)` or `subscribe<event, &function>()`.
    template <Enum Event, auto Function, class... Receiver>
    connection subscribe(Receiver&&... receiver) {
        return detail::slot_type<signature<Event>>::add(
            lists_[index<Event>()], detail::request_slot<Function>(std::forward<Receiver>(receiver)...));
    }

    /// False, with no effect, if the id is stale or belongs to another event or stack. So are the next two.
    template <Enum Event>
    bool unsubscribe(const connection& id) noexcept {
        return apply<Event>(id, &connection::disconnect);
    }
    /// A disabled subscriber is skipped, and keeps its place.
    template <Enum Event>
    bool disable(const connection& id) noexcept {
        return apply<Event>(id, &connection::block);
    }
    template <Enum Event>
    bool enable(const connection& id) noexcept {
        return apply<Event>(id, &connection::unblock);
    }
    template <Enum Event>
    [[nodiscard]] bool enabled(const connection& id) const noexcept {
        return detail::connection_access::belongs_to(id, lists_[index<Event>()]) && !id.blocked();
    }

    template <Enum Event>
    void unsubscribe_all() noexcept {
        lists_[index<Event>()].disconnect_all();
    }

    /// The event's subscribers, disabled ones too.
    template <Enum Event>
    [[nodiscard]] std::size_t size() const noexcept {
        return lists_[index<Event>()].size();
    }

    /// Calls the event's enabled subscribers, in the order they subscribed.
    template <Enum Event, class... Args>
    void execute(Args&&... args) const {
        detail::event_call<signature<Event>>::execute(lists_[index<Event>()], std::forward<Args>(args)...);
    }

    /// As `signal::collect`.
    template <Enum Event, class Collector, class... Args>
    bool collect(Collector&& collector, Args&&... args) const {
        return detail::event_call<signature<Event>>::collect(lists_[index<Event>()], collector,
                                                             std::forward<Args>(args)...);
    }

private:
    template <Enum Event>
    static constexpr std::size_t index() noexcept {
        static_assert(static_cast<std::size_t>(Event) < sizeof...(Signatures),
                      "an event of a takt::event_stack is an enumerator from 0 up to, but not including, `count`");
        return static_cast<std::size_t>(Event);
    }

    template <Enum Event>
    bool apply(const connection& id, void (connection::*action)() const noexcept) noexcept {
        if (!detail::connection_access::belongs_to(id, lists_[index<Event>()])) return false;
        (id.*action)();
        return true;
    }

    detail::slot_list lists_[sizeof...(Signatures) > 0 ? sizeof...(Signatures) : 1];
};

} // namespace takt
