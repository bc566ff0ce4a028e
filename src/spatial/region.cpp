// Finds all that a spatial tree has in a region: near a point, in a box, or near one of its own things.
#include "distance.hpp"
#include "rank_order.hpp"

#include <takt/base/detail/prefetch.hpp>

namespace takt::detail::spatial {
namespace {

// A region gives a bit for each of four children that touch it: exactly for things, and perhaps too many for nodes.

template <std::size_t D>
class box_region {
public:
    explicit box_region(const spatial_box<D>& box) noexcept {
        for (std::size_t axis = 0; axis != D; ++axis) {
            low_[axis] = quad::of(box.low[axis]);
            high_[axis] = quad::of(box.high[axis]);
        }
    }

    template <bool Things, class Node>
    TAKT_DETAIL_INLINE unsigned touches(const Node& at, unsigned child) const noexcept {
        quad lows[2 * D], highs[2 * D];
        unrolled<D>([&](unsigned axis) TAKT_DETAIL_INLINE_LAMBDA {
            lows[axis] = at.low(axis, child), highs[axis] = high_[axis];
            lows[D + axis] = low_[axis], highs[D + axis] = at.high(axis, child);
        });
        return all_at_most(lows, highs);
    }

private:
    quad low_[D], high_[D];
};

/// All within a distance of a point or a box. Nodes get the quicker test against the box around that.
template <std::size_t D, bool FromPoint>
class near_region {
public:
    near_region(const spatial_box<D>& from, float distance) noexcept
        : around_(grown(from, distance)), distance_(from), limit_(quad::of(squared_range(distance))) {}

    template <bool Things, class Node>
    TAKT_DETAIL_INLINE unsigned touches(const Node& at, unsigned child) const noexcept {
        if constexpr (Things)
            return at_most(distance_(at, child), limit_);
        else
            return around_.template touches<false>(at, child);
    }

private:
    static spatial_box<D> grown(spatial_box<D> box, float distance) noexcept {
        // Wide enough for every gap whose square rounds or underflows to within the limit.
        const float reach = distance * (1 + 0x1p-20F) + 0x1p-62F;
        for (std::size_t axis = 0; axis != D; ++axis) {
            box.low[axis] = least(largest, box.low[axis]) - reach;
            box.high[axis] = greatest(-largest, box.high[axis]) + reach;
        }
        return box;
    }

    box_region<D> around_;
    squared_distance<D, FromPoint> distance_;
    quad limit_;
};

/// For each four bits: the positions of those that are set, and how many they are.
struct set_bits {
    alignas(16) std::uint32_t positions[16][4] = {};
    std::uint8_t count[16] = {};

