#pragma once

// What C++20 can tell of the members that a description does not list. `type_of` records it, and `takt::audit` reads
// it. A type whose fields fill it, or an aggregate that has as many members as fields, compiles none of this.

#include <takt/base/detail/member_parts.hpp>
#include <takt/base/type_info.hpp>

#include <cstdlib>
#include <new>
#include <utility>

namespace takt::detail {
// NOLINTBEGIN(bugprone-branch-clone): each test keeps the later ones from being compiled

struct declared_list;

/// A member or base of an aggregate. Each element of a C array is one.
struct declared_part {
    const char* (*signature)() noexcept;
    std::size_t size; ///< Zero for an empty class.
    std::size_t alignment;
    bool may_be_base;
    const declared_list* inner; ///< The parts of such a class, if they can be listed.
};

struct declared_list {
    std::span<const declared_part> parts;
    void (*never_called)(void* at); ///< Compiling it is what fills in the parts.
};

struct omitted_part {
    declared_part element;
    std::size_t count;
    void* (*address_in)(void* object) noexcept;
};

struct member_survey {
    std::span<const omitted_part> omitted;
    const declared_list* declared;       ///< Null for a class that is not an aggregate, or has too many parts.
    void (*clear_padding)(void* object); ///< Null where the compiler cannot tell padding from members.
    bool inherits;                       ///< Some field or omitted member is that of a base.
    bool polymorphic;
};

inline constexpr std::size_t most_declared_parts = 128;

template <class T>
constexpr const declared_list* declared_list_of() noexcept;

template <class T, class Part>
constexpr declared_part declare_part() noexcept {
    declared_part part{&signature_of<std::remove_cv_t<Part>>, std::is_empty_v<Part> ? 0 : sizeof(Part), alignof(Part),
                       std::is_base_of_v<Part, T>, nullptr};
    if constexpr (std::is_base_of_v<Part, T>) part.inner = declared_list_of<Part>();
    return part;
}

template <class T, std::size_t Count>
inline declared_part declared_parts[Count + 1]{};

/// Its initialiser runs before `main`.
template <class T, std::size_t Count, std::size_t Index, class Part>
inline const bool part_is_noted = (declared_parts<T, Count>[Index] = declare_part<T, Part>(), true);

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif
/// Initialises aggregates from probes, each of which converts to whatever the part at its place is.
class part_lister {
    template <class T, std::size_t Count, std::size_t Index>
    class probe {
        friend part_lister;
        // Private, so that a variant or optional does not take it as one of the types that it can hold.
        template <class Part>
        operator Part() && noexcept {
            static_cast<void>(&part_is_noted<T, Count, Index, Part>);
            std::abort();
        }

    public:
        probe() = default;
        probe(const probe&) = delete;
    };

    class any_part {
        friend part_lister;
        template <class Part>
        operator Part() &&;

    public:
        any_part(const any_part&) = delete;
    };
    template <std::size_t>
    static any_part&& any() noexcept;

public:
    template <class T, std::size_t... Index>
    static auto fills(std::index_sequence<Index...>) -> decltype(void(T{any<Index>()...}), std::true_type{});
    template <class T>
    static std::false_type fills(...);

    template <class T, std::size_t... Index>
    static auto has_more(std::index_sequence<Index...>) -> decltype(void(T{any<Index>()..., {}}), std::true_type{});
    template <class T>
    static std::false_type has_more(...);

    template <class T, std::size_t... Index>
    static void note(void* at) {
        ::new (at) T{probe<T, sizeof...(Index), Index>{}...};
    }
};

template <class T, std::size_t Count>
inline constexpr bool takes_parts = decltype(part_lister::fills<T>(std::make_index_sequence<Count>{}))::value;

template <class T, std::size_t Count>
constexpr bool has_exactly_parts() noexcept {
    if constexpr (Count > most_declared_parts || !std::is_aggregate_v<T> || std::is_union_v<T>)
        return false;
    else if constexpr (!takes_parts<T, Count> || takes_parts<T, Count + 1>)
        return false;
    else
        return !decltype(part_lister::has_more<T>(std::make_index_sequence<Count>{}))::value;
}

template <class T, std::size_t... Index>
inline constexpr declared_list declared_list_for{{declared_parts<T, sizeof...(Index)>, sizeof...(Index)},
                                                 &part_lister::note<T, Index...>};

// A part without a default value makes the lists that end before it invalid, so the search cannot halve.
template <class T, std::size_t Count>
constexpr const declared_list* search_parts() noexcept {
    if constexpr (Count > most_declared_parts || Count > sizeof(T) + 8)
        return nullptr;
    else if constexpr (!has_exactly_parts<T, Count>())
        return search_parts<T, Count + 1>();
    else
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return &declared_list_for<T, Index...>;
        }(std::make_index_sequence<Count>{});
}

