#pragma once

// A model of the index that looks at everything. Places lie on a lattice of halves, so its arithmetic is exact, and
// ties and touches are common.

#include <takt/spatial/spatial_index.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace brute_force {

/// A box with rounded edges, which covers points, boxes and spheres.
template <std::size_t D>
struct body {
    std::array<float, D> low{}, high{};
    float radius = 0;
};

template <std::size_t D>
double squared_gap(const body<D>& a, const body<D>& b) {
    double sum = 0;
    for (std::size_t axis = 0; axis != D; ++axis) {
        const double gap = std::max({0.0, double{a.low[axis]} - b.high[axis], double{b.low[axis]} - a.high[axis]});
        sum += gap * gap;
    }
    return sum;
}

template <std::size_t D>
double distance(const body<D>& a, const body<D>& b) {
    return std::max(0.0, std::sqrt(squared_gap(a, b)) - a.radius - b.radius);
}

/// How far along the ray a box is met, or a ball. Negative for a miss.
template <std::size_t D>
double along(const takt::spatial_ray<D>& ray, const body<D>& thing, bool is_box) {
    double squared_length = 0, half_b = 0, c = 0, enter = 0, leave = INFINITY;
    for (std::size_t axis = 0; axis != D; ++axis) {
        const double step = ray.direction[axis], low = double{thing.low[axis]} - ray.origin[axis];
        const double first = low - ray.radius, last = double{thing.high[axis]} - ray.origin[axis] + ray.radius;
        squared_length += step * step;
        half_b += step * low;
        c += low * low;
        if (step == 0 && (first > 0 || last < 0)) leave = -1;
        if (step == 0) continue;
        enter = std::max(enter, std::min(first / step, last / step));
        leave = std::min(leave, std::max(first / step, last / step));
    }
    if (is_box) return enter <= leave ? enter * std::sqrt(squared_length) : -1;
    c -= std::pow(double{thing.radius} + ray.radius, 2);
    const double discriminant = half_b * half_b - squared_length * c;
    if (c <= 0) return 0;
    return half_b < 0 || discriminant < 0 ? -1 : (half_b - std::sqrt(discriminant)) / std::sqrt(squared_length);
}

template <std::size_t D>
struct model {
    struct entry {
        takt::entity owner;
        body<D> place;
    };
    std::vector<entry> all; ///< In index order.

    [[nodiscard]] std::vector<takt::entity> within(const body<D>& from, double reach) const {
        std::vector<takt::entity> found;
        for (const entry& each : all)
            if (distance(from, each.place) <= reach) found.push_back(each.owner);
        return found;
    }

    /// By `measure`, then by index. A negative measure leaves a thing out.
    template <class Measure>
    [[nodiscard]] std::vector<std::pair<double, takt::entity>> closest(std::size_t most, const Measure& measure) const {
        std::vector<std::pair<double, takt::entity>> found;
        for (const entry& each : all)
            if (const double away = measure(each); away >= 0) found.emplace_back(away, each.owner);
        const auto end = found.begin() + static_cast<std::ptrdiff_t>(std::min(most, found.size()));
        std::partial_sort(found.begin(), end, found.end());
        return {found.begin(), end};
    }
};

} // namespace brute_force
