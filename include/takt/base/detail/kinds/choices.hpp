#pragma once

// The typed halves of the operations on variants, class hierarchies and types that `takt::stored_as` converts.
// `type_of` points to them, and the walker calls them.

#include <takt/base/detail/kinds/containers.hpp>

namespace takt::detail {

template <class T, std::size_t Index, class Held>
constexpr alternative_info variant_alternative() noexcept {
    alternative_info info{&type_of<Held>, nullptr, nullptr};
    info.find = [](const void* object) noexcept {
        auto* const held = get_if<Index>(&object_at<T>(object));
        return held != nullptr ? address_of(*held) : nullptr;
    };
    if constexpr (std::is_default_constructible_v<Held>)
        info.make = [](void* object) { object_at<T>(object).template emplace<Index>(); };
    return info;
}

template <class T>
constexpr alternative_info null_alternative() noexcept {
    // An empty type is never read or written, so any address will do.
    return {&type_of<monostate>,
            [](const void* object) noexcept { return object_at<T>(object) ? nullptr : const_cast<void*>(object); },
            [](void* object) { object_at<T>(object).reset(); }};
}

template <class T, class Derived>
constexpr alternative_info derived_alternative() noexcept {
    static_assert(std::is_convertible_v<Derived*, pointee_of<T>*> && std::has_virtual_destructor_v<pointee_of<T>>,
                  "TAKT_DERIVED lists the classes that derive publicly from a base with a virtual destructor");
    static_assert(described<Derived>, "each class in a TAKT_DERIVED needs a TAKT_DESCRIBE");
    static_assert(TAKT_DETAIL_RTTI || always_false<T>, "TAKT_DERIVED needs RTTI: without it, use a std::variant");
    alternative_info info{&type_of<Derived>, nullptr, nullptr};
#if TAKT_DETAIL_RTTI
    info.find = [](const void* object) noexcept {
        auto* const base = const_cast<pointee_of<T>*>(object_at<T>(object).get());
        return base != nullptr && typeid(*base) == typeid(Derived) ? dynamic_cast<void*>(base) : nullptr;
    };
#endif
    // NOLINTBEGIN(bugprone-unhandled-exception-at-new): the lambda is not noexcept
    if constexpr (requires { new Derived(); })
        info.make = [](void* object) { object_at<T>(object).reset(new Derived()); };
    // NOLINTEND(bugprone-unhandled-exception-at-new)
    return info;
}

/// The types that a variant or a pointer to a hierarchy can hold, apart from null.
template <class T>
constexpr auto held_types() noexcept {
    if constexpr (owning_pointer<T>)
        return takt_derived(::takt_detail_tag<pointee_of<T>>{});
    else
        return typename template_arguments<T>::type{};
}

template <class T, class... Held, std::size_t... Index>
constexpr auto make_alternatives(type_list<Held...> /*types*/, std::index_sequence<Index...> /*numbers*/) noexcept {
    if constexpr (owning_pointer<T>)
        return item_table<alternative_info, sizeof...(Held) + 1>{
            {null_alternative<T>(), derived_alternative<T, Held>()..., {}}};
    else
        return item_table<alternative_info, sizeof...(Held)>{{variant_alternative<T, Index, Held>()..., {}}};
}

template <class T, class... Held>
constexpr auto make_alternatives(type_list<Held...> types) noexcept {
    return make_alternatives<T>(types, std::index_sequence_for<Held...>{});
}

template <class T>
inline constexpr auto alternatives_of = make_alternatives<T>(held_types<T>());

template <class T>
inline constexpr choice_info choice_of{alternatives_of<T>.view()};

template <class T>
struct conversion_of {
    using hook = stored_as<T>;
    using stored = typename hook::type;
    static_assert(!is_converted<stored>,
                  "the type in a takt::stored_as cannot be a converted one: convert to its stored type");
    static_assert(std::is_move_assignable_v<T>, "a type that takt::stored_as converts must be assignable");
    static_assert(
        requires(const T& value) { hook::from_stored(stored(hook::to_stored(value))); },
        "takt::stored_as<T> needs `static type to_stored(const T&)` and `static T from_stored(type)`");

    static void to_stored(const void* object, void* at) {
        ::new (at) stored(hook::to_stored(object_at<const T>(object)));
    }

    static bool from_stored(void* from, void* object, [[maybe_unused]] std::string& cause) {
        auto made = hook::from_stored(std::move(object_at<stored>(from)));
        if constexpr (requires { cause = made.error().message(); }) {
            if (!made) {
                cause = made.error().message();
                return false;
            }
            if (object != nullptr) object_at<T>(object) = std::move(*made);
        } else {
            if (object != nullptr) object_at<T>(object) = std::move(made);
        }
        return true;
    }

    static constexpr conversion_info value{&type_of<stored>, &to_stored, &from_stored};
};

} // namespace takt::detail
