#pragma once

// Gives each C++ type its `type_kind`, by what it can do and not by its name: so look-alikes of the standard types are
// recognised too, and no header of theirs is included. `type_of` uses it.

#include <takt/base/type_info.hpp>

#include <string_view>
#include <type_traits>
#include <utility>

#if defined(__cpp_rtti) || defined(_CPPRTTI)
#include <typeinfo>
#define TAKT_DETAIL_RTTI 1
#else
#define TAKT_DETAIL_RTTI 0
#endif

namespace takt {

template <class T>
constexpr const type_info& type_of() noexcept;

namespace detail {

template <class T>
constexpr type_kind kind_of() noexcept;

/// For the few types that have nothing but their name to go by.
template <class T>
constexpr bool is_spelled_with(std::string_view part) noexcept {
    const std::string_view whole = signature_of<T>();
    for (std::size_t at = 0; at + part.size() <= whole.size(); ++at)
        if (whole[at] == part[0] && whole.substr(at, part.size()) == part) return true;
    return false;
}

template <class T>
struct template_arguments {};
template <template <class...> class Template, class... Args>
struct template_arguments<Template<Args...>> {
    using type = type_list<Args...>;
    static constexpr std::size_t count = sizeof...(Args);
    static constexpr bool objects = (std::is_object_v<Args> && ...);
};

template <class T>
concept contiguous = requires(T& run) {
    typename T::value_type;
    requires std::is_same_v<decltype(run.data()), typename T::value_type*>;
    run.size();
};

template <class T>
concept is_converted = requires { &stored_as<T>::to_stored; };

/// What a null pointer to a class hierarchy holds.
struct monostate {};

// GCC spells Takt's own without its namespace.
template <class T>
concept monostate_like = std::is_empty_v<T> && __is_trivial(T) && !requires { template_arguments<T>::count; } &&
                         (std::is_same_v<T, monostate> || is_spelled_with<T>("::monostate"));

template <class First, class Second>
struct two_members {
    First first;
    Second second;
};

template <class T>
concept pair_like = requires {
    &T::first;
    &T::second;
    requires sizeof(T) == sizeof(two_members<typename T::first_type, typename T::second_type>);
};

template <class T>
concept tuple_like = requires {
    requires template_arguments<T>::objects && std::tuple_size<T>::value == template_arguments<T>::count;
} && (template_arguments<T>::count == 0 || requires(T& all) { &get<0>(all); });

template <class T>
concept variant_like = requires(T& one) {
    template_arguments<T>::count;
    one.valueless_by_exception();
    get_if<0>(&one);
};

/// A `std::unique_ptr` that deletes its one object in the ordinary way.
template <class T>
concept owning_pointer = requires(T& pointer) {
    pointer.release();
    *pointer;
    requires is_spelled_with<typename T::deleter_type>("::default_delete<");
};

template <class T>
using pointee_of = std::remove_cv_t<typename T::element_type>;

template <class T>
concept lists_derived = requires { takt_derived(::takt_detail_tag<T>{}); };

template <class T>
concept open_to_derivation = std::is_polymorphic_v<T> && !std::is_final_v<T>;

template <class Member, class Class>
Class* declaring_class(Member Class::*);

/// False for a class that derives from a container and adds members, which would be lost.
template <class T>
concept only_a_container = !requires { declaring_class(&T::size); } || sizeof(*declaring_class(&T::size)) == sizeof(T);

template <class T>
concept container_like = requires(T& all, const T& fixed) {
    requires std::is_same_v<decltype(*fixed.begin()), const typename T::value_type&>;
    fixed.begin() != fixed.end();
    fixed.size();
    all.clear();
} && only_a_container<T>;

/// A ring that can be full is left out, as its capacity is state too.
template <class T>
concept list_like = container_like<T> && requires(T& all) { all.resize(0); } && !requires(T& all) { all.full(); };

template <class T>
struct adaptor_access : T {
    template <class Self = adaptor_access>
    static auto inside(T& adaptor) noexcept -> decltype(adaptor.*&Self::c) {
        return adaptor.*&Self::c;
    }
};

/// A queue or stack. A priority queue is left out, as standard libraries arrange its heap differently.
template <class T>
concept adaptor_like =
    list_like<typename T::container_type> && !std::is_final_v<T> && sizeof(T) == sizeof(typename T::container_type) &&
    !requires { typename T::value_compare; } && requires(T& adaptor) {
        adaptor.pop();
        adaptor_access<T>::inside(adaptor);
    };

template <class T>
concept bits_like =
    requires(T& bits, const T& fixed) {
        bits.flip();
        bits[0] = true;
        static_cast<bool>(fixed[0]);
        fixed.size();
    } && only_a_container<T> &&
    (requires(T& bits) { bits.resize(0); } || requires { typename std::integral_constant<std::size_t, T().size()>; });

template <class T>
concept has_hasher = requires { typename T::hasher; };

/// A comparison or hash function with a state of its own could be neither saved nor made again.
template <class T>
concept has_keys = requires(T& all, const typename T::key_type& key) { all.find(key); } && container_like<T> &&
                   requires(T& all, typename T::value_type element) { all.insert(std::move(element)); } &&
                   (!has_hasher<T> || std::is_empty_v<typename T::hasher>) &&
                   (!requires { typename T::key_compare; } || std::is_empty_v<typename T::key_compare>);

template <class T>
concept set_like = std::is_same_v<typename T::key_type, typename T::value_type> && has_keys<T>;

template <class Pair>
concept key_and_value =
    pair_like<Pair> && !is_converted<Pair> &&
    (!described<Pair> ||
     std::is_same_v<decltype(description_of<Pair>), const description<&Pair::first, &Pair::second>>);

template <class T>
using entry_of = std::pair<typename T::key_type, typename T::mapped_type>;

template <class T>
concept map_like = std::is_same_v<typename T::mapped_type, typename T::value_type::second_type> &&
                   key_and_value<typename T::value_type> && key_and_value<entry_of<T>> && has_keys<T>;

template <class T>
constexpr type_kind kind_of_pointer() noexcept {
    if constexpr (lists_derived<pointee_of<T>>)
        return type_kind::variant;
    else if constexpr (open_to_derivation<pointee_of<T>>)
        return type_kind::opaque;
    else
        return kind_of<pointee_of<T>>() != type_kind::opaque ? type_kind::optional : type_kind::opaque;
}

/// The classes that are none of a number, a described struct, a string, an array, a vector and an optional.
template <class T>
constexpr type_kind kind_of_other_class() noexcept {
    if constexpr (owning_pointer<T>)
        return kind_of_pointer<T>();
    else if constexpr (pair_like<T> || tuple_like<T> || monostate_like<T>)
        return type_kind::structure;
    else if constexpr (variant_like<T>)
        return type_kind::variant;
    else if constexpr (map_like<T>)
        return type_kind::map;
    else if constexpr (set_like<T>)
        return type_kind::set;
    else if constexpr (bits_like<T> || list_like<T> || adaptor_like<T>)
        return type_kind::list;
    else
        return type_kind::opaque;
}

template <class T>
constexpr type_kind kind_of() noexcept {
    if constexpr (std::is_same_v<T, entity>) {
        return type_kind::entity;
    } else if constexpr (is_converted<T>) {
        return type_kind::converted;
    } else if constexpr (std::is_enum_v<T>) {
        return kind_of<std::underlying_type_t<T>>();
    } else if constexpr (described<T>) {
        return type_kind::structure;
    } else if constexpr (std::is_same_v<T, bool>) {
        return type_kind::boolean;
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
        return std::is_signed_v<T> && !std::is_same_v<T, char> ? type_kind::signed_integer
                                                               : type_kind::unsigned_integer;
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return type_kind::floating;
    } else if constexpr (requires { typename stored_as<T>::type; }) {
        static_assert(
            sizeof(T) == sizeof(typename stored_as<T>::type) && std::is_trivially_destructible_v<T>,
            "takt::stored_as needs to_stored and from_stored, unless the class is exactly one number in memory");
        return kind_of<typename stored_as<T>::type>();
    } else if constexpr (std::is_bounded_array_v<T> || (contiguous<T> && requires(T& run) { run.fill(run[0]); })) {
        return type_kind::array;
    } else if constexpr (contiguous<T> && requires(T& run) { run.resize(0); }) {
        constexpr bool text = std::is_same_v<typename T::value_type, char> && requires(T& run) { run.c_str(); };
        return text ? type_kind::string : type_kind::vector;
    } else if constexpr (requires(T& maybe) { maybe.has_value(), maybe.reset(), *maybe; }) {
        return type_kind::optional;
    } else if constexpr (std::is_class_v<T>) {
        return kind_of_other_class<T>();
    } else {
        return type_kind::opaque;
    }
}

} // namespace detail
} // namespace takt
