#pragma once

#include <takt/base/detail/config.hpp>
#include <takt/base/detail/for_each_macro.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

/// \cond
// In the global namespace so that argument-dependent lookup also finds a description written there for another
// library's type.
template <class T>
struct takt_detail_tag {};
/// \endcond

/// Gives a type a stable name and lists its fields, for hashes, diffs, saves and tools. Write it beside the type, in
/// the type's namespace or the global one, before the type's first use. The name is the first argument as written.
///
///     TAKT_DESCRIBE(position, x, y);
///     template <class T> TAKT_DESCRIBE(range<T>, low, high);               // named "range<f32>", "range<i32>", ...
///     template <class A, class B> TAKT_DESCRIBE((both<A, B>), a, b);       // parentheses protect a comma
///     class purse { int coins; friend TAKT_DESCRIBE(purse, coins); };      // private members
///
/// A member that is not listed is copied by snapshots, but is neither hashed nor saved.
#define TAKT_DESCRIBE(type, ...) TAKT_DESCRIBE_AS(type, #type __VA_OPT__(, ) __VA_ARGS__)

/// TAKT_DESCRIBE with an explicit stable name, so that the C++ name is free to change or to repeat.
#define TAKT_DESCRIBE_AS(type, name, ...)                                                                              \
    constexpr auto takt_describe [[maybe_unused]] (::takt_detail_tag<TAKT_DETAIL_BARE(type)>) {                        \
        using takt_self [[maybe_unused]] = TAKT_DETAIL_BARE(type);                                                     \
        return ::takt::detail::describe(name TAKT_DETAIL_EACH(TAKT_DETAIL_FIELD, __VA_ARGS__));                        \
    }                                                                                                                  \
    static_assert(true)

/// Names an enum and its enumerators, for text files and tools. A field of enum type needs no description:
/// it is hashed and saved as its number either way.
#define TAKT_DESCRIBE_ENUM(type, ...)                                                                                  \
    constexpr auto takt_describe [[maybe_unused]] (::takt_detail_tag<type>) {                                          \
        using takt_self [[maybe_unused]] = type;                                                                       \
        return ::takt::detail::describe(#type TAKT_DETAIL_EACH(TAKT_DETAIL_ENUMERATOR, __VA_ARGS__));                  \
    }                                                                                                                  \
    static_assert(true)

/// Chooses how a type is kept: `TAKT_TRAITS(mesh, takt::trait::boxed | takt::trait::transient);`.
/// It stands where TAKT_DESCRIBE does, and needs no description.
#define TAKT_TRAITS(type, ...)                                                                                         \
    constexpr ::takt::trait takt_traits [[maybe_unused]] (::takt_detail_tag<TAKT_DETAIL_BARE(type)>) {                 \
        return __VA_ARGS__;                                                                                            \
    }                                                                                                                  \
    static_assert(true)

/// \cond
#define TAKT_DETAIL_FIELD(member) , ::takt::detail::described_member<&takt_self::member>(#member)
#define TAKT_DETAIL_ENUMERATOR(member) , ::takt::detail::described_member<takt_self::member>(#member)
/// \endcond

namespace takt {

/// Flags for TAKT_TRAITS.
enum class trait : std::uint8_t {
    none = 0,
    boxed = 1,     ///< Each value is allocated on its own: for large or rare components.
    tracked = 2,   ///< `added<T>`, `changed<T>` and `removed<T>` work, at the price of a second copy of each value.
    transient = 4, ///< Not state: left out of snapshots, hashes and saves.
    dies_with_target = 8, ///< For a relation: destroying a target destroys its sources. Otherwise they are unlinked.
};

constexpr trait operator|(trait a, trait b) noexcept {
    return static_cast<trait>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

/// Specialise with `using type = double;` (or another number) for a class that is exactly one such number in memory,
/// such as a quantity with a unit. It is then hashed and saved as that number. `std::chrono` durations are built in.
/// With `static takt::unit_info unit();` as well, track files state its unit and convert from others.
template <class T>
struct stored_as {};

/// \cond
template <class T>
    requires std::is_arithmetic_v<typename T::rep> && requires(T duration) {
        T::period::den;
        duration.count();
    }
struct stored_as<T> {
    using type = typename T::rep;
};
/// \endcond

/// A type that has a TAKT_DESCRIBE in any form.
template <class T>
concept described = requires { takt_describe(::takt_detail_tag<std::remove_cv_t<T>>{}); };

namespace detail {

template <auto Member>
struct described_member {
    constexpr explicit described_member(const char* spelling) noexcept : name(spelling) {}
    const char* name;
};

template <auto... Members>
struct description {
    const char* name;
    const char* member_names[sizeof...(Members) + 1];
};

template <auto... Members>
constexpr description<Members...> describe(const char* name, described_member<Members>... members) noexcept {
    return {name, {members.name..., nullptr}};
}

template <class T>
inline constexpr auto description_of = takt_describe(::takt_detail_tag<std::remove_cv_t<T>>{});

constexpr bool has_trait(trait set, trait flag) noexcept {
    return (static_cast<unsigned>(set) & static_cast<unsigned>(flag)) != 0;
}

template <class T>
constexpr trait traits_of() noexcept {
    if constexpr (requires { takt_traits(::takt_detail_tag<T>{}); })
        return takt_traits(::takt_detail_tag<T>{});
    else
        return trait::none;
}

template <class T, class F, auto... Members>
constexpr void visit_members(T& object, F& visit, const description<Members...>& members) {
    [[maybe_unused]] std::size_t index = 0;
    (visit(members.member_names[index++], object.*Members), ...);
}

} // namespace detail

/// Calls `visit(const char* name, auto& field)` for each described field of `object`, in the order described.
template <described T, class F>
constexpr void for_each_field(T& object, F&& visit) {
    detail::visit_members(object, visit, detail::description_of<T>);
}

} // namespace takt
