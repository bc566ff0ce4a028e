#pragma once

#include <takt/base/precondition.hpp>

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

// The small callables that delegates and slots make from a function, or from an object and a member function.
namespace takt::detail {

template <class Pointer>
struct function_traits;

#define TAKT_DETAIL_MEMBER_TRAITS(qualifiers)                                                                          \
    template <class R, class Class, class... Args, bool Noexcept>                                                      \
    struct function_traits<R (Class::*)(Args...) qualifiers noexcept(Noexcept)> {                                      \
        using signature = R(Args...);                                                                                  \
        using owner = Class;                                                                                           \
    };
TAKT_DETAIL_MEMBER_TRAITS()
TAKT_DETAIL_MEMBER_TRAITS(&)
TAKT_DETAIL_MEMBER_TRAITS(const)
TAKT_DETAIL_MEMBER_TRAITS(const&)
#undef TAKT_DETAIL_MEMBER_TRAITS

template <class R, class... Args, bool Noexcept>
struct function_traits<R (*)(Args...) noexcept(Noexcept)> {
    using signature = R(Args...);
};

template <class T>
concept function_pointer = std::is_pointer_v<T> && std::is_function_v<std::remove_pointer_t<T>>;

template <class T>
concept member_function = std::is_member_function_pointer_v<T>;

/// Which function is called on which object. It is the same whether the function was chosen at compile time or at
/// run time, and whatever signature it is called through.
struct call_target {
    class unknown; // A pointer to a member of an incomplete class is the largest kind.

    const void* object = nullptr;
    alignas(void*) std::byte function[sizeof(void(unknown::*)())] = {};

    template <class Pointer>
    static call_target of(const void* on, Pointer pointer) noexcept {
        static_assert(sizeof pointer <= sizeof function);
        call_target target{on};
        std::memcpy(target.function, static_cast<const void*>(&pointer), sizeof pointer);
        return target;
    }

    template <class Pointer>
    [[nodiscard]] Pointer pointer() const noexcept {
        Pointer value;
        std::memcpy(static_cast<void*>(&value), function, sizeof value);
        return value;
    }

    friend bool operator==(const call_target&, const call_target&) = default;
};

/// Taking a smart pointer itself for the receiver would neither track its object nor keep it alive.
template <class Object>
constexpr void refuse_smart_pointer() noexcept {
    constexpr bool smart = requires(Object& pointer) {
        typename Object::element_type;
        pointer.reset();
    };
    static_assert(!smart,
                  "a receiver is not owned, so it cannot be a smart pointer: pass the object that it points to");
}

/// The address of an object that was given by reference or by pointer.
template <class Object>
auto* address_of_receiver(Object&& object) {
    detail::refuse_smart_pointer<std::remove_cvref_t<Object>>();
    if constexpr (std::is_pointer_v<std::remove_cvref_t<Object>>) {
        require(object != nullptr, "a member function or slot needs an object, not a null pointer");
        return object;
    } else {
        static_assert(std::is_lvalue_reference_v<Object>,
                      "the object is not copied, so it cannot be a temporary: pass one that lives on");
        return __builtin_addressof(object);
    }
}

// Each of the following can be reduced to a call_target and made again from it.

template <class Pointer>
struct bound_function {
    Pointer function;

    static bound_function from(const call_target& target) noexcept { return {target.pointer<Pointer>()}; }
    [[nodiscard]] call_target target() const noexcept { return call_target::of(nullptr, function); }
    template <class... Args>
    auto operator()(Args&&... args) const -> decltype(function(std::forward<Args>(args)...)) {
        return function(std::forward<Args>(args)...);
    }
};

template <auto Function>
struct fixed_function {
    static fixed_function from(const call_target& /*target*/) noexcept { return {}; }
    [[nodiscard]] call_target target() const noexcept { return call_target::of(nullptr, Function); }
    template <class... Args>
    auto operator()(Args&&... args) const -> decltype(Function(std::forward<Args>(args)...)) {
        return Function(std::forward<Args>(args)...);
    }
};

template <class Class, class Member>
struct bound_member {
    Class* object;
    Member member;

    static bound_member from(const call_target& target) noexcept {
        return {static_cast<Class*>(const_cast<void*>(target.object)), target.pointer<Member>()};
    }
    [[nodiscard]] call_target target() const noexcept { return call_target::of(object, member); }
    template <class... Args>
    auto operator()(Args&&... args) const -> decltype((object->*member)(std::forward<Args>(args)...)) {
        return (object->*member)(std::forward<Args>(args)...);
    }
};

template <class Class, auto Member>
struct fixed_member {
    Class* object;

    static fixed_member from(const call_target& target) noexcept {
        return {static_cast<Class*>(const_cast<void*>(target.object))};
    }
    [[nodiscard]] call_target target() const noexcept { return call_target::of(object, Member); }
    template <class... Args>
    auto operator()(Args&&... args) const -> decltype((object->*Member)(std::forward<Args>(args)...)) {
        return (object->*Member)(std::forward<Args>(args)...);
    }
};

/// The part of `object` that declares the member. Without this step, virtual functions of two bases would look alike.
template <class Member, class Object>
auto* owner_of(Object* object) noexcept {
    using owner = typename function_traits<Member>::owner;
    static_assert(std::is_convertible_v<Object*, const owner*>,
                  "the member function does not belong to this object's class, or to a public base of it");
    return static_cast<std::conditional_t<std::is_const_v<Object>, const owner, owner>*>(object);
}

template <class Object, class Member>
auto bind_member(Object* object, Member member) {
    require(member != nullptr, "a null pointer to a member function cannot be bound");
    auto* owner = detail::owner_of<Member>(object);
    return bound_member<std::remove_pointer_t<decltype(owner)>, Member>{owner, member};
}

template <auto Member, class Object>
auto bind_member(Object* object) noexcept {
    auto* owner = detail::owner_of<decltype(Member)>(object);
    return fixed_member<std::remove_pointer_t<decltype(owner)>, Member>{owner};
}

} // namespace takt::detail
