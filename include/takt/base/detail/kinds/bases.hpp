#pragma once

// Finds the described bases of a type from which its own description takes no field.
// `type_of` records them, and a save refuses to lose them.

#include <takt/base/describe.hpp>

namespace takt::detail {

template <auto Member, auto... Listed>
constexpr bool is_listed(const description<Listed...>& /*fields*/) noexcept {
    return (std::is_same_v<description<Member>, description<Listed>> || ...);
}

template <class T, auto... Members>
constexpr bool takes_none_of(const description<Members...>& /*of_base*/) noexcept {
    return sizeof...(Members) != 0 && !(is_listed<Members>(description_of<T>) || ...);
}

template <class Base, class T>
concept forgotten_base_of =
    std::is_base_of_v<Base, T> && !std::is_same_v<Base, T> && std::is_convertible_v<T*, Base*> &&
    takes_none_of<T>(description_of<Base>) && !decltype(omissions_of<T>())::template has<Base> &&
    !has_trait(traits_of<Base>(), trait::transient);

/// Passes for the tag of each such base, so that overload resolution finds the nearest. Its own base brings in the
/// descriptions of the global namespace.
template <class T>
struct any_forgotten_base : ::takt_detail_tag<void> {
    template <forgotten_base_of<T> Base>
    constexpr operator ::takt_detail_tag<Base>() const noexcept {
        return {};
    }
};

// Argument-dependent lookup does not look in here, so `described` never finds the worst match.
namespace base_search {

/// Wins only where there is no such base.
void takt_describe(const void* object, ...);

/// The name of such a base, an empty text if there are several side by side, or null.
template <class T>
constexpr const char* forgotten_base() noexcept {
    constexpr T* none = nullptr;
    if constexpr (!requires { takt_describe(none, any_forgotten_base<T>{}); })
        return "";
    else if constexpr (std::is_void_v<decltype(takt_describe(none, any_forgotten_base<T>{}))>)
        return nullptr;
    else
        return takt_describe(none, any_forgotten_base<T>{}).name;
}

} // namespace base_search
} // namespace takt::detail
