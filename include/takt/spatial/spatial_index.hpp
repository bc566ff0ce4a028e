#pragma once

#include <takt/base/precondition.hpp>
#include <takt/ecs/query.hpp>
#include <takt/spatial/detail/callbacks.hpp>
#include <takt/spatial/shapes.hpp>

namespace takt {

/// Finds entities by where they are. It holds their places as of the last `rebuild`, and is not state: keep it as a
/// `scratch` that a system rebuilds in each tick, or on its own.
///
///     index.rebuild(units, [](const position& p) { return std::array{p.x, p.y}; });
///     index.each_within({x, y}, 5, [](takt::entity e) { ... });
///
/// Results come in index order, as from `query::each`, and that order also breaks ties of distance. Any number of
/// threads may search at once, and a search never allocates. A visitor or a filter takes the `entity`, and may take
/// `const Payload&` after it. It may search the index again, but not rebuild it.
template <std::size_t Dimensions, class Payload = void>
class spatial_index {
    static_assert(Dimensions == 2 || Dimensions == 3, "a spatial_index has 2 or 3 dimensions");
    using absent = detail::spatial::absent;
    using region = detail::spatial::region_search<Dimensions>;
    using closest = detail::spatial::closest_search<Dimensions>;
    using ranks = std::span<const std::uint32_t>;

public:
    using point = std::array<float, Dimensions>;
    /// \cond
    using takt_resets_by_assignment = spatial_index;
    /// \endcond

    /// Replaces the contents with the query's matches, on the world's threads. `place` takes what a body of `par_each`
    /// would, and returns a `std::array`, a `spatial_box` or a `spatial_sphere`. Entities whose place has a NaN, lies
    /// at infinity or has a negative size are left out. If `place` throws, the index is empty.
    template <class... Terms, class Place>
    void rebuild(query<Terms...> matches, const Place& place, const spatial_hints<Dimensions>& hints = {}) {
        static_assert(std::is_void_v<Payload>, "this index has a payload: pass rebuild a function that makes it");
        refill(matches, place, absent{}, hints);
    }

    /// The same for an index with a payload, which `make_payload` makes from the same arguments.
    template <class... Terms, class Place, class MakePayload>
        requires(!std::is_same_v<MakePayload, spatial_hints<Dimensions>>)
    void rebuild(query<Terms...> matches, const Place& place, const MakePayload& make_payload,
                 const spatial_hints<Dimensions>& hints = {}) {
        static_assert(!std::is_void_v<Payload>, "name the payload's type: takt::spatial_index<2, Payload>");
        refill(matches, place, make_payload, hints);
    }

    /// How many entities a search can find.
    [[nodiscard]] std::size_t size() const noexcept { return tree_.empty() ? 0 : tree_.held; }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }

    /// Visits all that have a part at most `radius` from `centre`.
    template <class Visit>
    void each_within(const point& centre, float radius, Visit&& visit) const {
        region::within(tree_, centre, radius, sink([&](ranks found) { visit_all(found, visit); }));
    }

    /// Visits all that touch the box between two corners.
    template <class Visit>
    void each_in_box(const point& low, const point& high, Visit&& visit) const {
        region::in_box(tree_, {low, high}, sink([&](ranks found) { visit_all(found, visit); }));
    }

    /// The nearest that `filter` accepts, or null. Which others the filter is asked about is not promised.
    template <detail::spatial::filter_function Filter = absent>
    [[nodiscard]] entity nearest(const point& at, const Filter& filter = {}) const {
        return nearest(at, unlimited, filter);
    }

    /// The same, at most `range` away.
    template <class Filter = absent>
    [[nodiscard]] entity nearest(const point& at, float range, const Filter& filter = {}) const {
        spatial_hit hit;
        return k_nearest(at, {&hit, 1}, range, filter).empty() ? entity{} : hit.entity;
    }

    /// Fills `hits` with the nearest that `filter` accepts, nearest first, and returns the part that it filled.
    template <detail::spatial::filter_function Filter = absent>
    [[nodiscard]] std::span<spatial_hit> k_nearest(const point& at, std::span<spatial_hit> hits,
                                                   const Filter& filter = {}) const {
        return k_nearest(at, hits, unlimited, filter);
    }

    /// The same, at most `range` away.
    template <class Filter = absent>
    [[nodiscard]] std::span<spatial_hit> k_nearest(const point& at, std::span<spatial_hit> hits, float range,
                                                   const Filter& filter = {}) const {
        return find_hits(hits, filter, [&](auto accept) { return closest::to_point(tree_, at, range, accept, hits); });
    }

