#pragma once

#include <takt/base/describe.hpp>
#include <takt/base/detail/member_parts.hpp>

#include <type_traits>
#include <utility>

namespace takt {

/// \cond
namespace detail {

template <auto A, auto B>
constexpr bool same_member() noexcept {
    if constexpr (std::is_same_v<decltype(A), decltype(B)>)
        return A == B;
    else
        return false;
}

template <auto Member, auto... Members>
constexpr const char* name_in(const description<Members...>& fields) noexcept {
    static_assert((same_member<Member, Members>() || ...), "takt::field takes members that TAKT_DESCRIBE lists");
    std::size_t position = 0;
    static_cast<void>(((same_member<Member, Members>() || (++position, false)) || ...));
    return fields.member_names[position];
}

/// A member as a type that is named after it, so that saves do not depend on the order of fields.
template <auto Member>
struct member_tag {
    using owner = typename member_parts<decltype(Member)>::owner;
    using value = typename member_parts<decltype(Member)>::value;
    static_assert(described<owner>, "takt::field needs a TAKT_DESCRIBE of the struct that has the member");

    static constexpr value& of(owner& whole) noexcept { return whole.*Member; }
};
template <auto Member>
TAKT_DESCRIBE_AS(member_tag<Member>, name_in<Member>(description_of<typename member_tag<Member>::owner>));

template <class... Tags, class Whole>
    requires(sizeof...(Tags) == 0)
constexpr Whole& follow_members(Whole& whole) noexcept {
    return whole;
}
template <class First, class... Rest, class Whole>
constexpr auto& follow_members(Whole& whole) noexcept {
    return follow_members<Rest...>(First::of(whole));
}

template <class Component, class... Tags>
struct field_value {
    using component = Component;
    using type = std::remove_reference_t<decltype(follow_members<Tags...>(std::declval<Component&>()))>;

    field_value() = default;
    constexpr field_value(type from) : value(std::move(from)) {}
    static constexpr type& of(Component& whole) noexcept { return follow_members<Tags...>(whole); }

    type value{};
};
template <class Component, class... Tags>
TAKT_DESCRIBE_AS((field_value<Component, Tags...>), "takt.field<>", value);

template <class T>
inline constexpr bool is_field = false;
template <class Component, class... Tags>
inline constexpr bool is_field<field_value<Component, Tags...>> = true;

} // namespace detail
/// \endcond

/// `field` for a member that `Component` inherits. `&archer::speed` does not say `archer` if a base declares `speed`.
template <class Component, auto Member, auto... Inner>
using field_of = detail::field_value<Component, detail::member_tag<Member>, detail::member_tag<Inner>...>;

/// A value for one described field of a component. It stands in for the component in `tween`, `keyframes`,
/// `tween_systems`, `tween_finished` and `paused`, so that the other fields are left alone. It converts from the
/// field's type, and holds that as `value`. Further members lead into a nested struct.
///
///     using alpha = takt::field<&look::alpha>;           // or takt::field<&transform::at, &vec2::x>
///     app.install(takt::tween_systems<alpha>{});
///     world.add(ghost, takt::tween<alpha>{.start = 1, .end = 0, .duration = 2s});
template <auto Member, auto... Inner>
using field = field_of<detail::member_owner<Member>, Member, Inner...>;

} // namespace takt
