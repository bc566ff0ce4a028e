#include "brute_force.hpp"

#include <support/shuffling_executor.hpp>
#include <takt/ecs/world.hpp>

#include <gtest/gtest.h>

namespace against_brute_force {
namespace {

using brute_force::body;
using takt::entity;
using entities = std::vector<entity>;
enum class form : std::uint8_t { points, boxes, spheres };
enum class spread : std::uint8_t { even, clusters, outliers, one_place, line };

struct unlisted {};

float halves(takt::rng& dice, int most) { return static_cast<float>(dice.between(-most, most)) / 2; }

/// A random world, its index and its model.
template <std::size_t D>
class trial {
public:
    using point = std::array<float, D>;

    trial(std::uint64_t seed, form shape, spread how, std::size_t count, takt::executor* pool)
        : dice_(seed), shape_(shape), how_(how), world_({.pool = pool}) {
        entities made;
        for (std::size_t i = 0; i != count; ++i) made.push_back(world_.spawn(any_body()));
        for (const entity e : made) {
            if (count > 20 && dice_.chance(0.1F)) world_.destroy(e);
            if (count > 20 && dice_.chance(0.1F) && world_.alive(e)) world_.add(e, unlisted{});
        }
        const auto listed = world_.query<const body<D>, takt::without<unlisted>>();
        listed.each([&](entity e, const body<D>& b) { model_.all.push_back({e, b}); });

        takt::spatial_hints<D> hints;
        if (dice_.chance(0.3F)) hints.bounds = {point{}, any_point()};
        if (dice_.chance(0.3F)) hints.cell_size = dice_.chance(0.5F) ? 3.0F : 1e6F;
        const auto rebuild = [&](auto place) {
            index_.rebuild(listed, place, [](entity e, const body<D>&) { return e.index() * 3; }, hints);
        };
        if (shape == form::points) rebuild([](const body<D>& b) { return b.low; });
        if (shape == form::boxes) rebuild([](const body<D>& b) { return takt::spatial_box<D>{b.low, b.high}; });
        if (shape == form::spheres) rebuild([](const body<D>& b) { return takt::spatial_sphere<D>{b.low, b.radius}; });
        EXPECT_EQ(index_.size(), model_.all.size());
    }

    /// Returns how much the searches found.
    std::size_t search(int times) {
        for (int i = 0; i != times && !testing::Test::HasFailure(); ++i) {
            check_regions();
            check_nearest();
            check_ray();
        }
        return found_;
    }

    void check_pairs() {
        const float reach = std::abs(halves(dice_, 3));
        std::vector<std::pair<entity, entity>> found, expected;
        index_.each_pair(reach, [&](entity a, entity b, std::uint32_t of_a, std::uint32_t of_b) {
            if (of_a == a.index() * 3 && of_b == b.index() * 3) found.emplace_back(a, b);
        });
        for (const auto& first : model_.all)
            for (const entity second : model_.within(first.place, reach))
                if (first.owner < second) expected.emplace_back(first.owner, second);
        EXPECT_EQ(found, expected);
    }

private:
    point any_point() {
        point at{};
        takt::rng cluster(dice_.below(5));
        for (float& part : at) {
            part = how_ == spread::one_place ? 7 : halves(dice_, how_ == spread::clusters ? 6 : 60);
            if (how_ == spread::clusters) part += halves(cluster, 1000);
            if (how_ == spread::line) break;
        }
        return at;
    }

    body<D> any_body() {
        body<D> made{any_point()};
        if (how_ == spread::outliers && dice_.chance(0.05F))
            made.low[dice_.below(D)] = std::ldexp(dice_.chance(0.5F) ? 1.0F : -1.0F, dice_.between(40, 127));
        const int size = dice_.chance(0.02F) ? 80 : 4;
        made.high = made.low;
        if (shape_ == form::spheres) made.radius = std::abs(halves(dice_, size));
        if (shape_ == form::boxes)
            for (float& side : made.high) side += std::abs(halves(dice_, size));
        return made;
    }

    point place_to_search() {
        point at = any_point();
        for (float& part : at) part += halves(dice_, 4);
        return at;
    }

    void check_regions() {
        const point at = place_to_search();
        const float reach = std::abs(halves(dice_, dice_.chance(0.2F) ? 200 : 12));
        entities found;
        index_.each_within(at, reach, [&](entity e, std::uint32_t payload) {
            if (payload == e.index() * 3) found.push_back(e);
        });
        EXPECT_EQ(found, model_.within({at, at}, reach));
        found_ += found.size();

        point corner = at;
        for (float& side : corner) side += std::abs(halves(dice_, 2)) * reach;
        found.clear();
        index_.each_in_box(at, corner, [&](entity e) { found.push_back(e); });
        EXPECT_EQ(found, model_.within({at, corner}, 0));
    }

