#pragma once

#include <takt/base/precondition.hpp>

#include <type_traits>
#include <utility>

namespace takt {

template <class Signature>
class function_ref;

/// A view of a callable: two pointers, no allocation. A callable object must outlive the view;
/// a function or function pointer is held by value.
template <class R, class... Args>
class function_ref<R(Args...)> {
public:
    template <class F>
        requires(!std::is_same_v<std::remove_cvref_t<F>, function_ref> &&
                 !std::is_member_pointer_v<std::remove_cvref_t<F>> && std::is_invocable_r_v<R, F&, Args...>)
    function_ref(F&& callable) { // NOLINT(bugprone-forwarding-reference-overload): constrained above
        using pointer = std::decay_t<F>;
        if constexpr (std::is_function_v<std::remove_pointer_t<pointer>>) {
            pointer function = callable;
            detail::require(function != nullptr, "a function_ref cannot refer to a null function pointer");
            target_.function = reinterpret_cast<void (*)()>(function);
            call_ = [](target t, Args&&... args) -> R {
                return static_cast<R>(reinterpret_cast<pointer>(t.function)(std::forward<Args>(args)...));
            };
        } else {
            target_.object = const_cast<void*>(static_cast<const void*>(__builtin_addressof(callable)));
            call_ = [](target t, Args&&... args) -> R {
                auto& object = *static_cast<std::remove_reference_t<F>*>(t.object);
                return static_cast<R>(object(std::forward<Args>(args)...));
            };
        }
    }

    R operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    union target {
        void* object;
        void (*function)();
    };

    target target_;
    R (*call_)(target, Args&&...);
};

} // namespace takt
