// Rebuilds a spatial tree: numbers the matches, sorts them, and packs them into leaves and those into nodes.
#include "curve_sort.hpp"

#include <takt/base/detail/prefetch.hpp>
#include <takt/base/precondition.hpp>

namespace takt::detail::spatial {
namespace {

template <class T>
void grow_to(std::vector<T>& room, std::size_t size) {
    if (room.size() < size) room.resize(size);
}

constexpr std::uint32_t look_ahead = 4 * fan_out;
constexpr std::uint32_t most_in_twig = fan_out * fan_out, fewest_in_twig = most_in_twig / 2;

/// Ends each twig where the curve leaves the largest cell that it can. Their boxes then overlap far less than those of
/// equal stretches would.
void cut_twigs(tree& into) {
    const sort_entry* const order = into.order.data();
    into.twigs.push_back({0, 0});
    while (into.twigs.back().first_thing != into.held) {
        const twig next = into.twigs.back();
        std::uint32_t end = std::min(next.first_thing + most_in_twig, into.held);
        if (end != into.held) {
            // The keys do not ascend across a crowded cell, but any end in this range is valid.
            std::uint32_t before = next.first_thing + fewest_in_twig - 1;
            const std::uint32_t key = order[before].key, top_bit = std::bit_floor(key ^ order[end].key);
            while (top_bit != 0 && end - before > 1) {
                const std::uint32_t middle = before + (end - before) / 2;
                ((order[middle].key ^ key) < top_bit ? before : end) = middle;
            }
        }
        into.twigs.push_back({end, next.first_leaf + (end - next.first_thing + fan_out - 1) / fan_out});
    }
}

template <std::size_t D, class Leaf>
void lay_out_levels(tree& into) noexcept {
    const std::uint32_t leaves = into.twigs.back().first_leaf;
    into.levels[0] = {0, 0, leaves};
    into.levels[1] = {leaves * Leaf::rows, leaves, static_cast<std::uint32_t>(into.twigs.size() - 1)};
    for (into.top = 1; into.levels[into.top].count != 1; ++into.top) {
        const level& below = into.levels[into.top];
        into.levels[into.top + 1] = {below.first_bound + below.count * node<D, false>::rows,
                                     below.first_node + below.count, (below.count + fan_out - 1) / fan_out};
    }
    into.ranks.back().of[0] = no_rank;
}

template <std::size_t D, shape Kind>
void fill_leaf(tree& into, std::uint32_t number, const sort_entry* entries, std::uint32_t count) noexcept {
    constexpr std::size_t rows = node < D, Kind == shape::point > ::rows;
    row<float>* const sides = into.bounds.data() + number * rows;
    std::uint32_t* const ranks = into.ranks[number].of;
    for (std::size_t side = 0; side != rows; ++side) prefetch_for_writing(sides + side, 8 * rows * sizeof *sides);
    prefetch_for_writing(ranks, 8 * sizeof *sides);
    for (std::uint32_t child = 0; child != count; ++child) {
        // Many of the places are in another core's cache.
        prefetch(into.places.data(), entries[child + look_ahead].rank * floats_in(Kind, D) * sizeof(float));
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

/// Fills a node from its children, which are of the type `Child` and come before number `end` of their level.
template <std::size_t D, class Child>
void fill_node(tree& into, std::uint32_t height, std::uint32_t number, std::uint32_t end) noexcept {
    row<float>* const sides = into.bounds.data() + into.levels[height].first_bound + number * node<D, false>::rows;
    std::uint32_t* const ranks = into.ranks[into.levels[height].first_node + number].of;
    for (std::uint32_t child = 0, below = first_child(into, height, number); child != fan_out; ++child, ++below) {
        ranks[child] = no_rank;
        if (below >= end) {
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
    using leaf = node<D, Kind == shape::point>;
    into.held = curve_sort<D, Kind>(into, threads, hints.cell_size).run(hints.bounds);
    if (into.held == 0) return;
    cut_twigs(into);
    lay_out_levels<D, leaf>(into);

    const slicing cut(into.held);
    cut.run(threads, [&](std::size_t slice, std::size_t, std::size_t) {
        const auto first_twig = [&](std::size_t of) {
            return static_cast<std::uint32_t>(into.levels[1].count * of / cut.count());
        };
        for (std::uint32_t number = first_twig(slice), last = first_twig(slice + 1); number != last; ++number) {
            const twig end = into.twigs[number + 1];
            for (twig at = into.twigs[number]; at.first_leaf != end.first_leaf;
                 ++at.first_leaf, at.first_thing += fan_out)
                fill_leaf<D, Kind>(into, at.first_leaf, into.order.data() + at.first_thing,
                                   std::min(fan_out, end.first_thing - at.first_thing));
            fill_node<D, leaf>(into, 1, number, end.first_leaf);
        }
    });
    for (std::uint32_t height = 2; height <= into.top; ++height)
        for (std::uint32_t number = 0; number != into.levels[height].count; ++number)
            fill_node<D, node<D, false>>(into, height, number, into.levels[height - 1].count);
}

/// For the largest tree that `count` things can make, so that moving them never allocates.
void make_room(tree& into, std::size_t count, std::size_t dimensions) {
    const std::size_t twigs = count / fewest_in_twig + 1, leaves = count / fan_out + twigs;
    const std::size_t nodes = twigs + twigs / (fan_out - 1) + most_levels;
    grow_to(into.places, count * floats_in(into.kind, dimensions));
    grow_to(into.order, count + look_ahead);
    grow_to(into.spare, count);
    grow_to(into.bounds, (leaves * (into.kind == shape::point ? 1 : 2) + nodes * 2) * dimensions);
    grow_to(into.ranks, leaves + nodes + 1);
    into.twigs.reserve(std::bit_ceil(twigs + 1));
}

} // namespace

void begin_rebuild(tree& into, const selection& matches, shape kind, std::size_t dimensions) {
    into.twigs.clear();
    grow_to(into.next_rank, matches.world->page_end);
    const tables found(matches);
    std::size_t count = 0;
    for (std::uint32_t page = found.next_page(0); page != no_page; page = found.next_page(page + 1)) {
        into.next_rank[page] = static_cast<std::uint32_t>(count);
        count += static_cast<std::size_t>(std::popcount(found.match(page)));
    }
    require(count <= 1'000'000'000, "a spatial_index holds at most 1,000,000,000 entities");
    into.kind = kind;
    into.rank_end = static_cast<std::uint32_t>(count);
    make_room(into, count, dimensions);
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
