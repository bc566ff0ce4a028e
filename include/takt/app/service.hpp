#pragma once

#include <takt/app/detail/runtime.hpp>

#include <type_traits>
#include <utility>

namespace takt {

/// System parameter: the app's one service that is an `Interface` or derives from it. A non-const one counts as a write
/// when scheduling. In a system whose `update` is a template on `Runtime`, `service<Interface, Runtime>` points to the
/// implementation itself, so that calls are direct.
template <class Interface, class Runtime = void>
class service {
public:
    using type = detail::bound_type<Interface, Runtime, false>;

    explicit service(type& implementation) noexcept : object_(__builtin_addressof(implementation)) {}
    /// \cond
    explicit service(type* implementation) noexcept : object_(implementation) {}
    /// \endcond

    type* operator->() const noexcept { return object_; }
    type& operator*() const noexcept { return *object_; }

    /// Calls `use(service)`. With a concept on its parameter, an IDE completes the service's members in a template too.
    template <class F>
    decltype(auto) with(F&& use) const {
        return std::forward<F>(use)(*object_);
    }

private:
    type* object_;
};

/// System parameter: a `service` that the app may lack. Bound with `Runtime`, an absent one leaves no code.
template <class Interface, class Runtime = void>
class optional_service {
public:
    using type = detail::bound_type<Interface, Runtime, true>;

    /// \cond
    explicit optional_service(type* implementation) noexcept : object_(implementation) {}
    /// \endcond

    constexpr explicit operator bool() const noexcept {
        if constexpr (std::is_void_v<Runtime>) return object_ != nullptr;
        return !std::is_same_v<type, detail::no_service>;
    }

    /// Calls `use(service)` if the app has one.
    template <class F>
    void with([[maybe_unused]] F&& use) const {
        if constexpr (!std::is_same_v<type, detail::no_service>)
            if (*this) std::forward<F>(use)(*object_);
    }

private:
    type* object_;
};

/// Has the app build a service in place, for one that cannot be moved: `takt::app app{options, build<audio>(48000)}`.
/// As with `emplace`, the constructor gets an argument that is passed by name as a reference to that very object.
template <class Service, class... Args>
[[nodiscard]] auto build(Args&&... args);

/// \cond
namespace detail {

/// A reference to what was passed by name, or the temporary itself.
template <class Argument>
struct kept_argument {
    Argument value;
};

template <class Service, class Make>
struct service_recipe {
    using built_service = Service;
    Make make;
};

template <class Handle, class Interface, class Runtime, bool Optional>
struct service_parameter {
    static constexpr unsigned use = std::is_const_v<Interface> ? only_reads : changes_something;

    explicit service_parameter(binder& bind)
        : object(bind_service<typename Handle::type, Interface, Runtime, Optional>(bind)) {}
    [[nodiscard]] Handle get() const noexcept { return Handle(object); }

    typename Handle::type* object;
};

template <class Interface, class Bound, class Runtime>
struct parameter<service<Interface, Bound>, Runtime>
    : service_parameter<service<Interface, Bound>, Interface, Runtime, false> {
    using service_parameter<service<Interface, Bound>, Interface, Runtime, false>::service_parameter;
};

template <class Interface, class Bound, class Runtime>
struct parameter<optional_service<Interface, Bound>, Runtime>
    : service_parameter<optional_service<Interface, Bound>, Interface, Runtime, true> {
    using service_parameter<optional_service<Interface, Bound>, Interface, Runtime, true>::service_parameter;
};

} // namespace detail

template <class Service, class... Args>
auto build(Args&&... args) {
    auto make = [... kept = detail::kept_argument<Args>{std::forward<Args>(args)}]() mutable {
        return Service(static_cast<Args&&>(kept.value)...);
    };
    return detail::service_recipe<Service, decltype(make)>{std::move(make)};
}
/// \endcond

} // namespace takt
