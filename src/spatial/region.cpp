// Finds all that a spatial tree has in a region: near a point, in a box, or near one of its own things.
#include "rank_order.hpp"
#include "regions.hpp"

#include <takt/base/detail/prefetch.hpp>

namespace takt::detail::spatial {
namespace {

/// For each four children of a node, and each choice among them: the numbers of those chosen, and how many they are.
struct choices {
    alignas(16) std::uint32_t numbers[fan_out / 4][16][4] = {};
    std::uint8_t count[16] = {};

    constexpr choices() noexcept {
        for (unsigned bits = 0; bits != 16; ++bits)
            for (unsigned bit = 0; bit != 4; ++bit) {
                if (((bits >> bit) & 1) == 0) continue;
                for (unsigned part = 0; part != fan_out / 4; ++part) numbers[part][bits][count[bits]] = 4 * part + bit;
                ++count[bits];
            }
    }
};
constexpr choices chosen;

/// Lists the children that touch the region, without a branch. It may write `fan_out` numbers.
template <bool Things, class Node, class Region>
TAKT_DETAIL_INLINE std::uint32_t* list_children(const Node& at, std::uint32_t first_number, const Region& region,
                                                std::uint32_t* to) noexcept {
    const rank_quad first = rank_quad::of(first_number);
    unrolled<fan_out / 4>([&](unsigned part) TAKT_DETAIL_INLINE_LAMBDA {
        const unsigned bits = bits_of(region.template touches<Things>(at, 4 * part));
        (first + rank_quad::load(chosen.numbers[part][bits])).store(to);
        to += chosen.count[bits];
    });
    return to;
}

/// A bit for each child of an inner node that may touch the region.
template <std::size_t D, class Region>
TAKT_DETAIL_INLINE std::uint64_t touching(const tree& in, const Region& region, std::uint32_t height,
                                          std::uint32_t number) noexcept {
    const node<D, false> at(in, height, number);
    const auto four = [&](unsigned first)
                          TAKT_DETAIL_INLINE_LAMBDA { return region.template touches<false>(at, first); };
    return bits_of(four(0), four(4), four(8), four(12));
}

TAKT_DETAIL_INLINE std::uint32_t lowest_of(std::uint64_t bits) noexcept {
    return static_cast<std::uint32_t>(std::countr_zero(bits));
}

const std::uint32_t* rank_by_slot(const tree& in) noexcept {
    return reinterpret_cast<const std::uint32_t*>(in.ranks.data());
}

template <std::size_t D, class Region>
TAKT_DETAIL_INLINE std::uint32_t* list_slots(const tree& in, std::uint32_t leaf, const Region& region,
                                             std::uint32_t* to) noexcept {
    return in.kind == shape::point ? list_children<true>(node<D, true>(in, 0, leaf), leaf * fan_out, region, to)
                                   : list_children<true>(node<D, false>(in, 0, leaf), leaf * fan_out, region, to);
}

template <std::size_t D, class Region>
void mark_all(const tree& in, const Region& region, std::uint32_t height, std::uint32_t number, rank_window& found) {
    if (height == 0) {
        std::uint32_t list[fan_out];
        for (const std::uint32_t slot : std::span(list, list_slots<D>(in, number, region, list)))
            found.add(rank_by_slot(in)[slot]);
        return;
    }
    for (std::uint64_t bits = touching<D>(in, region, height, number); bits != 0; bits &= bits - 1)
        mark_all<D>(in, region, height - 1, first_child(in, height, number) + lowest_of(bits), found);
}

template <std::size_t D, class Region>
TAKT_DETAIL_NOINLINE void send_many(const tree& in, Region region, const rank_sink& sink) {
    for (std::uint32_t first = 0; first != no_rank;) {
        rank_window found(first, in.rank_end);
        mark_all<D>(in, region, in.top, 0, found);
        found.send(sink);
        first = found.next();
    }
}

/// `slots` has room for the network's capacity, and a block more.
void send_few(const tree& in, std::uint32_t* slots, std::size_t count, const rank_sink& sink) {
    constexpr std::size_t block = sorting_network::block;
    const rank_quad padding = rank_quad::of(static_cast<std::uint32_t>((in.ranks.size() - 1) * fan_out));
    const auto pad = [&](std::size_t from) {
        unrolled<block / 4>([&](std::size_t i) { padding.store(slots + from + 4 * i); });
    };
    std::uint32_t sorted[sorting_network::capacity];
    pad(count);
    for (const std::uint32_t slot : std::span(slots, count))
        prefetch(sink.items, rank_by_slot(in)[slot] * sink.item_size);
    if (count <= block) {
        sorting_network::sort<block>(rank_by_slot(in), slots, sorted);
    } else if (count <= 2 * block) {
        sorting_network::sort<2 * block>(rank_by_slot(in), slots, sorted);
    } else {
        if (count < 3 * block) pad(3 * block);
        sorting_network::sort<4 * block>(rank_by_slot(in), slots, sorted);
    }
    sink.take({sorted, count});
}

/// Lists the leaves that touch a region, under the nodes of a level that `bits` picks from `first` on. It stops when
/// the list reaches `full`. `Height` is that level, 1 or 2.
template <std::size_t D, std::uint32_t Height, class Region>
TAKT_DETAIL_INLINE std::uint32_t* list_leaves(const tree& in, const Region& region, std::uint32_t first,
                                              std::uint64_t bits, std::uint32_t* to, std::uint32_t* full) noexcept {
    for (; bits != 0 && to < full; bits &= bits - 1) {
        const std::uint32_t number = first + lowest_of(bits);
        if constexpr (Height == 1)
            to = list_children<false>(node<D, false>(in, 1, number), first_child(in, 1, number), region, to);
        else
            to = list_leaves<D, 1>(in, region, number * fan_out, touching<D>(in, region, 2, number), to, full);
    }
    return to;
}

/// The same from a higher level.
template <std::size_t D, class Region>
std::uint32_t* list_leaves_from(std::uint32_t height, const tree& in, Region region, std::uint32_t first,
                                std::uint64_t bits, std::uint32_t* to, std::uint32_t* full) noexcept {
    for (; bits != 0 && to < full; bits &= bits - 1) {
        const std::uint32_t number = first + lowest_of(bits);
        const std::uint64_t below = touching<D>(in, region, height, number);
        to = height == 3 ? list_leaves<D, 2>(in, region, number * fan_out, below, to, full)
                         : list_leaves_from<D>(height - 1, in, region, number * fan_out, below, to, full);
    }
    return to;
}

/// Lists all the leaves before it opens one, so that their cache misses overlap and few branches depend on the data.
template <std::size_t D, class Region>
TAKT_DETAIL_INLINE void send_in_order(const tree& in, const Region& region, const rank_sink& sink) {
    constexpr std::size_t most = sorting_network::capacity;
    std::uint32_t leaves[most + fan_out], slots[most + fan_out];

    // A root with up to four children is not worth a test: the bits of their children fit one word.
    const std::uint32_t start = in.top > 2 && in.levels[in.top - 1].count <= 4 ? in.top - 1 : in.top;
    std::uint64_t bits = start == 1 ? 1 : 0;
    for (std::uint32_t number = 0; start != 1 && number != in.levels[start].count; ++number)
        bits |= touching<D>(in, region, start, number) << (number * fan_out);
    const std::uint32_t* const leaves_end =
        start <= 2   ? list_leaves<D, 1>(in, region, 0, bits, leaves, leaves + most)
        : start == 3 ? list_leaves<D, 2>(in, region, 0, bits, leaves, leaves + most)
                     : list_leaves_from<D>(start - 1, in, region, 0, bits, leaves, leaves + most);
    if (leaves_end >= leaves + most) [[unlikely]]
        return send_many<D>(in, region, sink);

    std::uint32_t* end = slots;
    for (const std::uint32_t* leaf = leaves; leaf != leaves_end; ++leaf) {
        prefetch(in.ranks.data() + *leaf);
        end = list_slots<D>(in, *leaf, region, end);
        if (end > slots + most) [[unlikely]]
            return send_many<D>(in, region, sink);
    }
    if (end != slots) send_few(in, slots, static_cast<std::size_t>(end - slots), sink);
}

/// Passes on only the ranks which `accepts`.
template <std::size_t D, class Region, class Accept>
TAKT_DETAIL_NOINLINE void send_accepted(const tree& in, Region region, Accept accepts, const rank_sink& sink) {
    const auto sift = [&](std::span<const std::uint32_t> ranks) {
        std::uint32_t kept[rank_window::longest_batch];
        std::size_t count = 0;
        for (const std::uint32_t rank : ranks) {
            kept[count] = rank;
            count += accepts(rank) ? 1U : 0U;
        }
        sink.take({kept, count});
    };
    send_in_order<D>(in, region, {sift, sink.items, sink.item_size});
}

} // namespace

template <std::size_t D>
void region_search<D>::within(const tree& in, const std::array<float, D>& centre, float radius, const rank_sink& sink) {
    if (in.empty() || !(radius >= 0)) return;
    const near_region<D, true> region({centre, centre}, radius);
    if (in.kind != shape::sphere) return send_in_order<D>(in, region, sink);
    const auto reaches = [&in, centre, radius](std::uint32_t rank) {
        return clearance(sphere_at<D>(in, rank), {centre, centre}) <= double{radius};
    };
    send_accepted<D>(in, region, reaches, sink);
}

template <std::size_t D>
void region_search<D>::in_box(const tree& in, const spatial_box<D>& box, const rank_sink& sink) {
    if (in.empty()) return;
    for (std::size_t axis = 0; axis != D; ++axis)
        if (!(box.low[axis] <= box.high[axis])) return;
    if (in.kind != shape::sphere) return send_in_order<D>(in, box_region<D>(box), sink);
    const auto touches = [&](std::uint32_t rank) { return clearance(sphere_at<D>(in, rank), box) <= 0; };
    send_accepted<D>(in, box_region<D>(box), touches, sink);
}

template <std::size_t D>
void region_search<D>::partners(const tree& in, std::uint32_t rank, float distance, const rank_sink& sink) {
    spatial_box<D> from;
    if (!(distance >= 0) || !box_around(in.kind, place_at<D>(in, in.kind, rank), from)) return;
    const auto reaches = [&in, rank, distance](std::uint32_t other) {
        if (in.kind != shape::sphere || other <= rank) return other > rank;
        const spatial_sphere<D> own = sphere_at<D>(in, rank);
        return clearance(sphere_at<D>(in, other), {own.centre, own.centre}) <= double{own.radius} + double{distance};
    };
    send_accepted<D>(in, near_region<D, false>(from, distance), reaches, sink);
}

template struct region_search<2>;
template struct region_search<3>;

} // namespace takt::detail::spatial
