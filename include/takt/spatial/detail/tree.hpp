// The data of a spatial index, and the plain code that builds and searches it. `spatial_index` is its typed layer.
// It knows a thing by its *rank*: its number among the query's matches, in index order.
#pragma once

#include <takt/base/function_ref.hpp>
#include <takt/ecs/detail/terms.hpp>
#include <takt/spatial/shapes.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace takt::detail::spatial {

enum class shape : std::uint8_t { point, box, sphere };

/// The floats of one place: a point; a low and a high corner; a centre and a radius.
constexpr std::size_t floats_in(shape kind, std::size_t dimensions) noexcept {
    return kind == shape::point ? dimensions : kind == shape::box ? 2 * dimensions : dimensions + 1;
}

inline constexpr std::uint32_t fan_out = 16;
inline constexpr std::size_t most_levels = 9;

/// One value for each child of a node, in one cache line.
template <class T>
struct alignas(64) row {
    T of[fan_out];
};

struct sort_entry {
    std::uint32_t key;
    std::uint32_t rank;
};

/// Where the nodes of one level start.
struct level {
    std::size_t first_bound = 0;
    std::uint32_t first_node = 0;
    std::uint32_t count = 0;
};

/// A parent of leaves: where its things start in the sorted order, and its first leaf.
struct twig {
    std::uint32_t first_thing;
    std::uint32_t first_leaf;
};

/// A tree of boxes, level by level. The children of node `n` start at number `n * fan_out` of the level below, except
/// those of a twig.
struct tree {
    /// Also after a move, or a rebuild that threw.
    [[nodiscard]] bool empty() const noexcept { return twigs.empty(); }

    std::vector<float> places; ///< By rank.
    /// For each node a row of low sides for each axis, then of high sides. A leaf of points has only the first.
    /// A missing child is NaN, which fails every comparison.
    std::vector<row<float>> bounds;
    /// For each node the lowest rank in each child. The last row pads lists of results.
    std::vector<row<std::uint32_t>> ranks;
    std::vector<twig> twigs;   ///< One for each node of level 1, and one that marks their end.
    level levels[most_levels]; ///< The leaves first.
    std::uint32_t top = 0;     ///< The level of the root, which is never a leaf.
    std::uint32_t held = 0;
    std::uint32_t rank_end = 0;
    shape kind = shape::point;

    std::vector<std::uint32_t> next_rank; ///< While the places are gathered: for each page of entities.
    std::vector<sort_entry> order, spare;
};

/// Empties the tree, and makes room for the places of a query's matches.
void begin_rebuild(tree& into, const selection& matches, shape kind, std::size_t dimensions);

struct rank_sink {
    /// Gets the ranks that a search found, ascending, in one or more calls.
    function_ref<void(std::span<const std::uint32_t>)> take;
    /// The array that `take` will read by rank, to be fetched meanwhile.
    const void* items;
    std::size_t item_size;
};

/// Null accepts every rank.
using rank_filter = const function_ref<bool(std::uint32_t)>*;

template <std::size_t D>
struct builder {
    static void build(tree& into, executor* pool, const spatial_hints<D>& hints);
};

template <std::size_t D>
struct region_search {
    static void within(const tree& in, const std::array<float, D>& centre, float radius, const rank_sink& sink);
    static void in_box(const tree& in, const spatial_box<D>& box, const rank_sink& sink);
    /// The later ranks that are within `distance` of this one.
    static void partners(const tree& in, std::uint32_t rank, float distance, const rank_sink& sink);
};

/// These fill the front of `hits`, nearest first, and return how many. The index of each entity stands for a rank.
template <std::size_t D>
struct closest_search {
    static std::size_t to_point(const tree& in, const std::array<float, D>& at, float range, rank_filter filter,
                                std::span<spatial_hit> hits);
    static std::size_t along_ray(const tree& in, const spatial_ray<D>& ray, rank_filter filter,
                                 std::span<spatial_hit> hits);
};

} // namespace takt::detail::spatial
