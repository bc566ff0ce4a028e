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
///     TAKT_DESCRIBE(archer, TAKT_BASE(unit), arrows);                      // the fields of a described base
///
/// A member that is not listed is copied by snapshots, but is neither hashed nor saved.
#define TAKT_DESCRIBE(type, ...) TAKT_DESCRIBE_AS(type, #type __VA_OPT__(, ) __VA_ARGS__)

/// TAKT_DESCRIBE with an explicit stable name, so that the C++ name is free to change or to repeat.
#define TAKT_DESCRIBE_AS(type, name, ...)                                                                              \
    constexpr auto takt_describe [[maybe_unused]] (TAKT_DETAIL_SUBJECT(TAKT_DETAIL_BARE(type))) {                      \
        using takt_self [[maybe_unused]] = TAKT_DETAIL_BARE(type);                                                     \
        return ::takt::detail::describe(name TAKT_DETAIL_EACH(TAKT_DETAIL_FIELD, __VA_ARGS__));                        \
    }                                                                                                                  \
    static_assert(true)

/// TAKT_DESCRIBE with every data member, or TAKT_DESCRIBE_ENUM with every enumerator, in the order declared and with
/// those of the bases first. Hashes and saves are the same as if they were listed. It needs C++26 reflection, which is
/// `-std=c++26 -freflection` in GCC 16.
#define TAKT_DESCRIBE_ALL(type)                                                                                        \
    constexpr auto takt_describe [[maybe_unused]] (TAKT_DETAIL_SUBJECT(TAKT_DETAIL_BARE(type))) {                      \
        return TAKT_DETAIL_DESCRIBE_ALL(#type, TAKT_DETAIL_BARE(type));                                                \
    }                                                                                                                  \
    static_assert(true)

/// In a description, stands for the described fields of a public base.
#define TAKT_BASE(...) (::takt::detail::fields_of_base<takt_self, __VA_ARGS__>())

/// Names an enum and its enumerators, for text files and tools. A field of enum type needs no description:
/// it is hashed and saved as its number either way.
#define TAKT_DESCRIBE_ENUM(type, ...)                                                                                  \
    constexpr auto takt_describe [[maybe_unused]] (TAKT_DETAIL_SUBJECT(type)) {                                        \
        using takt_self [[maybe_unused]] = type;                                                                       \
        return ::takt::detail::describe(#type TAKT_DETAIL_EACH(TAKT_DETAIL_ENUMERATOR, __VA_ARGS__));                  \
    }                                                                                                                  \
    static_assert(true)

/// Says that a description leaves out these members or bases on purpose, so that `takt::audit` does not list them:
/// `TAKT_OMIT(route, cached_length);`. It stands beside the TAKT_DESCRIBE, as a `friend` if that does.
#define TAKT_OMIT(type, ...)                                                                                           \
    constexpr auto takt_omissions [[maybe_unused]] (::takt_detail_tag<TAKT_DETAIL_BARE(type)>) {                       \
        using takt_self = TAKT_DETAIL_BARE(type);                                                                      \
        return ::takt::detail::omissions<> {}                                                                          \
        TAKT_DETAIL_EACH(TAKT_DETAIL_OMISSION, __VA_ARGS__);                                                           \
    }                                                                                                                  \
    static_assert(true)

/// Lists every class that a `std::unique_ptr` to `base` may point to: `TAKT_DERIVED(shape, circle, square);`.
/// Each is described, and may be `base` itself. It stands after them, where the base's description would. It needs
/// RTTI.
#define TAKT_DERIVED(base, ...)                                                                                        \
    constexpr auto takt_derived [[maybe_unused]] (::takt_detail_tag<TAKT_DETAIL_BARE(base)>) {                         \
        return ::takt::detail::type_list<__VA_ARGS__>{};                                                               \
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
// The tag selects the description of exactly one type. The pointer lets `forgotten_base` find those of its bases.
#define TAKT_DETAIL_SUBJECT(...) __VA_ARGS__ const*, ::std::type_identity_t<::takt_detail_tag<__VA_ARGS__>>
#ifdef __cpp_impl_reflection
#define TAKT_DETAIL_DESCRIBE_ALL(name, ...) ::takt::detail::describe_all<__VA_ARGS__>(name)
#else
#define TAKT_DETAIL_DESCRIBE_ALL(name, ...)                                                                            \
    [] {                                                                                                               \
        static_assert(::takt::detail::always_false<__VA_ARGS__>,                                                       \
                      "TAKT_DESCRIBE_ALL needs C++26 reflection; without it, list the fields with TAKT_DESCRIBE");     \
    }()
#endif
// An entry is a member's name, or an expression in parentheses that gives a `description`.
#define TAKT_DETAIL_FIELD(entry) , TAKT_DETAIL_IF_ENCLOSED(entry, , TAKT_DETAIL_MEMBER)(entry)
#define TAKT_DETAIL_MEMBER(member)                                                                                     \
    ::takt::detail::description<&takt_self::member> {                                                                  \
        nullptr, { #member }                                                                                           \
    }
#define TAKT_DETAIL_OMISSION(part)                                                                                     \
    +[]<class TaktSelf>(TaktSelf*) {                                                                                   \
        if constexpr (requires { typename TaktSelf::part; })                                                           \
            return ::takt::detail::omissions<typename TaktSelf::part>{};                                               \
        else                                                                                                           \
            return ::takt::detail::omissions<::takt::detail::omitted_member<&TaktSelf::part>>{};                       \
    }(static_cast<takt_self*>(nullptr))
#define TAKT_DETAIL_ENUMERATOR(member)                                                                                 \
    , ::takt::detail::description<takt_self::member> {                                                                 \
        nullptr, { #member }                                                                                           \
    }
/// \endcond

namespace takt {

/// Flags for TAKT_TRAITS.
enum class trait : std::uint8_t {
    none = 0,
    boxed = 1,     ///< Each value is allocated on its own: for large or rare components.
    tracked = 2,   ///< `added<T>`, `changed<T>` and `removed<T>` work, at the price of a second copy of each value.
    transient = 4, ///< Not state: left out of snapshots, hashes and saves.
    dies_with_target = 8, ///< For a relation: destroying a target destroys its sources. Otherwise they are unlinked.
    many_targets = 16, ///< For a relation: a source may have any number of targets, and each link holds a value of it.
};

constexpr trait operator|(trait a, trait b) noexcept {
    return static_cast<trait>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

/// Specialise it for a type that cannot be described, which is then hashed, saved and shown as one that is:
///
///     template <> struct takt::stored_as<ticket> {
///         using type = std::string;
///         static type to_stored(const ticket&);        // gives equal values for equal states, and does not throw
///         static ticket from_stored(const type&);      // or a takt::result<ticket>, to refuse a bad file
///     };
///
/// A class that is exactly one number in memory, such as a quantity with a unit, needs only `using type = double;` (or
/// another number). `std::chrono` durations are built in. With `static takt::unit_info unit();` as well, track files
/// state its unit and convert from others.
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
concept described =
    requires(std::remove_cv_t<T>* none) { takt_describe(none, ::takt_detail_tag<std::remove_cv_t<T>>{}); };

namespace detail {

template <auto... Members>
struct description {
    const char* name;
    const char* member_names[sizeof...(Members) + 1];
};

template <auto... Left, auto... Right>
constexpr description<Left..., Right...> operator+(const description<Left...>& left,
                                                   const description<Right...>& right) noexcept {
    description<Left..., Right...> both{left.name, {}};
    for (std::size_t i = 0; i != sizeof...(Left); ++i) both.member_names[i] = left.member_names[i];
    for (std::size_t i = 0; i != sizeof...(Right); ++i) both.member_names[sizeof...(Left) + i] = right.member_names[i];
    return both;
}

constexpr bool same_text(const char* a, const char* b) noexcept {
    for (; *a == *b; ++a, ++b)
        if (*a == '\0') return true;
    return false;
}

// Not constexpr, so a description that calls it does not compile, and the error shows its name.
inline void two_fields_have_one_name_so_rename_the_member_that_hides_the_other() noexcept {}

template <auto... Members>
constexpr description<Members...> describe(const char* name, const description<Members>&... members) noexcept {
    return {name, {members.member_names[0]..., nullptr}};
}

/// With bases among the entries.
template <class... Entries>
    requires(sizeof...(Entries) != 0)
constexpr auto describe(const char* name, const Entries&... entries) noexcept {
    const auto all = (description<>{name, {}} + ... + entries);
    for (const char* const* one = all.member_names; *one != nullptr; ++one)
        for (const char* const* other = one + 1; *other != nullptr; ++other)
            if (same_text(*one, *other)) two_fields_have_one_name_so_rename_the_member_that_hides_the_other();
    return all;
}

template <class T>
inline constexpr auto description_of =
    takt_describe(static_cast<std::remove_cv_t<T>*>(nullptr), ::takt_detail_tag<std::remove_cv_t<T>>{});

/// A type of its own, so that a base with one field takes the overload that checks the names.
template <auto... Members>
struct base_description : description<Members...> {};

template <class Derived, class Base>
constexpr auto fields_of_base() noexcept {
    static_assert(std::is_convertible_v<Derived*, Base*> && !std::is_same_v<Derived, Base>,
                  "TAKT_BASE names a public base of the described type");
    static_assert(described<Base>, "TAKT_BASE names a base whose own TAKT_DESCRIBE stands before this one");
    return []<auto... Members>(const description<Members...>& fields) {
        return base_description<Members...>{fields};
    }(description_of<Base>);
}

template <auto Member>
struct omitted_member {};

/// Each part is an `omitted_member` or a base.
template <class... Parts>
struct omissions {
    template <class... More>
    constexpr omissions<Parts..., More...> operator+(omissions<More...> /*more*/) const noexcept {
        return {};
    }
    template <class Part>
    static constexpr bool has = (std::is_same_v<Part, Parts> || ...);
};

template <class T>
constexpr auto omissions_of() noexcept {
    if constexpr (requires { takt_omissions(::takt_detail_tag<T>{}); })
        return takt_omissions(::takt_detail_tag<T>{});
    else
        return omissions<>{};
}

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

#ifdef __cpp_impl_reflection
#include <takt/base/detail/reflected.hpp>
#endif
