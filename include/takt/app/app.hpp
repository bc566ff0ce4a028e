#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/app/cosmetic.hpp>
#include <takt/app/events.hpp>
#include <takt/app/options.hpp>
#include <takt/app/random_source.hpp>
#include <takt/app/resource.hpp>
#include <takt/app/service.hpp>
#include <takt/app/stats.hpp>
#include <takt/app/workers.hpp>

#include <span>
#include <type_traits>
#include <utility>

namespace takt {

/// \cond
namespace detail {

engine* create_engine(const options& settings, std::span<const service_entry> services);
void destroy_engine(engine* app) noexcept;

template <class Argument>
struct service_for {
    using type = Argument;
};
template <class Argument>
    requires requires { typename std::remove_cvref_t<Argument>::built_service; }
struct service_for<Argument> {
    using type = typename std::remove_cvref_t<Argument>::built_service;
};
/// A `std::reference_wrapper`.
template <class Argument>
    requires requires(Argument wrapper) {
        requires std::is_same_v<decltype(wrapper.get()), typename std::remove_cvref_t<Argument>::type&>;
    }
struct service_for<Argument> {
    using type = typename std::remove_cvref_t<Argument>::type&;
};

template <std::size_t Index, class Service>
struct service_slot {
    service_slot() = default;
    template <class Argument>
    service_slot(std::in_place_t, Argument&& argument) : object(std::forward<Argument>(argument)) {}
    template <class Make>
    service_slot(std::in_place_t, service_recipe<Service, Make> recipe) : object(recipe.make()) {}

    Service object = Service();
};

template <class Indices, class... Services>
struct service_set;

template <std::size_t... I, class... Services>
struct service_set<std::index_sequence<I...>, Services...> : service_slot<I, Services>... {
    service_set() = default;
    template <class... Arguments>
    explicit service_set(std::in_place_t, Arguments&&... arguments)
        : service_slot<I, Services>(std::in_place, std::forward<Arguments>(arguments))... {}

    engine* create(const options& settings) {
        const service_entry entries[] = {entry_for(service_slot<I, Services>::object)..., {}};
        return create_engine(settings, {entries, sizeof...(I)});
    }

    template <std::size_t Index, class Service>
    static Service& at(service_slot<Index, Service>& slot) noexcept {
        return slot.object;
    }
};

} // namespace detail
/// \endcond

/// A world, the systems that run on it, and the services that they use. Its other members are those of `app_ref`.
///
///     takt::app app{takt::options{.threads = 4}, takt::stats{}, window};
///     app.on_tick("fall", fall);
///     app.step(120);
///
/// The app owns a service that is passed as a temporary, or made by `build`, and borrows one that is passed by name.
/// A missing or ambiguous service is a compile error. An app cannot be moved.
template <class... Services>
class app : public app_ref {
public:
    /// What a system's `update` gets as its template argument.
    using runtime = detail::runtime<const takt::clock, std::remove_reference_t<Services>...>;

    /// Default-constructs the services.
    explicit app(const options& settings = {}) { attach(*services_.create(settings)); }

    template <class... Arguments>
        requires(sizeof...(Arguments) == sizeof...(Services) && sizeof...(Arguments) != 0)
    explicit app(const options& settings, Arguments&&... services)
        : services_(std::in_place, std::forward<Arguments>(services)...) {
        attach(*services_.create(settings));
    }

    app(const app&) = delete;
    app& operator=(const app&) = delete;
    ~app() { detail::destroy_engine(&internals()); }

    /// The implementation that a system would get for `Interface`.
    template <class Interface>
    [[nodiscard]] auto& service() noexcept {
        constexpr std::size_t index = decltype(detail::resolve_service<Interface, false>(runtime{}))::index;
        if constexpr (index == 0)
            return clock();
        else
            return services_.template at<index - 1>(services_);
    }
    template <class Interface>
    [[nodiscard]] const auto& service() const noexcept {
        return const_cast<app&>(*this).template service<const Interface>();
    }

    template <class System>
    auto on_tick(std::string_view name, System system) {
        return detail::add_system<runtime, phase::tick>(internals(), name, system);
    }

    template <class System>
    auto on_frame(std::string_view name, System system) {
        return detail::add_system<runtime, phase::frame>(internals(), name, system);
    }

    template <class System>
    auto on_start(std::string_view name, System system) {
        return detail::add_system<runtime, phase::start>(internals(), name, system);
    }

    template <class Mode, class System>
    auto on_enter(Mode mode, std::string_view name, System system) {
        return detail::add_change_system<runtime>(internals(), mode, false, name, system);
    }

    template <class Mode, class System>
    auto on_leave(Mode mode, std::string_view name, System system) {
        return detail::add_change_system<runtime>(internals(), mode, true, name, system);
    }

    template <phase When = phase::tick>
    auto add_group(std::string_view name) {
        return detail::add_group<runtime, When>(internals(), name);
    }

    template <class Bundle>
    void install(Bundle bundle, std::string_view group) {
        detail::install_in_group(internals(), group, [&] { detail::install_bundle(*this, bundle); });
    }

    template <class Bundle>
    void install(Bundle bundle) {
        detail::install_bundle(*this, bundle);
    }

private:
    detail::service_set<std::index_sequence_for<Services...>, Services...> services_;
};

/// \cond
template <class... Arguments>
app(const options&, Arguments&&...) -> app<typename detail::service_for<Arguments>::type...>;
/// \endcond

} // namespace takt
