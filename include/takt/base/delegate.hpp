#pragma once

#include <takt/base/detail/bound_call.hpp>
#include <takt/base/detail/invoke_prefix.hpp>
#include <takt/base/precondition.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace takt {

template <class Signature>
class delegate;

namespace detail {

template <class F>
concept stateless =
    std::is_class_v<F> && std::is_empty_v<F> && std::is_trivially_copyable_v<F> && std::is_default_constructible_v<F>;

template <class F>
struct bound_stateless {
    static inline char marker = 0; ///< Its address stands for `F`. Not const, since linkers may merge equal constants.

    static bound_stateless from(const call_target& /*target*/) noexcept { return {}; }
    [[nodiscard]] call_target target() const noexcept { return call_target::of(nullptr, &marker); }
    template <class... Args>
    auto operator()(Args&&... args) const -> decltype(std::declval<F&>()(std::forward<Args>(args)...)) {
        F callable{};
        return callable(std::forward<Args>(args)...);
    }
};

/// Whether each of `Fewer` can refer to the argument that stands at its place in `All`.
template <class Fewer, class All>
inline constexpr bool leads = false;
template <class... All>
inline constexpr bool leads<type_list<>, type_list<All...>> = true;
template <class A, class... Fewer, class B, class... All>
inline constexpr bool leads<type_list<A, Fewer...>, type_list<B, All...>> =
    std::is_same_v<std::remove_cvref_t<A>, std::remove_cvref_t<B>> && std::is_convertible_v<B&&, A&&> &&
    leads<type_list<Fewer...>, type_list<All...>>;

struct delegate_access {
    template <class Signature>
    static const call_target& target(const delegate<Signature>& of) noexcept {
        return of.target_;
    }
};

} // namespace detail

/// A function, or an object with one of its member functions. It is trivially copyable and does not own the object.
///
///     takt::delegate<void(int)> on_hit = takt::make_delegate<&player::hurt>(hero);
///
/// The function may take only the first few arguments. Two delegates are equal when they call the same function on
/// the same object, however they were made.
template <class R, class... Args>
class delegate<R(Args...)> {
public:
    constexpr delegate() noexcept = default;
    constexpr delegate(std::nullptr_t) noexcept {}

    /// A function chosen at run time. A null pointer gives an empty delegate.
    template <detail::function_pointer Pointer>
        requires detail::prefix_invocable_r<Pointer, R, Args...>
    delegate(Pointer function) noexcept {
        if (function != nullptr) assign(detail::bound_function<Pointer>{function});
    }
    /// Picks the function of exactly this signature from several of one name.
    delegate(R (*function)(Args...)) noexcept {
        if (function != nullptr) assign(detail::bound_function<R (*)(Args...)>{function});
    }

    /// A lambda without captures.
    template <detail::stateless F>
        requires detail::prefix_invocable_r<F&, R, Args...>
    delegate(F /*lambda*/) noexcept {
        assign(detail::bound_stateless<F>{});
    }

    /// A member function chosen at run time. The object is given by reference or by pointer.
    template <class Object, detail::member_function Member>
    delegate(Object&& object, Member member) {
        assign(detail::bind_member(detail::address_of_receiver(std::forward<Object>(object)), member));
    }

    /// From a delegate with fewer parameters. The result does not refer to `other`, and is no slower.
    template <class... Fewer>
        requires detail::leads<detail::type_list<Fewer...>, detail::type_list<Args...>>
    delegate(const delegate<R(Fewer...)>& other) noexcept : call_(other.call_), target_(other.target_) {}

    /// A function chosen at compile time, which saves one indirect call.
    template <auto Function>
        requires detail::function_pointer<decltype(Function)>
    [[nodiscard]] static delegate bind() noexcept {
        delegate made;
        made.assign(detail::fixed_function<Function>{});
        return made;
    }
    template <auto Member, class Object>
        requires detail::member_function<decltype(Member)>
    [[nodiscard]] static delegate bind(Object&& object) {
        delegate made;
        made.assign(detail::bind_member<Member>(detail::address_of_receiver(std::forward<Object>(object))));
        return made;
    }

    /// Calling an empty delegate is a broken precondition.
    R operator()(Args... args) const {
        detail::require(call_ != nullptr, "an empty delegate cannot be called");
        const void* const addresses[] = {reinterpret_cast<const void*>(__builtin_addressof(args))..., nullptr};
        return call_(target_, addresses);
    }

    explicit operator bool() const noexcept { return call_ != nullptr; }
    friend bool operator==(const delegate& a, const delegate& b) noexcept { return a.target_ == b.target_; }

private:
    template <class>
    friend class delegate;
    friend detail::delegate_access;

    template <class Bound, std::size_t... Index>
    static R call(const detail::call_target& target, [[maybe_unused]] const void* const* addresses) {
        Bound bound = Bound::from(target);
        // Dropped arguments are not read: their addresses are there, since a delegate only ever gains parameters.
        return static_cast<R>(detail::invoke_prefix(
            bound,
            static_cast<Args&&>(*reinterpret_cast<std::add_pointer_t<Args>>(const_cast<void*>(addresses[Index])))...));
    }

    template <class Bound>
    void assign(const Bound& bound) noexcept {
        constexpr bool fits = detail::prefix_invocable_r<Bound&, R, Args...>;
        static_assert(fits, "a delegate's function must take the delegate's arguments or the first few of them, return "
                            "its result, and be const if the object is");
        if constexpr (fits) {
            call_ = []<std::size_t... Index>(std::index_sequence<Index...>) {
                return &delegate::call<Bound, Index...>;
            }(std::index_sequence_for<Args...>{});
            target_ = bound.target();
        }
    }

    // Arguments travel as an array of addresses, so this type does not depend on how many there are. That is what
    // lets a delegate gain parameters by a plain copy, with no call through another function type.
    R (*call_)(const detail::call_target&, const void* const*) = nullptr;
    detail::call_target target_;
};

/// A delegate with the signature of the function.
template <detail::function_pointer Pointer>
[[nodiscard]] auto make_delegate(Pointer function) noexcept {
    return delegate<typename detail::function_traits<Pointer>::signature>(function);
}
template <class Object, detail::member_function Member>
[[nodiscard]] auto make_delegate(Object&& object, Member member) {
    return delegate<typename detail::function_traits<Member>::signature>(std::forward<Object>(object), member);
}
template <auto Function>
[[nodiscard]] auto make_delegate() noexcept {
    return delegate<typename detail::function_traits<decltype(Function)>::signature>::template bind<Function>();
}
template <auto Member, class Object>
[[nodiscard]] auto make_delegate(Object&& object) {
    using signature = typename detail::function_traits<decltype(Member)>::signature;
    return delegate<signature>::template bind<Member>(std::forward<Object>(object));
}

} // namespace takt
