#pragma once

#include <takt/events/detail/bus_handler.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

// How the arguments of a named event become one event.
namespace takt::detail {

template <std::size_t Index, class T>
struct stored_argument {
    T value;
};

template <class Indices, class... Values>
struct stored_arguments;

template <std::size_t... Index, class... Values>
struct stored_arguments<std::index_sequence<Index...>, Values...> : stored_argument<Index, Values>... {
    explicit stored_arguments(Values&&... values) : stored_argument<Index, Values>{std::move(values)}... {}
    stored_arguments(stored_arguments&&) = default; // NOLINT(performance-noexcept-move-constructor): as the values'

    template <class F>
    static void unpack(slot_node& node, const void* event) {
        [[maybe_unused]] const auto& all = *static_cast<const stored_arguments*>(event);
        static_cast<void>(detail::invoke_prefix(closure_storage<F>::get(node.closure),
                                                static_cast<const stored_argument<Index, Values>&>(all).value...));
    }
};

template <class... Values>
struct payload_of {
    using type = stored_arguments<std::index_sequence_for<Values...>, Values...>;
};

/// A lone argument is the event, so that a handler can take a span of them.
template <class Value>
struct payload_of<Value> {
    using type = Value;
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
    using type = typename payload_of<std::decay_t<Args>...>::type;

    static event_signature signature() noexcept {
        static constexpr const type_info* parameters[] = {&type_of<std::decay_t<Args>>()..., nullptr};
        return {&type_of<type>(), {parameters, sizeof...(Args)}};
    }

    template <class F>
    static connection subscribe(bus_core& bus, event_kind& kind, channel_key channel, slot_request<F> request) {
        using stored = std::decay_t<F>;
        if constexpr (sizeof...(Args) == 1) {
            return detail::add_handler<type>(bus, kind, channel, std::move(request));
        } else if constexpr (prefix_invocable<stored&, const std::decay_t<Args>&...>) {
            const single_handler call = &type::template unpack<stored>;
            return detail::add_slot(bus.handlers(kind, channel, false), request,
                                    reinterpret_cast<erased_function>(call));
        } else {
            static_assert(always_false<F>,
                          "a handler must take the named event's arguments or the first few of them, as const");
            return {};
        }
    }
};

} // namespace takt::detail
