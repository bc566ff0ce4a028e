// How `spatial_index` calls the functions that it is given, and keeps what they return.
// A function of the wrong form stops the compilation here, with a sentence.
#pragma once

#include <takt/base/detail/prefetch.hpp>
#include <takt/spatial/detail/tree.hpp>

#include <type_traits>

namespace takt::detail::spatial {

template <class Payload>
struct item {
    entity owner;
    Payload payload;
};
template <>
struct item<void> {
    entity owner;
};

/// Stands for a filter or a payload function that was left out.
struct absent {};

template <class F>
concept filter_function = !std::is_arithmetic_v<F>;

/// Calls a function of `rebuild` as a query calls its body.
template <class F, class... Components>
TAKT_DETAIL_INLINE auto from_components(const F& function, entity owner, const Components&... components) {
    if constexpr (std::is_invocable_v<const F&, const Components&...>) {
        return function(components...);
    } else {
        static_assert(std::is_invocable_v<const F&, entity, const Components&...>,
                      "a function of rebuild takes an optional takt::entity, then all of the query's components as "
                      "const, and is called as const");
        return function(owner, components...);
    }
}

/// Calls a visitor or a filter with the entities, and with their payloads if it takes them.
template <class F, class... Items>
TAKT_DETAIL_INLINE decltype(auto) with_items(F& function, const Items&... items) {
    if constexpr (requires { function(items.owner..., items.payload...); }) {
        return function(items.owner..., items.payload...);
    } else {
        static_assert(
            requires { function(items.owner...); },
            "a visitor or filter takes a takt::entity and may take const Payload& after it; for pairs, two entities "
            "and then two payloads");
        return function(items.owner...);
    }
}

/// Which shape a place is, and how it is written as floats.
template <class Place, std::size_t D>
struct place_traits {
    static_assert(always_false<Place>, "a place is a std::array of numbers, a takt::spatial_box or a "
                                       "takt::spatial_sphere, with as many dimensions as the index");
};

template <class Number, std::size_t D>
    requires std::is_arithmetic_v<Number>
struct place_traits<std::array<Number, D>, D> {
    static constexpr shape kind = shape::point;
    TAKT_DETAIL_INLINE static void write(const std::array<Number, D>& point, float* to) noexcept {
        for (std::size_t axis = 0; axis != D; ++axis) to[axis] = static_cast<float>(point[axis]);
    }
};

template <std::size_t D>
struct place_traits<spatial_box<D>, D> {
    static constexpr shape kind = shape::box;
    TAKT_DETAIL_INLINE static void write(const spatial_box<D>& box, float* to) noexcept {
        place_traits<std::array<float, D>, D>::write(box.low, to);
        place_traits<std::array<float, D>, D>::write(box.high, to + D);
    }
};

template <std::size_t D>
struct place_traits<spatial_sphere<D>, D> {
    static constexpr shape kind = shape::sphere;
    TAKT_DETAIL_INLINE static void write(const spatial_sphere<D>& sphere, float* to) noexcept {
        place_traits<std::array<float, D>, D>::write(sphere.centre, to);
        to[D] = sphere.radius;
    }
};

/// Writes the item and the place of each match at its rank. `Row` is what a range-for over the query yields.
template <std::size_t D, class Row>
struct gatherer;

template <std::size_t D, template <class...> class Tuple, class... Arguments>
struct gatherer<D, Tuple<entity, Arguments...>> {
    template <class Query, class Place, class MakePayload, class Item>
    static void run(const Query& matches, const Place& place, const MakePayload& make_payload, tree& into,
                    std::vector<Item>& items) {
        using traits = place_traits<decltype(from_components(place, entity{}, std::declval<Arguments>()...)), D>;
        begin_rebuild(into, matches.selection(), traits::kind, D);
        if (items.size() < into.rank_end) items.resize(into.rank_end);
        // One thread visits the whole of a page, in order, so each page's counter needs no lock.
        matches.par_each([&, next_rank = into.next_rank.data(), places = into.places.data(),
                          first = items.data()](entity owner, Arguments... components) {
            const std::size_t rank = next_rank[owner.index() / page_slots]++;
            float* const to = places + rank * floats_in(traits::kind, D);
            prefetch_for_writing(to, 1024);
            traits::write(from_components(place, owner, components...), to);
            // Mostly it is the same as before, and a write would take the line from the cores that searched.
            if (first[rank].owner != owner) first[rank].owner = owner;
            if constexpr (!std::is_same_v<MakePayload, absent>)
                first[rank].payload = from_components(make_payload, owner, components...);
        });
    }
};

} // namespace takt::detail::spatial
