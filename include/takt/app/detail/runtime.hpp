#pragma once

#include <takt/app/detail/parameter.hpp>

#include <type_traits>

// Which of an app's service implementations serves an interface.
namespace takt::detail {

template <class... Implementations>
struct runtime {};

struct no_service {};

template <class Implementation, std::size_t Index>
struct found_service {
    using type = Implementation;
    static constexpr std::size_t index = Index;
};

template <class Interface, std::size_t Index>
constexpr auto first_service(runtime<>) noexcept {
    return found_service<no_service, Index>{};
}

template <class Interface, std::size_t Index, class First, class... Rest>
constexpr auto first_service(runtime<First, Rest...>) noexcept {
    if constexpr (std::is_convertible_v<First*, Interface*>)
        return found_service<std::conditional_t<std::is_const_v<Interface>, const First, First>, Index>{};
    else
        return first_service<Interface, Index + 1>(runtime<Rest...>{});
}

template <class Interface, bool Optional, class... All>
constexpr auto resolve_service(runtime<All...> all) noexcept {
    constexpr int count = (0 + ... + (std::is_convertible_v<All*, Interface*> ? 1 : 0));
    if constexpr (count > 1) {
        TAKT_DETAIL_MISTAKE(ambiguous_service_pass_only_one_implementation, Interface,
                            "several of the app's services implement this interface: ask for one by its own type");
    } else if constexpr (count == 0 && !Optional) {
        TAKT_DETAIL_MISTAKE(missing_service_pass_an_implementation_to_the_app, Interface,
                            "the app has no such service: pass one after the options, or take an optional_service. "
                            "The clock, and a service borrowed as const, must be asked for as const");
    }
    return first_service<Interface, 0>(all);
}

template <class Interface, class Runtime, bool Optional>
constexpr auto* bound_pointer() noexcept {
    if constexpr (std::is_void_v<Runtime>) {
        return static_cast<Interface*>(nullptr);
    } else {
        using type = typename decltype(resolve_service<Interface, Optional>(Runtime{}))::type;
        if constexpr (std::is_polymorphic_v<type> && !std::is_final_v<type>) {
            TAKT_DETAIL_MISTAKE(statically_bound_service_must_be_final, type,
                                "mark the implementation final, or compilers keep the indirect call");
        }
        return static_cast<type*>(nullptr);
    }
}

template <class Interface, class Runtime, bool Optional>
using bound_type = std::remove_pointer_t<decltype(bound_pointer<Interface, Runtime, Optional>())>;

// Across a boundary where one side knows only the implementation and the other only the interface, a thrown pointer is
// the one conversion to a base class that the language offers, with or without RTTI. It is used when a system is added.
template <class Interface>
void* catch_interface([[maybe_unused]] void (*thrower)(void*), [[maybe_unused]] void* object) {
#if TAKT_DETAIL_EXCEPTIONS
    try {
        thrower(object);
    } catch (Interface* found) { // NOLINT(misc-throw-by-value-catch-by-reference)
        return const_cast<std::remove_const_t<Interface>*>(found);
    } catch (...) {
        return nullptr;
    }
#endif
    return nullptr;
}

/// One of an app's services.
struct service_entry {
    void* object;
    const char* signature;
    void (*thrower)(void* object);
    bool is_const;
};

template <class Implementation>
service_entry entry_for(Implementation& service) noexcept {
    using plain = std::remove_const_t<Implementation>;
    return {const_cast<plain*>(__builtin_addressof(service)), signature_of<plain>(),
            []([[maybe_unused]] void* object) {
#if TAKT_DETAIL_EXCEPTIONS
                throw static_cast<Implementation*>(object); // NOLINT(misc-throw-by-value-catch-by-reference)
#endif
            },
            std::is_const_v<Implementation>};
}

/// The implementation, as a `Target`.
template <class Target, class Interface, class Runtime, bool Optional>
Target* bind_service(binder& bind) {
    constexpr bool writes = !std::is_const_v<Interface>;
    if constexpr (std::is_void_v<Runtime>) {
        return static_cast<Target*>(bind.use_service(
            {signature_of<std::remove_const_t<Interface>>(), &catch_interface<Interface>, writes, Optional}));
    } else {
        using found = decltype(resolve_service<Interface, Optional>(Runtime{}));
        if constexpr (std::is_same_v<typename found::type, no_service>)
            return nullptr;
        else
            return static_cast<typename found::type*>(bind.use_service(found::index, writes));
    }
}

} // namespace takt::detail
