#pragma once

#include <takt/app/detail/world_parameters.hpp>
#include <takt/app/resource.hpp>

namespace takt {

/// Frame system parameter: a `query`, `commands`, `resource`, `field_index` or `entities` of the cosmetic world, which
/// holds particles, camera and UI. Nothing in that world is state, so frame systems may change it.
///
///     void fade(takt::cosmetic<takt::query<spark>> sparks, takt::cosmetic<takt::commands> commands);
template <class Parameter>
class cosmetic : public Parameter {
public:
    /// \cond
    explicit cosmetic(const Parameter& plain) noexcept : Parameter(plain) {}
    /// \endcond
};

/// \cond
namespace detail {

template <class P>
inline constexpr bool has_cosmetic_form = std::is_same_v<P, commands> || std::is_same_v<P, entities>;
template <class... Terms>
inline constexpr bool has_cosmetic_form<query<Terms...>> = true;
template <class T>
inline constexpr bool has_cosmetic_form<resource<T>> = true;
template <auto Field, class Component>
inline constexpr bool has_cosmetic_form<field_index<Field, Component>> = true;

template <class P, class Runtime>
struct parameter<cosmetic<P>, Runtime> : parameter<P, Runtime> {
    static_assert(has_cosmetic_form<P>,
                  "takt::cosmetic takes a query, commands, a resource, a field_index or entities");
    static constexpr unsigned use = frames_only | (parameter<P, Runtime>::use & changes_something);

    explicit parameter(binder& bind) : parameter<P, Runtime>((bind.use_cosmetic(true), bind)) {
        bind.use_cosmetic(false);
    }
    cosmetic<P> get() { return cosmetic<P>(parameter<P, Runtime>::get()); }
};

} // namespace detail
/// \endcond
} // namespace takt

/// \cond
template <class... Terms>
inline constexpr bool std::ranges::enable_borrowed_range<takt::cosmetic<takt::query<Terms...>>> = true;
/// \endcond
