// Puts the things of a spatial tree in order along a Hilbert curve, so that neighbours share a leaf.
// It is the first half of a rebuild.
#pragma once

#include "hilbert.hpp"
#include "layout.hpp"

#include <takt/jobs/detail/radix_sort.hpp>
#include <takt/jobs/executor.hpp>

#include <algorithm>

namespace takt::detail::spatial {

/// A world's pool, or the caller if it has none.
struct world_threads {
    executor* pool;

    void parallel_for(std::size_t count, function_ref<void(std::size_t)> body) const {
        if (pool != nullptr) return pool->parallel_for(count, body);
        for (std::size_t index = 0; index != count; ++index) body(index);
    }
};

/// A grid is laid over the centres, and they are sorted by cell. A crowded cell, as in a cluster or beside a far
/// outlier, gets a grid of its own. Each such grid is many times finer than the last, so the range of a float bounds
/// their depth, and the sort is linear.
template <unsigned D, shape Kind>
class curve_sort {
public:
    curve_sort(tree& of, world_threads threads, float cell_size) noexcept
        : tree_(&of), threads_(threads), cell_size_(cell_size) {}

    /// Fills the tree's `order`, and returns how many things it holds. Those left out come last.
    [[nodiscard]] std::uint32_t run(const std::optional<spatial_box<D>>& bounds) const {
        const std::size_t count = tree_->rank_end;
        sort_entry* const all = tree_->order.data();
        const auto rank_at = [](std::size_t at) { return static_cast<std::uint32_t>(at); };
        const bool usable = bounds && side_of(*bounds) > 0 && std::isfinite(side_of(*bounds));
        const std::uint32_t left_out = sort_by_cell(all, count, usable ? *bounds : measure(count, rank_at), rank_at);
        const auto held = static_cast<std::size_t>(
            std::partition_point(all, all + count, [&](sort_entry entry) { return entry.key != left_out; }) - all);
        refine(all, held);
        return static_cast<std::uint32_t>(held);
    }

private:
    using curve = hilbert_curve<D>;
    using point = std::array<float, D>;
    static constexpr unsigned few_steps = 24 / (D * curve::step_bits), many_steps = 32 / (D * curve::step_bits);

    TAKT_DETAIL_INLINE static bool centre_of(const float* places, std::uint32_t rank, point& centre) noexcept {
        const float* place = places + rank * floats_in(Kind, D);
        spatial_box<D> box;
        const bool held = box_around(Kind, place, box);
        for (unsigned axis = 0; axis != D; ++axis)
            centre[axis] = Kind == shape::box ? box.low[axis] / 2 + box.high[axis] / 2 : place[axis];
        return held;
    }

    /// The longest side. Negative for a box that is empty or has a NaN.
    static double side_of(const spatial_box<D>& box) noexcept {
        double side = 0;
        for (unsigned axis = 0; axis != D; ++axis) {
            const double length = double{box.high[axis]} - double{box.low[axis]};
            if (!(length >= 0)) return -1;
            side = std::max(side, length);
        }
        return side;
    }

    TAKT_DETAIL_INLINE static void extend(spatial_box<D>& box, const point& low, const point& high) noexcept {
        for (unsigned axis = 0; axis != D; ++axis) {
            box.low[axis] = least(box.low[axis], low[axis]);
            box.high[axis] = greatest(box.high[axis], high[axis]);
        }
    }

    template <class RankAt>
    TAKT_DETAIL_NOINLINE spatial_box<D> measure(std::size_t count, const RankAt& rank_at) const {
        spatial_box<D> whole, parts[slicing::most];
        whole.low.fill(infinite);
        whole.high.fill(-infinite);
        const slicing cut(count);
        cut.run(threads_, [&](std::size_t slice, std::size_t begin, std::size_t end) {
            spatial_box<D> part = whole;
            for (point centre; begin != end; ++begin)
                if (centre_of(tree_->places.data(), rank_at(begin), centre)) extend(part, centre, centre);
            parts[slice] = part;
        });
        for (std::size_t slice = 0; slice != cut.count(); ++slice) extend(whole, parts[slice].low, parts[slice].high);
        return whole;
    }

