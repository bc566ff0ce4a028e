// Finds the things of a spatial tree that are closest by some measure: from a point, or along a ray.
#include "distance.hpp"
#include "ray.hpp"

#include <algorithm>
#include <bit>

namespace takt::detail::spatial {
namespace {

/// Squared distances from a point. Like every measure, it gives a lower bound for each of four children, and then the
/// exact value for one thing.
template <std::size_t D>
struct point_measure : squared_distance<D, true> {
    point_measure(const tree& of, const std::array<float, D>& point) noexcept
        : squared_distance<D, true>({point, point}), in(&of), at(point) {}

    [[nodiscard]] float exact(std::uint32_t rank, float bound) const noexcept {
        if (in->kind != shape::sphere) return bound;
        const double gap = std::max(clearance(sphere_at<D>(*in, rank), {at, at}), 0.0);
        return greatest(static_cast<float>(gap * gap), bound);
    }

    const tree* in;
    std::array<float, D> at;
};

/// The best hits so far, as a heap in the caller's array with the worst on top.
class best_hits {
public:
    best_hits(std::span<spatial_hit> room, float limit) noexcept : room_(room), limit_(limit) {}

    /// Nothing further than this can get in.
    [[nodiscard]] float limit() const noexcept { return limit_; }
    /// The rank is only read to break a tie.
    [[nodiscard]] bool would_take(float distance, const std::uint32_t& rank) const noexcept {
        return distance < limit_ || (distance == limit_ && rank < limit_rank_);
    }

    TAKT_DETAIL_INLINE void take(float distance, std::uint32_t rank) noexcept {
        const spatial_hit hit{entity_maker::make(rank, 0), distance};
        if (room_.size() == 1) {
            room_[0] = hit;
            size_ = 1;
        } else {
            push(hit);
            if (size_ != room_.size()) return;
        }
        limit_ = room_[0].distance;
        limit_rank_ = room_[0].entity.index();
    }

    /// Sorts the hits, and returns how many there are.
    std::size_t finish() noexcept {
        if (size_ > 1) std::sort_heap(room_.data(), room_.data() + size_, before);
        return size_;
    }

private:
    static constexpr auto before = [](const spatial_hit& a, const spatial_hit& b) noexcept {
        return a.distance < b.distance || (a.distance == b.distance && a.entity < b.entity);
    };

    TAKT_DETAIL_NOINLINE void push(const spatial_hit& hit) noexcept {
        if (size_ == room_.size()) std::pop_heap(room_.data(), room_.data() + size_--, before);
        room_[size_++] = hit;
        std::push_heap(room_.data(), room_.data() + size_, before);
    }

    std::span<spatial_hit> room_;
    std::size_t size_ = 0;
    float limit_;
    std::uint32_t limit_rank_ = no_rank;
};

/// Goes into the closest child first, and then into those that can still hold something better.
template <std::size_t D, class Measure>
class closest_walk {
public:
    closest_walk(const tree& in, const Measure& measure, rank_filter filter, const best_hits& best) noexcept
        : measure_(measure), tree_(&in), filter_(filter), best_(best) {}

    std::size_t run() {
        enter_node(tree_->top, 0);
        return best_.finish();
    }

private:
    /// The measure of each child of a node.
    struct children : row<float> {
        template <class Node>
        TAKT_DETAIL_INLINE children(const Measure& measure, const Node& at) noexcept {
            unrolled<fan_out / 4>([&](unsigned i) TAKT_DETAIL_INLINE_LAMBDA { measure(at, 4 * i).store(of + 4 * i); });
        }

        TAKT_DETAIL_INLINE unsigned up_to(quad limit) const noexcept {
            const auto four = [&](unsigned first) { return quad::load(of + first) <= limit; };
            return bits_of(four(0), four(4), four(8), four(12));
        }

        /// Calls `visit(child)` for the closest, then for the others that stay within the limit.
        template <bool InOrder, class Visit>
        TAKT_DETAIL_INLINE void visit_closest_first(const best_hits& best, const Visit& visit) const {
            const unsigned closest = up_to(pick_of_sixteen(of, best.limit(), pick_least));
            if (closest == 0) return;
            auto child = static_cast<unsigned>(std::countr_zero(closest));
            for (unsigned left = ~0U;;) {
                visit(child);
                left &= ~(1U << child) & up_to(quad::of(best.limit()));
                if (left == 0) return;
                child = static_cast<unsigned>(std::countr_zero(left));
                for (unsigned rest = left & (left - 1); InOrder && rest != 0; rest &= rest - 1) {
                    const auto other = static_cast<unsigned>(std::countr_zero(rest));
                    child = of[other] < of[child] ? other : child;
                }
            }
        }
    };

    TAKT_DETAIL_INLINE void enter(std::uint32_t height, std::uint32_t number) {
        if (height != 0)
            enter_node(height, number);
        else if (tree_->kind == shape::point)
            enter_leaf(node<D, true>(*tree_, 0, number), number);
        else
            enter_leaf(node<D, false>(*tree_, 0, number), number);
    }

    void enter_node(std::uint32_t height, std::uint32_t number) {
        const children bounds(measure_, node<D, false>(*tree_, height, number));
        const std::uint32_t* const lowest_ranks = ranks_of(*tree_, height, number);
        const std::uint32_t first = first_child(*tree_, height, number);
        bounds.template visit_closest_first<true>(best_, [&](unsigned child) TAKT_DETAIL_INLINE_LAMBDA {
            if (best_.would_take(bounds.of[child], lowest_ranks[child])) enter(height - 1, first + child);
        });
    }

    template <class Leaf>
    TAKT_DETAIL_INLINE void enter_leaf(const Leaf& leaf, std::uint32_t number) {
        const children bounds(measure_, leaf);
        const std::uint32_t* const ranks = ranks_of(*tree_, 0, number);
        bounds.template visit_closest_first<false>(best_, [&](unsigned child) TAKT_DETAIL_INLINE_LAMBDA {
            const std::uint32_t rank = ranks[child];
            const float distance = measure_.exact(rank, bounds.of[child]);
            if (best_.would_take(distance, rank) && (filter_ == nullptr || (*filter_)(rank)))
                best_.take(distance, rank);
        });
    }

    Measure measure_;
    const tree* tree_;
    rank_filter filter_;
    best_hits best_;
};

} // namespace

template <std::size_t D>
std::size_t closest_search<D>::to_point(const tree& in, const std::array<float, D>& at, float range, rank_filter filter,
                                        std::span<spatial_hit> hits) {
    if (in.empty() || hits.empty() || !(range >= 0)) return 0;
    const std::size_t count =
        closest_walk<D, point_measure<D>>(in, {in, at}, filter, {hits, squared_range(range)}).run();
    for (spatial_hit& hit : hits.first(count)) hit.distance = std::sqrt(hit.distance);
    return count;
}

template <std::size_t D>
std::size_t closest_search<D>::along_ray(const tree& in, const spatial_ray<D>& ray, rank_filter filter,
                                         std::span<spatial_hit> hits) {
    const ray_measure<D> measure(in, ray);
    if (in.empty() || !measure.valid()) return 0;
    return closest_walk<D, ray_measure<D>>(in, measure, filter, {hits, ray.range}).run();
}

template struct closest_search<2>;
template struct closest_search<3>;

} // namespace takt::detail::spatial