    void check_nearest() {
        const point at = place_to_search();
        const std::uint32_t every = dice_.chance(0.5F) ? 1 : 7;
        const auto filter = [every](entity e) { return e.index() % every == 0; };
        const float range = dice_.chance(0.5F) ? 1e4F : std::abs(halves(dice_, 12));
        std::vector<takt::spatial_hit> room(dice_.chance(0.2F) ? 100 : 1 + dice_.below(8));
        const auto expected = model_.closest(room.size(), [&](const auto& each) {
            const double away = brute_force::distance<D>({at, at}, each.place);
            return filter(each.owner) && away <= range ? away : -1;
        });
        const auto found = every == 1 ? index_.k_nearest(at, room, range) : index_.k_nearest(at, room, range, filter);
        ASSERT_EQ(found.size(), expected.size());
        for (std::size_t i = 0; i != found.size(); ++i) {
            const double away = brute_force::distance<D>({at, at}, *world_.get<const body<D>>(found[i].entity));
            EXPECT_NEAR(found[i].distance, away, 1e-3);
            // Distances to spheres are not exact, and two that nearly tie may round to one float.
            EXPECT_TRUE(found[i].entity == expected[i].second ||
                        (shape_ == form::spheres && away != expected[i].first && away - expected[i].first < 1e-4));
        }
        EXPECT_EQ(index_.nearest(at, range, filter), found.empty() ? entity{} : found[0].entity);
    }

    void check_ray() {
        takt::spatial_ray<D> ray{place_to_search(), {}, 200.25F, dice_.chance(0.5F) ? 0 : 1.5F};
        while (ray.direction == point{})
            for (float& part : ray.direction) part = halves(dice_, 4);
        const auto filter = [](entity e) { return e.index() % 3 != 0; };
        const auto measure = [&](entity e, const body<D>& place) {
            const double away = brute_force::along(ray, place, shape_ == form::boxes);
            return filter(e) && away <= ray.range && std::abs(place.low[0] + place.low[1] + place.low[D - 1]) < 1e9F
                       ? away
                       : -1;
        };
        const auto expected = model_.closest(1, [&](const auto& each) { return measure(each.owner, each.place); });
        const takt::spatial_hit hit = index_.cast_ray(ray, filter);
        ASSERT_EQ(static_cast<bool>(hit), !expected.empty());
        if (!hit) return;
        EXPECT_NEAR(hit.distance, expected[0].first, 1e-3);
        EXPECT_NEAR(measure(hit.entity, *world_.get<const body<D>>(hit.entity)), expected[0].first, 1e-3);
        if (expected[0].first == 0) {
            EXPECT_EQ(hit.entity, expected[0].second);
        }
    }

    takt::rng dice_;
    form shape_;
    spread how_;
    takt::world world_;
    takt::spatial_index<D, std::uint32_t> index_;
    brute_force::model<D> model_;
    std::size_t found_ = 0;
};

template <class Run>
void for_each_kind_of_world(const Run& run) {
    std::uint64_t seed = 0;
    for (const form shape : {form::points, form::boxes, form::spheres})
        for (const spread how : {spread::even, spread::clusters, spread::outliers, spread::one_place, spread::line}) {
            SCOPED_TRACE(testing::Message() << "form " << int(shape) << ", spread " << int(how));
            run(seed += 1000, shape, how);
        }
}

template <std::size_t D>
void check_small_worlds() {
    for_each_kind_of_world([](std::uint64_t seed, form shape, spread how) {
        std::size_t found = 0;
        for (const std::size_t count : {0U, 1U, 16U, 17U, 90U, 330U, 800U}) {
            SCOPED_TRACE(count);
            trial<D> one(seed + count, shape, how, count, nullptr);
            found += one.search(8);
            if (count < 100) one.check_pairs();
        }
        EXPECT_GT(found, 0U);
    });
}

TEST(spatial_index, finds_what_a_full_search_finds_in_2d) { check_small_worlds<2>(); }
TEST(spatial_index, finds_what_a_full_search_finds_in_3d) { check_small_worlds<3>(); }

TEST(spatial_index, finds_the_same_when_threads_share_the_rebuild) {
    support::shuffling_executor pool(3);
    for_each_kind_of_world([&](std::uint64_t seed, form shape, spread how) {
        if (seed % 2000 == 0)
            trial<2>(seed, shape, how, 6000, &pool).search(3);
        else
            trial<3>(seed, shape, how, 6000, &pool).search(3);
    });
}

} // namespace
} // namespace against_brute_force
