#pragma once

#include <takt/base/detail/config.hpp>

#include <type_traits>
#include <utility>

// Calls a callable with as many leading arguments as it accepts, and drops the rest.
namespace takt::detail {

struct no_prefix {};

template <class... Taken>
struct prefix {
    template <class F, class... Dropped>
    TAKT_DETAIL_INLINE static constexpr decltype(auto) call(F&& callable, Taken&&... taken, Dropped&&... /*dropped*/) {
        return std::forward<F>(callable)(std::forward<Taken>(taken)...);
    }
    template <class F>
    using result = decltype(std::declval<F>()(std::declval<Taken>()...));
};

template <class F, class... Args>
concept callable_with = requires { std::declval<F>()(std::declval<Args>()...); };

template <class F, class... Taken>
constexpr auto longest_prefix(type_list<Taken...> /*taken*/, type_list<> /*rest*/) noexcept {
    return std::conditional_t<callable_with<F, Taken...>, prefix<Taken...>, no_prefix>{};
}

// Longer lists are tried first, and shorter ones only if those fail: the body of a generic lambda may not compile
// with fewer arguments.
template <class F, class... Taken, class Next, class... Rest>
constexpr auto longest_prefix(type_list<Taken...> /*taken*/, type_list<Next, Rest...> /*rest*/) noexcept {
    using longer = decltype(detail::longest_prefix<F>(type_list<Taken..., Next>{}, type_list<Rest...>{}));
    if constexpr (std::is_same_v<longer, no_prefix>)
        return detail::longest_prefix<F>(type_list<Taken...>{}, type_list<>{});
    else
        return longer{};
}

template <class F, class... Args>
using prefix_for = decltype(detail::longest_prefix<F>(type_list<>{}, type_list<Args...>{}));

/// `F` can be called with the first few of `Args`, or with none. Types are written as for `std::is_invocable`.
template <class F, class... Args>
concept prefix_invocable = !std::is_same_v<prefix_for<F, Args...>, no_prefix>;

template <class F, class... Args>
using prefix_result = typename prefix_for<F, Args...>::template result<F>;

/// A function that returns `To` can return a `From`, and makes no reference to a temporary by doing so.
template <class From, class To>
concept returnable_as =
    std::is_void_v<To> || std::is_same_v<From, To> ||
    (std::is_convertible_v<From, To> &&
     (!std::is_reference_v<To> ||
      (std::is_reference_v<From> && std::is_convertible_v<std::add_pointer_t<From>, std::add_pointer_t<To>>)));

template <class F, class R, class... Args>
concept prefix_invocable_r = prefix_invocable<F, Args...> && returnable_as<prefix_result<F, Args...>, R>;

template <class F, class... Args>
    requires prefix_invocable<F, Args...>
TAKT_DETAIL_INLINE constexpr decltype(auto) invoke_prefix(F&& callable, Args&&... args) {
    return prefix_for<F, Args...>::call(std::forward<F>(callable), std::forward<Args>(args)...);
}

/// Whether a callable is a null pointer or an empty wrapper, such as `std::function`.
template <class F>
constexpr bool is_null_callable([[maybe_unused]] const F& callable) noexcept {
    // A lambda without captures also converts to bool, but implicitly.
    constexpr bool wrapper = std::is_constructible_v<bool, const F&> && !std::is_convertible_v<const F&, bool> &&
                             std::is_constructible_v<F, decltype(nullptr)>;
    if constexpr (std::is_pointer_v<F> || wrapper)
        return !callable;
    else
        return false;
}

} // namespace takt::detail
