#pragma once

#include <takt/base/describe.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

// `std::is_copy_constructible` is true for `std::vector<std::unique_ptr<T>>` and for a struct that holds one, and
// instantiating that copy does not compile. So it is with `std::is_copy_assignable` and a vector of structs that have a
// const member. This looks inside containers, wrappers and aggregates; a class with private members must say so itself.
namespace takt::detail {

enum class copy_form : unsigned char {
    construct,
    listed, ///< As `construct`, but it also doubts a class whose description lists a member that only claims to copy.
    assign,
};

template <class T, copy_form Form, int Depth>
constexpr bool copies() noexcept;

// The probes cannot be copied, so that `std::any` and its like convert them and do not try to hold them.
struct any_member {
    any_member(const any_member&) = delete;
    template <class U>
    operator U() const;
};

template <class Member, std::size_t>
using repeat_member = Member;

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif
template <class T, std::size_t... Index>
constexpr bool initialises_from_any(std::index_sequence<Index...>) noexcept {
    return requires { T{std::declval<repeat_member<any_member, Index>>()...}; };
}

/// Initialises only the members that can be copied. Its conversions are private, or a variant or optional would take it
/// through a converting constructor, as one of the types that it can hold.
template <copy_form Form, int Depth>
class copying_member {
    template <class U>
        requires(!std::is_same_v<U, copying_member> && copies<U, Form, Depth>())
    operator U() const;
    template <class U>
        requires(!std::is_same_v<U, copying_member> && !copies<U, Form, Depth>())
    operator U() const = delete;

public:
    copying_member(const copying_member&) = delete;

    template <class T, std::size_t... Index>
    static auto fills(std::index_sequence<Index...>)
        -> decltype(void(T{std::declval<repeat_member<copying_member, Index>>()...}), std::true_type{});
    template <class T>
    static std::false_type fills(...);
};
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

template <class T, std::size_t Count>
inline constexpr bool takes_members = initialises_from_any<T>(std::make_index_sequence<Count>{});

/// How many initialisers an aggregate takes, given that it takes `Known`. Each element of an array counts, so the step
/// doubles while it fits and then halves. Members past the first two thousand are not seen.
template <class T, std::size_t Known, std::size_t Step = 1, bool Rising = true>
constexpr std::size_t count_members() noexcept {
    if constexpr (Step == 0 || Step > 1024)
        return Known;
    else if constexpr (takes_members<T, Known + Step>)
        return count_members<T, Known + Step, Rising ? Step * 2 : Step / 2, Rising>();
    else
        return count_members<T, Known, Step / 2, false>();
}

/// A member without a default constructor makes the lists that end before it invalid.
template <class T, copy_form Form, int Depth, std::size_t Fewest = 1>
constexpr bool members_copy() noexcept {
    if constexpr (Fewest > 16)
        return true;
    else if constexpr (!takes_members<T, Fewest>)
        return members_copy<T, Form, Depth, Fewest + 1>();
    else
        return decltype(copying_member<Form, Depth>::template fills<T>(
            std::make_index_sequence<count_members<T, Fewest>()>{}))::value;
}

template <copy_form Form, int Depth, template <class...> class Holder, class... Held>
constexpr bool arguments_copy(const Holder<Held...>*) noexcept {
    return (copies<Held, Form, Depth>() && ...);
}
template <copy_form Form, int Depth>
constexpr bool arguments_copy(const void*) noexcept {
    return true;
}

template <class T, auto... Members>
constexpr auto field_types(const description<Members...>& /*fields*/) noexcept {
    return type_list<std::remove_cvref_t<decltype(std::declval<T&>().*Members)>...>{};
}

/// If a field is plainly move-only and its class is not, then the class has a copy constructor of its own.
template <int Depth, class... Fields>
constexpr bool fields_copy(type_list<Fields...> /*fields*/) noexcept {
    return !(std::is_copy_constructible_v<std::remove_all_extents_t<Fields>> && ...) ||
           (copies<std::remove_all_extents_t<Fields>, copy_form::listed, Depth>() && ...);
}

template <class T, copy_form Form, int Depth>
constexpr bool copies() noexcept {
    constexpr bool constructing = Form != copy_form::assign;
    if constexpr (!(constructing ? std::is_copy_constructible_v<T> : std::is_copy_assignable_v<T>))
        return false;
    else if constexpr (Depth == 0 || std::is_trivially_copyable_v<T>)
        return true; // NOLINT(bugprone-branch-clone): the order of the tests matters
    else if constexpr (!constructing && requires { typename T::mapped_type; }) // its pairs have a const key
        return copies<typename T::mapped_type, Form, Depth - 1>();
    else if constexpr (requires { typename T::value_type; } &&
                       (requires { typename T::size_type; } || requires(T wrapper) { wrapper.has_value(); }))
        return copies<typename T::value_type, Form, Depth - 1>();
    else if constexpr (std::is_aggregate_v<T>)
        return members_copy<T, Form, Depth - 1>();
    else if constexpr (requires { std::tuple_size<T>::value; } || requires(T one) { one.valueless_by_exception(); })
        return arguments_copy<Form, Depth - 1>(static_cast<const T*>(nullptr));
    else if constexpr (Form == copy_form::listed && described<T>)
        return fields_copy<Depth - 1>(field_types<T>(description_of<T>));
    else
        return true;
}

template <class T>
constexpr bool is_copyable() noexcept {
    return copies<T, copy_form::construct, 10>();
}

/// For a type that `is_copyable`.
template <class T>
constexpr bool is_assignable() noexcept {
    return copies<T, copy_form::assign, 10>();
}

} // namespace takt::detail
