#pragma once

#include <takt/ecs/detail/terms.hpp>

#include <type_traits>

// Says why a loop body does not fit its query. Nothing here is instantiated for a body that fits.
namespace takt::detail {

template <class Argument, class... Terms>
constexpr bool argument_is_wrong() noexcept {
    using pointee = std::remove_pointer_t<std::remove_reference_t<Argument>>;
    using component = std::remove_cv_t<pointee>;
    constexpr bool wants_write = !std::is_const_v<pointee> && !std::is_same_v<Argument, component>;
    if constexpr (!(std::is_same_v<component, entity> || ... || std::is_same_v<component, typename Terms::component>)) {
        TAKT_DETAIL_MISTAKE(component_is_not_declared_in_the_query_so_add_it, component,
                            "a body gets only the components that its query names; with<T> gives no argument");
        return true;
    } else if constexpr (wants_write && (std::is_same_v<const component, typename Terms::value> || ...)) {
        TAKT_DETAIL_MISTAKE(component_is_const_in_the_query_so_take_it_as_const, component,
                            "take the component as const, or remove const from it in the query");
        return true;
    } else {
        return false;
    }
}

template <class R, class C, class... A>
type_list<A...> parameters_of(R (C::*)(A...) const);
template <class R, class C, class... A>
type_list<A...> parameters_of(R (C::*)(A...));
template <class R, class... A>
type_list<A...> parameters_of(R (*)(A...));

template <class... Terms, class... Arguments>
constexpr bool some_argument_is_wrong(type_list<Arguments...>) noexcept {
    return (argument_is_wrong<Arguments, Terms...>() || ...);
}

template <class F, class... Terms>
constexpr bool explained_by_an_argument() noexcept {
    if constexpr (requires { parameters_of(&F::operator()); })
        return some_argument_is_wrong<Terms...>(decltype(parameters_of(&F::operator())){});
    else if constexpr (requires(F f) { parameters_of(f); })
        return some_argument_is_wrong<Terms...>(decltype(parameters_of(std::declval<F>())){});
    else
        return false;
}

template <class F, class... Terms>
constexpr bool explain_body() noexcept {
    if constexpr (!explained_by_an_argument<F, Terms...>()) {
        TAKT_DETAIL_MISTAKE(body_must_take_the_components_of_the_query_in_order, F,
                            "a body takes an optional takt::entity, then T& for each T and T* for each optional<T>; "
                            "a parallel body is called as const");
    }
    return true;
}

} // namespace takt::detail