    constexpr set_bits() noexcept {
        for (unsigned bits = 0; bits != 16; ++bits)
            for (unsigned bit = 0; bit != 4; ++bit)
                if (((bits >> bit) & 1) != 0) positions[bits][count[bits]++] = bit;
    }
};
constexpr set_bits set_bits_of;

/// Lists the children that touch the region, without a branch. It may write `fan_out` numbers.
template <bool Things, class Node, class Region>
TAKT_DETAIL_INLINE std::uint32_t* list_children(const Node& at, std::uint32_t number, const Region& region,
                                                std::uint32_t* to) noexcept {
    rank_quad first = rank_quad::of(number * fan_out);
    unrolled<fan_out / 4>([&](unsigned part) TAKT_DETAIL_INLINE_LAMBDA {
        const unsigned bits = region.template touches<Things>(at, 4 * part);
        (first + rank_quad::load(set_bits_of.positions[bits])).store(to);
        to += set_bits_of.count[bits];
        first = first + rank_quad::of(4);
    });
    return to;
}

/// The ranks of all leaves in one array. A *slot* is a position in it.
const std::uint32_t* rank_by_slot(const tree& in) noexcept {
    return reinterpret_cast<const std::uint32_t*>(in.ranks.data());
}

template <std::size_t D, class Region>
TAKT_DETAIL_INLINE std::uint32_t* list_slots(const tree& in, std::uint32_t leaf, const Region& region,
                                             std::uint32_t* to) noexcept {
    return in.kind == shape::point ? list_children<true>(node<D, true>(in, 0, leaf), leaf, region, to)
                                   : list_children<true>(node<D, false>(in, 0, leaf), leaf, region, to);
}

template <std::size_t D, class Region>
void mark_all(const tree& in, const Region& region, std::uint32_t height, std::uint32_t number, rank_window& found) {
    std::uint32_t list[fan_out];
    if (height == 0) {
        for (const std::uint32_t slot : std::span(list, list_slots<D>(in, number, region, list)))
            found.add(rank_by_slot(in)[slot]);
        return;
    }
    const node<D, false> at(in, height, number);
    for (const std::uint32_t child : std::span(list, list_children<false>(at, number, region, list)))
        mark_all<D>(in, region, height - 1, child, found);
}

template <std::size_t D, class Region>
TAKT_DETAIL_NOINLINE void send_many(const tree& in, Region region, rank_sink sink) {
    for (std::uint32_t first = 0; first != no_rank;) {
        rank_window found(first, in.rank_end);
        mark_all<D>(in, region, in.top, 0, found);
        found.send(sink);
        first = found.next();
    }
}

/// `slots` has room for the network's capacity, and a block more.
void send_few(const tree& in, std::uint32_t* slots, std::size_t count, rank_sink sink) {
    constexpr std::size_t block = sorting_network::block;
    const rank_quad padding = rank_quad::of(static_cast<std::uint32_t>((in.ranks.size() - 1) * fan_out));
    const auto pad = [&](std::size_t from) {
        unrolled<block / 4>([&](std::size_t i) { padding.store(slots + from + 4 * i); });
    };
    std::uint32_t sorted[sorting_network::capacity];
    pad(count);
    if (count <= block) {
        sorting_network::sort<block>(rank_by_slot(in), slots, sorted);
    } else if (count <= 2 * block) {
        sorting_network::sort<2 * block>(rank_by_slot(in), slots, sorted);
    } else {
        if (count < 3 * block) pad(3 * block);
        sorting_network::sort<4 * block>(rank_by_slot(in), slots, sorted);
    }
    sink({sorted, count});
}

/// Goes down a level at a time, so that cache misses overlap and few branches depend on the data.
template <std::size_t D, class Region>
TAKT_DETAIL_INLINE void send_in_order(const tree& in, const Region& region, rank_sink sink) {
    constexpr std::ptrdiff_t most = sorting_network::capacity;
    std::uint32_t lists[2][most + fan_out];
    // A root with two children is not worth a test.
    std::uint32_t height = in.top != 0 && in.levels[in.top - 1].count == 2 ? in.top - 1 : in.top;
    std::uint32_t *list = lists[0], *next = lists[1], *end = list + in.levels[height].count;
    list[0] = 0, list[1] = 1;
    for (; height != 0; --height, std::swap(list, next)) {
        for (const std::uint32_t number : std::span(list, std::exchange(end, next))) {
            end = list_children<false>(node<D, false>(in, height, number), number, region, end);
            if (end - next > most) [[unlikely]]
                return send_many<D>(in, region, sink);
        }
    }
    for (const std::uint32_t leaf : std::span(list, std::exchange(end, next))) {
        prefetch(in.ranks.data() + leaf);
        end = list_slots<D>(in, leaf, region, end);
        if (end - next > most) [[unlikely]]
            return send_many<D>(in, region, sink);
    }
    if (end != next) send_few(in, next, static_cast<std::size_t>(end - next), sink);
}

/// A sink that passes on the ranks which `accepts`.
template <class Accept>
auto only_those(const Accept& accepts, rank_sink sink) {
    return [accepts, sink](std::span<const std::uint32_t> ranks) {
        std::uint32_t kept[rank_window::longest_batch];
        std::size_t count = 0;
        for (const std::uint32_t rank : ranks) {
            kept[count] = rank;
            count += accepts(rank) ? 1U : 0U;
        }
        sink({kept, count});
    };
}

} // namespace

template <std::size_t D>
void region_search<D>::within(const tree& in, const std::array<float, D>& centre, float radius, rank_sink sink) {
    if (in.ranks.empty() || !(radius >= 0)) return;
    const spatial_box<D> from{centre, centre};
    const auto exact =
        only_those([&](std::uint32_t rank) { return clearance(sphere_at<D>(in, rank), from) <= double{radius}; }, sink);
    send_in_order<D>(in, near_region<D, true>(from, radius), in.kind == shape::sphere ? rank_sink(exact) : sink);
}

template <std::size_t D>
void region_search<D>::in_box(const tree& in, const spatial_box<D>& box, rank_sink sink) {
    if (in.ranks.empty()) return;
    for (std::size_t axis = 0; axis != D; ++axis)
        if (!(box.low[axis] <= box.high[axis])) return;
    const auto exact =
        only_those([&](std::uint32_t rank) { return clearance(sphere_at<D>(in, rank), box) <= 0; }, sink);
    send_in_order<D>(in, box_region<D>(box), in.kind == shape::sphere ? rank_sink(exact) : sink);
}

template <std::size_t D>
void region_search<D>::partners(const tree& in, std::uint32_t rank, float distance, rank_sink sink) {
    spatial_box<D> from;
    if (!(distance >= 0) || !box_around(in.kind, place_at<D>(in, in.kind, rank), from)) return;
    const auto reaches = [&in, rank, distance](std::uint32_t other) {
        if (in.kind != shape::sphere || other <= rank) return other > rank;
        const spatial_sphere<D> own = sphere_at<D>(in, rank);
        return clearance(sphere_at<D>(in, other), {own.centre, own.centre}) <= double{own.radius} + double{distance};
    };
    send_in_order<D>(in, near_region<D, false>(from, distance), only_those(reaches, sink));
}

template struct region_search<2>;
template struct region_search<3>;

} // namespace takt::detail::spatial