template <class T>
constexpr const declared_list* declared_list_of() noexcept {
    if constexpr (!std::is_aggregate_v<T> || std::is_union_v<T>)
        return nullptr;
    else if constexpr (takes_parts<T, most_declared_parts + 1>)
        return nullptr;
    else
        return search_parts<T, 0>();
}

template <class Pointer, class Member = typename member_parts<Pointer>::value>
struct member_traits : member_parts<Pointer> {
    using element = std::remove_all_extents_t<Member>;
    static constexpr std::size_t size = sizeof(Member);
    static constexpr std::size_t count = size / sizeof(element);
};

/// Where a part of a virtual base lies is known only to a living object.
template <class Base, class T>
concept lies_at_a_fixed_place = requires(Base* base) { static_cast<T*>(base); };

template <class T, class Base>
inline constexpr omitted_part omitted_part_of{declare_part<void, Base>(), 1, [](void* object) noexcept -> void* {
                                                  // A C cast, since the base may be private.
                                                  return (Base*)static_cast<T*>(object); // NOLINT
                                              }};
template <class T, auto Member>
inline constexpr omitted_part omitted_part_of<T, omitted_member<Member>>{
    declare_part<void, typename member_traits<decltype(Member)>::element>(), member_traits<decltype(Member)>::count,
    &member_address<T, Member>};

template <class T, class Base>
inline constexpr bool has_fixed_place = !std::is_convertible_v<T*, Base*> || lies_at_a_fixed_place<Base, T>;
template <class T, auto Member>
inline constexpr bool has_fixed_place<T, omitted_member<Member>> = has_fixed_place<T, member_owner<Member>>;

template <class T, class... Parts>
inline constexpr omitted_part omitted_parts[sizeof...(Parts) + 1]{omitted_part_of<T, Parts>..., {}};

template <class T>
constexpr auto padding_clearer() noexcept -> void (*)(void*) {
    if constexpr (std::has_unique_object_representations_v<T>) return [](void*) {};
#if defined(__GNUC__) && !defined(__clang__)
    if constexpr (std::is_trivially_copyable_v<T>)
        return [](void* object) { __builtin_clear_padding(static_cast<T*>(object)); };
#endif
    return nullptr;
}

template <class T, bool Inherits, class... Parts>
inline constexpr member_survey survey_for{{omitted_parts<T, Parts...>, sizeof...(Parts)},
                                          declared_list_of<T>(),
                                          padding_clearer<T>(),
                                          Inherits,
                                          std::is_polymorphic_v<T>};

template <class T, bool Inherits, class... Parts>
constexpr const member_survey* survey_with(omissions<Parts...> /*omitted*/) noexcept {
    if constexpr ((has_fixed_place<T, Parts> && ...))
        return &survey_for<T, Inherits, Parts...>;
    else
        return nullptr;
}

template <class T, class Owner>
using inherited_omissions = std::conditional_t<std::is_same_v<T, Owner>, omissions<>, decltype(omissions_of<Owner>())>;

template <class T, class... Members>
constexpr const member_survey* survey_of_members() noexcept {
    constexpr bool inherits = !(std::is_same_v<typename Members::owner, T> && ...);
    if constexpr (std::is_union_v<T> || !(has_fixed_place<T, typename Members::owner> && ...))
        return nullptr;
    else if constexpr (!inherits && has_exactly_parts<T, (Members::count + ... + 0)>())
        return nullptr;
    else
        return survey_with<T, inherits>((omissions_of<T>() + ... + inherited_omissions<T, typename Members::owner>{}));
}

template <class T, auto... Members>
constexpr const member_survey* survey_of(const description<Members...>& /*fields*/) noexcept {
    if constexpr (std::is_empty_v<T> || (sizeof(std::declval<T&>().*Members) + ... + 0) >= sizeof(T))
        return nullptr;
    else
        return survey_of_members<T, member_traits<decltype(Members)>...>();
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

// NOLINTEND(bugprone-branch-clone)
} // namespace takt::detail
