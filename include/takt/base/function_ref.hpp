#pragma once

#include <takt/base/precondition.hpp>

#include <type_traits>
#include <utility>

namespace takt {

/// \cond
namespace detail {
/// `std::is_invocable_r` without pointers to members, at a fraction of its compile time.
template <class F, class R, class... Args>
concept gives_when_called =
    requires { std::declval<F>()(std::declval<Args>()...); } &&
    (std::is_void_v<R> || std::is_same_v<decltype(std::declval<F>()(std::declval<Args>()...)), R> ||
     std::is_convertible_v<decltype(std::declval<F>()(std::declval<Args>()...)), R>);
} // namespace detail
/// \endcond

template <class Signature>
class function_ref;

/// A view of a callable: two pointers, no allocation. A callable object must outlive the view;
/// a function or function pointer is held by value.
template <class R, class... Args>
class function_ref<R(Args...)> {
public:
    template <class F>
        requires(!std::is_same_v<std::remove_cvref_t<F>, function_ref> && detail::gives_when_called<F&, R, Args...>)
    function_ref(F&& callable) { // NOLINT(bugprone-forwarding-reference-overload): constrained above
        using pointer = std::decay_t<F>;
        if constexpr (std::is_function_v<std::remove_pointer_t<pointer>>) {
            pointer function = callable;
            detail::require(function != nullptr, "a function_ref cannot refer to a null function pointer");
            target_.function = reinterpret_cast<void (*)()>(function);
            call_ = &call_function<pointer>;
        } else {
            target_.object = const_cast<void*>(static_cast<const void*>(__builtin_addressof(callable)));
            call_ = &call_object<std::remove_reference_t<F>>;
        }
    }

    R operator()(Args... args) const { return call_(target_, static_cast<Args&&>(args)...); }

private:
    union target {
        void* object;
        void (*function)();
    };

    template <class Pointer>
    static R call_function(target t, Args&&... args) {
        return static_cast<R>(reinterpret_cast<Pointer>(t.function)(static_cast<Args&&>(args)...));
    }
    template <class Object>
    static R call_object(target t, Args&&... args) {
        return static_cast<R>((*static_cast<Object*>(t.object))(static_cast<Args&&>(args)...));
    }

    target target_;
    R (*call_)(target, Args&&...);
};

} // namespace takt
