#pragma once

#include <takt/base/type_of.hpp>
#include <takt/events/detail/bus_core.hpp>
#include <takt/events/detail/slot.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

// The typed layer over bus_core.
namespace takt::detail {

template <class Key>
channel_key make_channel_key(const Key& key) noexcept {
    constexpr bool has_bits = requires { requires std::is_integral_v<decltype(key.bits())>; };
    static_assert(std::is_integral_v<Key> || std::is_enum_v<Key> || has_bits,
                  "a channel's key is an integer, an enum, or a type with an integer bits(), such as takt::entity");
    if constexpr (std::is_integral_v<Key>)
        return {&type_of<std::uint64_t>(), static_cast<std::uint64_t>(key)};
    else if constexpr (std::is_enum_v<Key>)
        return {&type_of<Key>(), static_cast<std::uint64_t>(key)};
    else if constexpr (has_bits)
        return {&type_of<Key>(), static_cast<std::uint64_t>(key.bits())};
    else
        return {};
}

template <class Event>
constexpr const type_info& event_type() noexcept {
    static_assert(std::is_same_v<Event, std::decay_t<Event>>,
                  "an event type is a plain value type: no reference, const or array");
    return type_of<std::decay_t<Event>>();
}

template <class Event>
constexpr void require_queueable() noexcept {
    static_assert(std::is_move_constructible_v<Event>, "an event must be movable to be queued or posted");
}

template <class Event, class... From>
TAKT_DETAIL_INLINE void push_event(bus_core& bus, event_queue& queue, From&&... from) {
    require_queueable<Event>();
    if (queue.end == queue.limit) [[unlikely]]
        bus.make_room(queue);
    std::byte* const at = queue.end;
    ::new (static_cast<void*>(at)) Event(std::forward<From>(from)...);
    queue.end = at + sizeof(Event);
}

template <class Event, class F>
connection add_handler(bus_core& bus, channel_key channel, slot_request<F> request) {
    using stored = std::decay_t<F>;
    using storage = closure_storage<stored>;
    event_kind& kind = *bus.lookup(event_type<Event>()).kind;
    if constexpr (prefix_invocable<stored&, const Event&>) {
        const single_handler call = [](slot_node& node, const void* event) {
            static_cast<void>(detail::invoke_prefix(storage::get(node.closure), *static_cast<const Event*>(event)));
        };
        return detail::add_slot(bus.handlers(kind, channel, false), request, reinterpret_cast<erased_function>(call));
    } else if constexpr (callable_with<stored&, std::span<const Event>>) {
        const span_handler call = [](slot_node& node, const void* events, std::size_t count) {
            static_cast<void>(
                storage::get(node.closure)(std::span<const Event>(static_cast<const Event*>(events), count)));
        };
        return detail::add_slot(bus.handlers(kind, channel, true), request, reinterpret_cast<erased_function>(call));
    } else {
        static_assert(always_false<F>, "an event handler takes const Event&, std::span<const Event> or nothing");
        return {};
    }
}

template <std::size_t Index, class T>
struct stored_argument {
    T value;
};

/// The arguments of a named event, as one event.
template <class Indices, class... Values>
struct stored_arguments;

template <std::size_t... Index, class... Values>
struct stored_arguments<std::index_sequence<Index...>, Values...> : stored_argument<Index, Values>... {
    explicit stored_arguments(std::in_place_t /*tag*/, Values&&... values)
        : stored_argument<Index, Values>{std::move(values)}... {}
    stored_arguments(stored_arguments&&) = default; // NOLINT(performance-noexcept-move-constructor): as the values'

    static event_signature signature() noexcept {
        static constexpr const type_info* parameters[] = {&type_of<Values>()..., nullptr};
        return {&type_of<stored_arguments>(), {parameters, sizeof...(Values)}};
    }

    template <class F>
    static connection add_handler(slot_list& list, slot_request<F> request) {
        using stored = std::decay_t<F>;
        constexpr bool fits = prefix_invocable<stored&, const Values&...>;
        static_assert(fits, "a handler must take the named event's arguments or the first few of them, as const");
        if constexpr (fits) {
            const single_handler call = [](slot_node& node, const void* event) {
                [[maybe_unused]] const auto& all = *static_cast<const stored_arguments*>(event);
                static_cast<void>(
                    detail::invoke_prefix(closure_storage<stored>::get(node.closure),
                                          static_cast<const stored_argument<Index, Values>&>(all).value...));
            };
            return detail::add_slot(list, request, reinterpret_cast<erased_function>(call));
        } else {
            return {};
        }
    }
};

template <class Signature>
struct named_payload {
    static_assert(always_false<Signature>, "a named event needs a signature that returns void, such as void(int)");
};

template <class... Args>
struct named_payload<void(Args...)> {
    static_assert(((std::is_same_v<Args, std::decay_t<Args>> || std::is_same_v<Args, const std::decay_t<Args>&>) &&
                   ...),
                  "the arguments of a named event are stored, so each is T or const T&");
    using type = stored_arguments<std::index_sequence_for<Args...>, std::decay_t<Args>...>;
};

} // namespace takt::detail