    /// Returns the key of the things that are left out, which is above all others.
    template <class RankAt>
    TAKT_DETAIL_NOINLINE std::uint32_t sort_by_cell(sort_entry* entries, std::size_t count, const spatial_box<D>& box,
                                                    const RankAt& rank_at) const {
        // About a hundred cells for each thing leave few of them crowded, even in clusters.
        unsigned bits = std::clamp(static_cast<unsigned>(std::bit_width(count)) + 7, 16U, 30U);
        const double side = side_of(box);
        while (bits > 2 * D && side <= std::ldexp(double{cell_size_}, static_cast<int>(bits / D) - 1)) bits -= D;
        slicing(count).run(threads_, [&](std::size_t, std::size_t begin, std::size_t end) {
            if (bits <= 24)
                write_keys<few_steps>(entries, begin, end, box.low, side, bits, rank_at);
            else
                write_keys<many_steps>(entries, begin, end, box.low, side, bits, rank_at);
        });
        const radix_sort<sort_entry, std::uint32_t> sort(&sort_entry::key);
        sort(threads_, entries, tree_->spare.data() + (entries - tree_->order.data()), count);
        return 1U << bits;
    }

    template <unsigned Steps, class RankAt>
    void write_keys(sort_entry* entries, std::size_t begin, std::size_t end, point corner, double side, unsigned bits,
                    RankAt rank_at) const noexcept {
        constexpr unsigned axis_bits = Steps * curve::step_bits;
        constexpr float last_cell = (1U << axis_bits) - 1;
        const double scale = side > 0 ? (1U << axis_bits) / side : 0;
        const float* const places = tree_->places.data();
        for (; begin != end; ++begin) {
            const std::uint32_t rank = rank_at(begin);
            point centre;
            const bool held = centre_of(places, rank, centre);
            std::array<std::uint32_t, D> cell;
            for (unsigned axis = 0; axis != D; ++axis) {
                const auto along = static_cast<float>((double{centre[axis]} - double{corner[axis]}) * scale);
                const quad inside = least(greatest(quad::of(along), quad::of(0)), quad::of(last_cell));
                cell[axis] = static_cast<std::uint32_t>(static_cast<int>(first_lane(inside)));
            }
            entries[begin] = {held ? curve::template number<Steps>(cell) >> (D * axis_bits - bits) : 1U << bits, rank};
        }
    }

    /// Sorts each crowded cell of a sorted range.
    void refine(sort_entry* entries, std::size_t count) const {
        // No cell may straddle two slices, since sorting it changes its keys.
        const slicing cut(count);
        sort_entry* starts[slicing::most + 1] = {entries};
        for (std::size_t slice = 1; slice <= cut.count(); ++slice)
            starts[slice] =
                slice == cut.count() ? entries + count : end_of_cell(entries + cut.begin(slice), entries + count);
        cut.run(threads_, [&](std::size_t slice, std::size_t, std::size_t) {
            for (sort_entry *at = starts[slice], *const end = starts[slice + 1]; end - at > std::ptrdiff_t{fan_out};) {
                if (at->key != at[fan_out].key) {
                    ++at;
                    continue;
                }
                sort_entry* const crowd = std::exchange(at, end_of_cell(at, end));
                sort_crowd(crowd, static_cast<std::size_t>(at - crowd));
            }
        });
    }

    static sort_entry* end_of_cell(sort_entry* at, sort_entry* end) noexcept {
        return std::partition_point(at, end, [key = at->key](sort_entry entry) { return entry.key == key; });
    }

    void sort_crowd(sort_entry* entries, std::size_t count) const {
        const auto rank_at = [entries](std::size_t at) { return entries[at].rank; };
        const spatial_box<D> box = measure(count, rank_at);
        if (side_of(box) <= double{cell_size_}) return;
        sort_by_cell(entries, count, box, rank_at);
        refine(entries, count);
    }

    tree* tree_;
    world_threads threads_;
    float cell_size_;
};

} // namespace takt::detail::spatial
