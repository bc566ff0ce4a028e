#pragma once

#include <takt/ecs/entity.hpp>

#include <array>
#include <cstddef>
#include <limits>
#include <optional>

// What goes into a `spatial_index`, and what comes out. A point is a `std::array<float, Dimensions>`.
namespace takt {

/// A box along the axes, with its faces. Its sides may reach to infinity.
template <std::size_t Dimensions>
struct spatial_box {
    std::array<float, Dimensions> low{};
    std::array<float, Dimensions> high{};
};

/// A solid sphere, or in 2D a disc.
template <std::size_t Dimensions>
struct spatial_sphere {
    std::array<float, Dimensions> centre{};
    float radius = 0;
};

template <std::size_t Dimensions>
struct spatial_ray {
    std::array<float, Dimensions> origin{};
    std::array<float, Dimensions> direction{}; ///< Of any length but zero.
    float range = std::numeric_limits<float>::infinity();
    /// Makes the ray thick: points and spheres count as this much larger, and boxes as this much larger on each side.
    float radius = 0;
};

/// What a search found, and how far away. False if it found nothing.
struct spatial_hit {
    takt::entity entity;
    float distance = 0;

    constexpr explicit operator bool() const noexcept { return static_cast<bool>(entity); }
    friend constexpr bool operator==(const spatial_hit&, const spatial_hit&) = default;
};

/// What a game may know of its world. Hints change the time that rebuilds and searches take, and never a result.
template <std::size_t Dimensions>
struct spatial_hints {
    /// Where nearly everything is. It saves the rebuild measuring that, and what lies outside is still found.
    std::optional<spatial_box<Dimensions>> bounds{};
    /// Things closer together than this need not be sorted apart. About the usual radius of a search, or less.
    float cell_size = 0;
};

} // namespace takt
