#include "../check.hpp"

#include <takt/takt.hpp>

#include <utility>

namespace track_names {

struct slope {
    double rise;
    void reverse() { rise = -rise; }
};
struct limit {
    static constexpr bool per_direction = true;
    double speed;
};
struct post {
    static constexpr bool is_point = true;
    int number;
};

using list = takt::property_list<double, slope>;
constexpr takt::direction forward = takt::direction::forward, backward = takt::direction::backward;
static_assert(int(forward) == 0 && int(backward) == 1 && takt::opposite(forward) == backward);

CASE(a_property_list_is_edited_and_searched) {
    list slopes;
    const list& fixed = slopes;
    slopes.assign({{30, {3}}, {0, {1}}});
    slopes.add(10, {9});
    slopes.replace(10, {5});
    slopes.emplace(20, 2.0);
    CHECK(slopes.size() == 4 && slopes.order() == forward && slopes.positions()[2] == 20);
    CHECK(slopes.values()[1].rise == 5 && fixed.values()[3].rise == 3);
    CHECK(!slopes.at(-1) && slopes.at(10)->rise == 5 && slopes.at(10, backward)->rise == 1);
    const list::entry next = slopes.next(10);
    CHECK(next && next.position == 20 && next.value->rise == 2 && !slopes.previous(0));
    CHECK(takt::track_entry<double, slope>{4, next.value}.position == 4);
    const list::entries part = slopes.between(10, 30);
    const takt::track_entries<double, slope> same{part.positions, part.values};
    double sum = 0;
    for (const auto entry : same) sum += entry.position;
    for (const auto entry : slopes) sum += entry.value->rise;
    CHECK(sum == 41 && part.size() == 2 && !part.empty());
    CHECK(slopes.minimum(12, 25, &slope::rise) == 2 && slopes.interpolate(5, &slope::rise) == 3);

    takt::track_cursor<double> cursor{-1, forward, UINT32_MAX};
    int passed = 0;
    CHECK(slopes.follow(cursor, 25, [&](double, const slope&) { ++passed; })->rise == 2 && passed == 3);
    CHECK(slopes.follow(cursor, 15)->rise == 5);
    CHECK(cursor.position == 15 && cursor.heading == backward && cursor.index == 2);

    list copy = slopes, moved = std::move(copy), descending(backward);
    descending = moved;
    CHECK(descending.positions()[0] == 30 && moved.erase(10) == 1 && moved.erase(0, 30) == 2);
    moved.clear();
    CHECK(moved.empty());
}

CASE(a_track_holds_lists_by_type) {
    takt::track<double> line;
    line.properties<slope>().assign({{0, {1}}, {40, {2}}});
    line.properties<post>().add(10, {7});
    takt::directed_lists<double, limit>& limits = line.properties<limit>();
    takt::directed_lists<double, limit>::list& up = limits.forward();
    up.add(20, {30});
    limits.backward().add(90, {50});
    limits[backward].add(50, {60});
    const auto& fixed = std::as_const(line).properties<limit>();
    CHECK(fixed.forward().size() == 1 && fixed.backward().at(70)->speed == 50 && fixed[backward].size() == 2);

    double sum = 0;
    takt::for_each_interval(
        0.0, 100.0,
        [&](double begin, double end, const slope* s, const limit* l) {
            sum += (end - begin) * s->rise * (l != nullptr ? l->speed : 0);
        },
        line.properties<slope>(), up);
    CHECK(sum == 4200);

    takt::track<double> turned = line;
    turned.erase_unknown_properties();
    turned.reverse(0, 100);
    CHECK(turned.properties<slope>().at(10)->rise == -2 && turned.properties<post>().positions()[0] == 90);
    CHECK(turned.properties<limit>().forward().at(20)->speed == 50 && turned.unknown_properties().empty());
}

} // namespace track_names
