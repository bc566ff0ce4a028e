// Rebuilds a spatial tree: numbers the matches, sorts them, and packs them into leaves and those into nodes.
#include "curve_sort.hpp"

#include <takt/base/precondition.hpp>

namespace takt::detail::spatial {
namespace {

template <class T>
void grow_to(std::vector<T>& room, std::size_t size) {
    if (room.size() < size) room.resize(size);
}

template <std::size_t D>
void lay_out_levels(tree& into) {
    std::size_t bound_end = 0;
    std::uint32_t node_end = 0, count = into.held;
    for (into.top = 0;; ++into.top) {
        count = (count + fan_out - 1) / fan_out;
        into.levels[into.top] = {bound_end, node_end, count};
        bound_end += count * (into.top == 0 && into.kind == shape::point ? node<D, true>::rows : node<D, false>::rows);
        node_end += count;
        if (count == 1) break;
    }
    grow_to(into.bounds, bound_end);
    into.ranks.resize(node_end + 1);
    into.ranks.back().of[0] = no_rank;
}

template <std::size_t D, shape Kind>
void fill_leaf(tree& into, std::uint32_t number) noexcept {
    constexpr std::size_t rows = node < D, Kind == shape::point > ::rows;
    row<float>* const sides = into.bounds.data() + number * rows;
    std::uint32_t* const ranks = into.ranks[number].of;
    const sort_entry* const entries = into.order.data() + std::size_t{number} * fan_out;
    const std::uint32_t count = std::min(fan_out, into.held - number * fan_out);
    for (std::uint32_t child = 0; child != count; ++child) {
        spatial_box<D> box;
        ranks[child] = entries[child].rank;
        box_around(Kind, place_at<D>(into, Kind, entries[child].rank), box);
        for (std::size_t side = 0; side != rows; ++side)
            sides[side].of[child] = side < D ? box.low[side] : box.high[side - D];
    }
    for (std::uint32_t child = count; child != fan_out; ++child) {
        ranks[child] = no_rank;
        for (std::size_t side = 0; side != rows; ++side) sides[side].of[child] = missing;
    }
}

/// Fills a node from its children, which are of the type `Child`.
template <std::size_t D, class Child>
void fill_node(tree& into, std::uint32_t height, std::uint32_t number) noexcept {
    row<float>* const sides = into.bounds.data() + into.levels[height].first_bound + number * node<D, false>::rows;
    std::uint32_t* const ranks = into.ranks[into.levels[height].first_node + number].of;
    for (std::uint32_t child = 0, below = number * fan_out; child != fan_out; ++child, ++below) {
        ranks[child] = no_rank;
        if (below >= into.levels[height - 1].count) {
            for (std::size_t side = 0; side != 2 * D; ++side) sides[side].of[child] = missing;
            continue;
        }
        const Child inner(into, height - 1, below);
        for (std::size_t axis = 0; axis != D; ++axis) {
            sides[axis].of[child] = first_lane(pick_of_sixteen(inner.lows(axis), infinite, pick_least));
            sides[D + axis].of[child] = first_lane(pick_of_sixteen(inner.highs(axis), -infinite, pick_greatest));
        }
        std::uint32_t lowest = no_rank;
        for (const std::uint32_t rank : std::span(ranks_of(into, height - 1, below), fan_out))
            lowest = std::min(lowest, rank);
        ranks[child] = lowest;
    }
}

template <std::size_t D, shape Kind>
void build_as(tree& into, world_threads threads, const spatial_hints<D>& hints) {
    into.held = curve_sort<D, Kind>(into, threads, hints.cell_size).run(hints.bounds);
    if (into.held == 0) return;
    lay_out_levels<D>(into);
    if (into.top == 0) return fill_leaf<D, Kind>(into, 0);

    // Each slice takes whole parents of leaves, and fills a parent while its leaves are in the cache.
    const auto parent_at = [](std::size_t thing) {
        constexpr std::size_t things = std::size_t{fan_out} * fan_out;
        return static_cast<std::uint32_t>((thing + things - 1) / things);
    };
    slicing(into.held).run(threads, [&](std::size_t, std::size_t begin, std::size_t end) {
        for (std::uint32_t parent = parent_at(begin); parent != parent_at(end); ++parent) {
            const std::uint32_t leaf_end = std::min((parent + 1) * fan_out, into.levels[0].count);
            for (std::uint32_t leaf = parent * fan_out; leaf != leaf_end; ++leaf) fill_leaf<D, Kind>(into, leaf);
            fill_node<D, node<D, Kind == shape::point>>(into, 1, parent);
        }
    });
    for (std::uint32_t height = 2; height <= into.top; ++height)
        for (std::uint32_t number = 0; number != into.levels[height].count; ++number)
            fill_node<D, node<D, false>>(into, height, number);
}

} // namespace

void begin_rebuild(tree& into, const selection& matches, shape kind, std::size_t dimensions) {
    into.ranks.clear();
    grow_to(into.next_rank, matches.world->page_end);
    const tables found(matches);
    std::size_t count = 0;
    for (std::uint32_t page = found.next_page(0); page != no_page; page = found.next_page(page + 1)) {
        into.next_rank[page] = static_cast<std::uint32_t>(count);
        count += static_cast<std::size_t>(std::popcount(found.match(page)));
    }
    require(count < no_rank, "a spatial_index holds at most 2,130,706,431 entities");
    into.kind = kind;
    into.rank_end = static_cast<std::uint32_t>(count);
    grow_to(into.places, count * floats_in(kind, dimensions));
    grow_to(into.order, count);
    grow_to(into.spare, count);
}

template <std::size_t D>
void builder<D>::build(tree& into, executor* pool, const spatial_hints<D>& hints) {
    switch (into.kind) {
    case shape::point: return build_as<D, shape::point>(into, {pool}, hints);
    case shape::box: return build_as<D, shape::box>(into, {pool}, hints);
    case shape::sphere: return build_as<D, shape::sphere>(into, {pool}, hints);
    }
}

template struct builder<2>;
template struct builder<3>;

} // namespace takt::detail::spatial
