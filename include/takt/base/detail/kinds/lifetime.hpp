#pragma once

// How a type is made, copied, moved and destroyed at run time. One that holds a `std::unique_ptr` has no copy
// constructor, and is copied part by part if its description shows all of it. `type_of` uses this.

#include <takt/base/detail/kinds/choices.hpp>

namespace takt::detail {
// NOLINTBEGIN(bugprone-branch-clone): each test keeps the later ones from being compiled

template <class T>
struct any_base_of {
    any_base_of(const any_base_of&) = delete;
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    operator Base() const;
};

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif
template <class T>
concept aggregate_without_bases = std::is_aggregate_v<T> && !requires { T{std::declval<any_base_of<T>>()}; };
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

/// How many initialisers a member takes.
template <class Member>
inline constexpr std::size_t element_count = 1;
template <class Member, std::size_t Length>
inline constexpr std::size_t element_count<Member[Length]> = Length * element_count<Member>;

/// False if `T` surely has more members than these. Those of a plain aggregate can be counted. In any other class, one
/// that fits in the padding goes unseen.
template <class T, class... Fields>
constexpr bool may_be_all_of(type_list<Fields...> /*fields*/, type_list<> /*none*/) noexcept {
    if constexpr (aggregate_without_bases<T>) {
        return count_members<T, 0>() <= (0 + ... + element_count<Fields>);
    } else {
        constexpr std::size_t step = alignof(T);
        constexpr std::size_t hidden = std::is_polymorphic_v<T> ? sizeof(void*) : 0;
        return std::is_empty_v<T> ||
               sizeof(T) <= (((hidden + step - 1) / step) + ... + ((sizeof(Fields) + step - 1) / step)) * step;
    }
}

template <class T, class... Fields, class First, class... Others>
constexpr bool may_be_all_of(type_list<Fields...> /*fields*/, type_list<First, Others...> /*omitted*/) noexcept {
    return may_be_all_of<T>(type_list<Fields..., First, Others...>{}, type_list<>{});
}

template <class T>
constexpr auto parts_of() noexcept {
    constexpr type_kind kind = kind_of<T>();
    if constexpr (kind == type_kind::converted)
        return type_list<>{};
    else if constexpr (described<T>)
        return field_types<T>(description_of<T>);
    else if constexpr (kind == type_kind::variant)
        return held_types<T>();
    else if constexpr (kind == type_kind::map)
        return type_list<typename T::key_type, typename T::mapped_type>{};
    else if constexpr (kind == type_kind::set || kind == type_kind::list)
        return type_list<typename T::value_type>{};
    else if constexpr (pair_like<T>)
        return type_list<typename T::first_type, typename T::second_type>{};
    else if constexpr (kind == type_kind::structure)
        return typename template_arguments<T>::type{};
    else
        return type_list<typename sequence_of<T>::element>{};
}

template <class T>
concept assigns_itself = copies<T, copy_form::listed, 10>() && (std::is_trivially_copyable_v<T> || is_assignable<T>());

/// The members in a TAKT_OMIT, which a copy by parts assigns. It can copy no other kind of omission.
template <class T, class Omissions = decltype(omissions_of<T>())>
struct omitted_members {
    static constexpr bool copy = false;
    using types = type_list<>;
};
template <class T, auto... Members>
struct omitted_members<T, omissions<omitted_member<Members>...>> {
    using types = decltype(field_types<T>(description<Members...>{}));
    static constexpr bool copy =
        (assigns_itself<std::remove_cvref_t<decltype(std::declval<T&>().*Members)>> && ...) &&
        (std::is_copy_assignable_v<std::remove_reference_t<decltype(std::declval<T&>().*Members)>> && ...);
    static void assign([[maybe_unused]] void* to, [[maybe_unused]] const void* from) {
        ((object_at<T>(to).*Members = object_at<const T>(from).*Members), ...);
    }
};

template <class T, class... Open>
constexpr bool copies_by_parts() noexcept;

/// `Open` are the types whose answer is being worked out: a type may hold itself.
template <class Part, class... Open>
constexpr bool part_copies() noexcept {
    if constexpr ((std::is_same_v<Part, Open> || ...))
        return true;
    else if constexpr (assigns_itself<Part>)
        return true;
    else
        return copies_by_parts<Part, Open...>();
}

template <class T, class... Open, class... Parts>
constexpr bool all_parts_copy(type_list<Parts...> parts) noexcept {
    if constexpr (kind_of<T>() == type_kind::structure || std::is_array_v<T>) {
        // A class that forbids copies for a reason of its own, such as a handle that it closes, is taken at its word.
        // In a hierarchy the reason is slicing.
        if constexpr (described<T>)
            if (!omitted_members<T>::copy || !may_be_all_of<T>(parts, typename omitted_members<T>::types{}) ||
                (!std::is_polymorphic_v<T> && (assigns_itself<std::remove_all_extents_t<Parts>> && ...)))
                return false;
    } else if constexpr (!(std::is_default_constructible_v<Parts> && ...)) {
        return false;
    } else if constexpr (!owning_pointer<T> && !(std::is_move_constructible_v<Parts> && ...)) {
        return false;
    }
    return (part_copies<std::remove_cv_t<Parts>, T, Open...>() && ...);
}

/// Whether `construct_by_parts` can make a `T` equal to another.
template <class T, class... Open>
constexpr bool copies_by_parts() noexcept {
    if constexpr (kind_of<T>() == type_kind::opaque || (!std::is_class_v<T> && !std::is_array_v<T>))
        return false;
    else if constexpr (kind_of<T>() != type_kind::converted && !described<T> &&
                       requires { typename stored_as<T>::type; })
        return false; // a number that cannot be copied
    else
        return all_parts_copy<T, Open...>(parts_of<T>());
}

enum class copy_method : std::uint8_t { none, constructor, by_parts };

template <class T>
constexpr copy_method copy_method_of() noexcept {
    if constexpr (copies<T, copy_form::listed, 10>())
        return copy_method::constructor;
    else if constexpr (std::is_array_v<T> || std::is_trivially_copyable_v<T> || !std::is_default_constructible_v<T>)
        return is_copyable<T>() ? copy_method::constructor : copy_method::none;
    else if constexpr (copies_by_parts<T>())
        return copy_method::by_parts;
    else
        return is_copyable<T>() ? copy_method::constructor : copy_method::none;
}

template <class T>
void construct_default(void* at) {
    ::new (at) T();
}

/// Most components are. The compiler is asked directly, since the standard traits were most of a type's compile time.
template <class T>
concept plain_data = !std::is_array_v<T> && is_copied_as_bytes<T> && __is_trivially_constructible(T, const T&) &&
                     __is_trivially_constructible(T, T&&);

template <plain_data T>
constexpr lifetime lifetime_of() noexcept {
    lifetime life{};
    life.copyable = life.trivial = life.moves_without_throwing = true;
    life.empty = is_trivial_and_empty<T>;
    if constexpr (__is_constructible(T)) life.construct = &construct_default<T>;
    return life;
}

template <class T>
constexpr lifetime lifetime_of() noexcept {
    constexpr copy_method method = copy_method_of<T>();
    lifetime life{};
    life.copyable = method != copy_method::none;
    life.trivial = std::is_trivially_copyable_v<T>;
    life.moves_without_throwing = std::is_nothrow_move_constructible_v<T>;
    life.empty = is_trivial_and_empty<T>;
    if constexpr (!std::is_array_v<T> && std::is_destructible_v<T>) {
        if constexpr (std::is_default_constructible_v<T>) life.construct = &construct_default<T>;
        if constexpr (!std::is_trivially_copyable_v<T>) {
            life.destroy = [](void* at) noexcept { static_cast<T*>(at)->~T(); };
            // A class with a destructor has no move of its own, and the copy that stands in for it would not compile.
            constexpr bool doubtful = method == copy_method::by_parts && described<T> && !std::is_aggregate_v<T> &&
                                      std::is_copy_constructible_v<T>;
            if constexpr (doubtful && !std::is_nothrow_move_constructible_v<T>)
                life.move = [](void* at, void* from) { construct_by_parts(type_of<T>(), at, from); };
            else if constexpr (std::is_move_constructible_v<T>)
                life.move = [](void* at, void* from) { ::new (at) T(std::move(*static_cast<T*>(from))); };
            if constexpr (doubtful ? std::is_nothrow_move_assignable_v<T> : std::is_move_assignable_v<T>)
                life.move_assign = [](void* to, void* from) {
                    *static_cast<T*>(to) = std::move(*static_cast<T*>(from));
                };
            if constexpr (!std::is_same_v<decltype(omissions_of<T>()), omissions<>>)
                if constexpr (!assigns_itself<T> && omitted_members<T>::copy)
                    life.assign_omitted = &omitted_members<T>::assign;
            if constexpr (method == copy_method::by_parts) {
                life.copy = [](void* at, const void* from) { construct_by_parts(type_of<T>(), at, from); };
            } else if constexpr (method == copy_method::constructor) {
                life.copy = [](void* at, const void* from) {
                    ::new (at) T(*static_cast<const T*>(from)); // an error here: declare T(T&&) to make T move-only
                };
                if constexpr (is_assignable<T>())
                    life.assign = [](void* to, const void* from) {
                        *static_cast<T*>(to) = *static_cast<const T*>(from);
                    };
            }
        }
    }
    return life;
}

// NOLINTEND(bugprone-branch-clone)
} // namespace takt::detail