    /// The first that the ray meets and `filter` accepts. One that holds the origin is met at distance 0.
    template <class Filter = absent>
    [[nodiscard]] spatial_hit cast_ray(const spatial_ray<Dimensions>& ray, const Filter& filter = {}) const {
        spatial_hit hit;
        const std::span<spatial_hit> one(&hit, 1);
        find_hits(one, filter, [&](auto accept) { return closest::along_ray(tree_, ray, accept, one); });
        return hit;
    }

    /// Calls `visit(a, b)` or `visit(a, b, payload_a, payload_b)` once for each two that are at most `distance` apart;
    /// with 0, for those that overlap or touch. `a` is before `b`, and pairs are ordered by `a`, then by `b`.
    template <class Visit>
    void each_pair(float distance, Visit&& visit) const {
        for (std::size_t first = 0; first < rank_end(); ++first) visit_partners(first, distance, visit);
    }

    /// `each_pair` on an `executor` or a system's `workers`. With `workers` the visitor follows the rules of
    /// `par_each`, and what it records is in the order of `each_pair`. The pairs of one `a` are visited by one thread.
    template <class Threads, class Visit>
    void par_each_pair(Threads&& threads, float distance, const Visit& visit) const {
        threads.parallel_for(rank_end(), [&](std::size_t first) { visit_partners(first, distance, visit); });
    }

private:
    static constexpr float unlimited = std::numeric_limits<float>::infinity();

    template <class Query, class Place, class MakePayload>
    void refill(const Query& matches, const Place& place, const MakePayload& make_payload,
                const spatial_hints<Dimensions>& hints) {
        detail::require(hints.cell_size >= 0, "the cell size of a spatial_index must be zero or positive");
        rebuilds_ = detail::revision{static_cast<std::uint64_t>(rebuilds_) + 1};
        using row = std::remove_cvref_t<decltype(*matches.begin())>;
        detail::spatial::gatherer<Dimensions, row>::run(matches, place, make_payload, tree_, items_);
        detail::spatial::builder<Dimensions>::build(tree_, matches.selection().world->pool, hints);
    }

    [[nodiscard]] std::size_t rank_end() const noexcept { return empty() ? 0 : tree_.rank_end; }

    [[nodiscard]] detail::spatial::rank_sink sink(function_ref<void(ranks)> take) const noexcept {
        return {take, items_.data(), sizeof(detail::spatial::item<Payload>)};
    }

    /// After the user's code has run. For code that cannot rebuild, the compiler drops the test.
    TAKT_DETAIL_INLINE void require_same_contents(detail::revision seen) const {
        detail::require(rebuilds_ == seen, "a spatial_index cannot be rebuilt or reset from inside its own search");
    }

    template <class Visit, class... Lead>
    TAKT_DETAIL_INLINE void visit_all(ranks found, Visit& visit, const Lead&... lead) const {
        const detail::revision seen = rebuilds_;
        for (const std::uint32_t rank : found) {
            detail::spatial::with_items(visit, lead..., items_[rank]);
            require_same_contents(seen);
        }
    }

    template <class Visit>
    void visit_partners(std::size_t first, float distance, Visit& visit) const {
        region::partners(tree_, static_cast<std::uint32_t>(first), distance,
                         sink([&](ranks found) { visit_all(found, visit, items_[first]); }));
    }

    template <class Filter, class Search>
    std::span<spatial_hit> find_hits(std::span<spatial_hit> hits, const Filter& filter, const Search& search) const {
        if constexpr (std::is_same_v<Filter, absent>) {
            hits = hits.first(search(detail::spatial::rank_filter{}));
        } else {
            const auto ask = [&, seen = rebuilds_](std::uint32_t rank) {
                const bool accepted = static_cast<bool>(detail::spatial::with_items(filter, items_[rank]));
                require_same_contents(seen);
                return accepted;
            };
            const function_ref<bool(std::uint32_t)> accept = ask;
            hits = hits.first(search(&accept));
        }
        for (spatial_hit& hit : hits) hit.entity = items_[hit.entity.index()].owner;
        return hits;
    }

    detail::spatial::tree tree_;
    std::vector<detail::spatial::item<Payload>> items_; ///< By rank.
    detail::revision rebuilds_{};
};

} // namespace takt
