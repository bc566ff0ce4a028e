#pragma once

#include <takt/base/detail/prefetch.hpp>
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

/// The queue must have room.
template <class Event, class... From>
TAKT_DETAIL_INLINE void push_event(event_queue& queue, From&&... from) {
    require_queueable<Event>();
    std::byte* const at = queue.end;
    prefetch(at, 512); // a long queue has left the cache since its last use
    ::new (static_cast<void*>(at)) Event(std::forward<From>(from)...);
    queue.end = at + sizeof(Event);
}

template <class Event, class F>
connection add_handler(bus_core& bus, event_kind& kind, channel_key channel, slot_request<F> request) {
    using stored = std::decay_t<F>;
    using storage = closure_storage<stored>;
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

} // namespace takt::detail
