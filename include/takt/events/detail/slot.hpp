#pragma once

#include <takt/base/delegate.hpp>
#include <takt/base/detail/scope_guard.hpp>
#include <takt/events/connection.hpp>

#include <new>
#include <type_traits>
#include <utility>

// Puts a typed closure into a slot_list, and calls it there.
namespace takt::detail {

/// How a slot sees an argument: a value is const, so that no slot can change it for the next.
template <class T>
using slot_view = std::conditional_t<std::is_reference_v<T>, T&, const T&>;

template <class T>
using slot_parameter = std::conditional_t<std::is_scalar_v<T>, T, slot_view<T>>;

template <class Signature>
call_target target_of(const delegate<Signature>& closure) noexcept {
    return delegate_access::target(closure);
}
template <function_pointer Pointer>
call_target target_of(Pointer closure) noexcept {
    return call_target::of(nullptr, closure);
}
template <stateless F>
    requires(!requires { F::from(call_target{}); })
call_target target_of(const F& /*closure*/) noexcept {
    return bound_stateless<F>{}.target();
}
template <class Bound>
    requires requires { Bound::from(call_target{}); }
call_target target_of(const Bound& closure) noexcept {
    return closure.target();
}

/// Where a closure of type `F` lives: in its node if it fits, otherwise on the heap.
template <class F>
struct closure_storage {
    static constexpr bool in_node = sizeof(F) <= slot_node::capacity && alignof(F) <= slot_node::alignment;

    template <class From>
    static void make(void* closure, From&& from) {
        if constexpr (in_node)
            ::new (closure) F(std::forward<From>(from));
        else
            ::new (closure) F*(new F(std::forward<From>(from)));
    }

    static F& get(void* closure) noexcept {
        if constexpr (in_node)
            return *std::launder(static_cast<F*>(closure));
        else
            return **std::launder(static_cast<F**>(closure));
    }

    static constexpr auto destroyer() noexcept -> void (*)(void*) noexcept {
        if constexpr (!in_node)
            return [](void* closure) noexcept { delete __builtin_addressof(get(closure)); };
        else if constexpr (!std::is_trivially_destructible_v<F>)
            return [](void* closure) noexcept { get(closure).~F(); };
        else
            return nullptr;
    }

    static constexpr auto identifier() noexcept -> call_target (*)(const void*) noexcept {
        if constexpr (requires(const F& closure) { detail::target_of(closure); })
            return [](const void* closure) noexcept { return detail::target_of(get(const_cast<void*>(closure))); };
        else
            return nullptr;
    }

    static constexpr slot_operations operations{destroyer(), identifier()};
};

/// A closure, with the object that it was connected for.
template <class F>
struct slot_request {
    F closure;
    const void* receiver = nullptr;
    slot_node** tracker = nullptr;
};

template <class F, class Receiver>
slot_request<F> request_for(Receiver* receiver, F&& closure) {
    slot_node** tracker = nullptr;
    if constexpr (std::is_base_of_v<trackable, Receiver>) {
        static_assert(std::is_convertible_v<Receiver*, const trackable*>,
                      "takt::trackable must be a public base of the receiver, and occur once");
        tracker = connection_access::tracker(*receiver);
    }
    return {std::forward<F>(closure), receiver, tracker};
}

// One overload for each form of `signal::connect`.
template <class F>
slot_request<F&&> request_slot(F&& callable) {
    return {std::forward<F>(callable)};
}
template <class Receiver, class F>
auto request_slot(Receiver&& receiver, F&& callable) {
    auto* object = detail::address_of_receiver(std::forward<Receiver>(receiver));
    if constexpr (member_function<std::remove_cvref_t<F>>)
        return detail::request_for(object, detail::bind_member(object, callable));
    else
        return detail::request_for<F&&>(object, std::forward<F>(callable));
}
template <auto Function>
slot_request<fixed_function<Function>> request_slot() {
    static_assert(function_pointer<decltype(Function)>, "a member function needs its object: connect<&T::f>(object)");
    return {};
}
template <auto Member, class Receiver>
auto request_slot(Receiver&& receiver) {
    auto* object = detail::address_of_receiver(std::forward<Receiver>(receiver));
    return detail::request_for(object, detail::bind_member<Member>(object));
}

/// `call` is later cast back to its true type by whoever visits the list.
template <class F>
connection add_slot(slot_list& list, slot_request<F>& request, erased_function call) {
    using stored = std::decay_t<F>;
    require(!detail::is_null_callable<stored>(request.closure), "a slot cannot be a null or empty function");
    slot_node& node = list.take_node();
    scope_guard undo([&node] { slot_list::put_back(node); });
    closure_storage<stored>::make(node.closure, std::forward<F>(request.closure));
    undo.dismiss();
    slot_list::append(node, call, closure_storage<stored>::operations, request.receiver, request.tracker);
    return connection_access::make(node);
}

template <class Signature>
struct slot_type;

template <class R, class... Args>
struct slot_type<R(Args...)> {
    static_assert((!std::is_rvalue_reference_v<Args> && ...),
                  "every slot sees the same arguments, so none can be an rvalue reference: use T or const T&");

    template <class F>
    static R call_closure(slot_node& node, slot_parameter<Args>... args) {
        return static_cast<R>(
            detail::invoke_prefix(closure_storage<F>::get(node.closure), static_cast<slot_view<Args>>(args)...));
    }

    template <class F>
    static connection add(slot_list& list, slot_request<F> request) {
        using stored = std::decay_t<F>;
        constexpr bool fits = prefix_invocable_r<stored&, R, slot_view<Args>...>;
        static_assert(fits, "a slot must take the event's arguments or the first few of them, and return its result; "
                            "an argument that is passed by value reaches it as const");
        if constexpr (fits)
            return detail::add_slot(list, request, reinterpret_cast<erased_function>(&call_closure<stored>));
        else
            return {};
    }

    TAKT_DETAIL_INLINE static R call(slot_node& node, slot_parameter<Args>... args) {
        return reinterpret_cast<R (*)(slot_node&, slot_parameter<Args>...)>(node.call)(node, args...);
    }

    TAKT_DETAIL_INLINE static void call_all(const slot_list& list, slot_parameter<Args>... args) {
        list.visit_until([&](slot_node& node) {
            static_cast<void>(call(node, args...));
            return false;
        });
    }

    template <class Collector>
    static bool collect(const slot_list& list, Collector& collector, slot_parameter<Args>... args) {
        static_assert(!std::is_void_v<R>, "collect needs a signature that returns a value");
        return list.visit_until([&](slot_node& node) {
            if constexpr (std::is_void_v<std::invoke_result_t<Collector&, R>>) {
                collector(call(node, args...));
                return false;
            } else {
                return static_cast<bool>(collector(call(node, args...)));
            }
        });
    }
};

} // namespace takt::detail
