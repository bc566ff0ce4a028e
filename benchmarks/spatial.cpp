// The spatial index against nanoflann's k-d tree. Each sample rebuilds, then searches once for each place.
#include <harness/bench.hpp>

#include <takt/ecs/world.hpp>
#include <takt/jobs/thread_pool.hpp>
#include <takt/math/functions.hpp>
#include <takt/math/random.hpp>
#include <takt/spatial/spatial_index.hpp>

#include <cmath>
#include <memory>

#if BENCH_HAS_NANOFLANN
#include <nanoflann.hpp>
#endif

namespace spatial_bench {
namespace {

struct position {
    float x, y;
};
struct sighting {
    std::uint32_t found = 0;
};

constexpr float radius = 1;
constexpr std::size_t points_in_a_cluster = 1'000;

float world_side(std::size_t count) { return 4 * std::sqrt(static_cast<float>(count)); }

/// Bell-shaped clusters of unequal width, in no order. A point has about ten others within the radius.
std::vector<position> clustered(std::size_t count) {
    takt::rng dice(17);
    std::vector<position> points(count);
    for (position& point : points) {
        takt::rng cluster = takt::rng(5).fork(dice.below(static_cast<std::uint32_t>(count / points_in_a_cluster)));
        const float x = cluster.unit() * world_side(count), y = cluster.unit() * world_side(count);
        const float away = cluster.between(3.0F, 9.0F) * std::sqrt(-2 * takt::math::log(1 - dice.unit()));
        const float angle = dice.unit() * 2 * takt::math::pi;
        point = {x + away * takt::math::cos(angle), y + away * takt::math::sin(angle)};
    }
    return points;
}

/// Half lie among the points. The others lie anywhere in the world or around it, mostly far from any point.
std::vector<position> places_among(const std::vector<position>& points) {
    takt::rng dice(23);
    const float side = world_side(points.size());
    std::vector<position> places(points.size());
    for (position& place : places) {
        const position point = points[dice.below(static_cast<std::uint32_t>(points.size()))];
        if (dice.chance(0.5F))
            place = {point.x + dice.between(-2.0F, 2.0F), point.y + dice.between(-2.0F, 2.0F)};
        else
            place = {dice.between(-0.25F, 1.25F) * side, dice.between(-0.25F, 1.25F) * side};
    }
    return places;
}

/// Of equally near points the two sides may pick different ones, so the checksum is of distances.
float squared_distance(position a, position b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

/// The points as entities, whose indices count from zero.
struct scene {
    scene(const std::vector<position>& points, takt::executor* pool) : world({.pool = pool}) {
        for (const position& point : points) world.spawn(point, sighting{});
    }

    void rebuild() {
        index.rebuild(world.query<const position>(), [](const position& p) { return std::array{p.x, p.y}; });
    }

    takt::world world;
    takt::spatial_index<2> index;
};

template <unsigned Threads>
void neighbours_with_takt(bench::trial& trial) {
    const auto pool = Threads > 1 ? std::make_unique<takt::thread_pool>(Threads) : nullptr;
    scene game(clustered(trial.size()), pool.get());
    game.rebuild();
    for (int sample = 0; sample != 3; ++sample) {
        trial.time(trial.size(), [&] {
            game.rebuild();
            game.world.query<const position, sighting>().par_each([&](const position& p, sighting& seen) {
                std::uint32_t sum = 0;
                game.index.each_within({p.x, p.y}, radius, [&](takt::entity other) { sum += other.index(); });
                seen.found = sum;
            });
        });
    }
    game.world.query<const sighting>().each([&](const sighting& seen) { trial.checksum(seen.found); });
}

void nearest_with_takt(bench::trial& trial) {
    const std::vector<position> points = clustered(trial.size()), places = places_among(points);
    scene game(points, nullptr);
    std::vector<takt::entity> found(places.size());
    for (int sample = 0; sample != 3; ++sample) {
        trial.time(trial.size(), [&] {
            game.rebuild();
            for (std::size_t i = 0; i != places.size(); ++i) found[i] = game.index.nearest({places[i].x, places[i].y});
        });
    }
    for (std::size_t i = 0; i != places.size(); ++i)
        trial.checksum(squared_distance(places[i], *game.world.get<const position>(found[i])));
}

#if BENCH_HAS_NANOFLANN

struct cloud {
    std::vector<position> points;

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t axis) const {
        return axis == 0 ? points[i].x : points[i].y;
    }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

// Its metric for few dimensions, with their number fixed at compile time.
using kd_tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, cloud>, cloud, 2>;

/// Takes the neighbours as they come, where nanoflann's own result set would store and sort them.
struct index_sum {
    std::uint32_t sum = 0;
    float limit = std::nextafter(radius * radius, 2 * radius * radius); // nanoflann leaves out the limit itself

    // NOLINTBEGIN(readability-identifier-naming)
    [[nodiscard]] float worstDist() const { return limit; }
    bool addPoint(float /*distance*/, std::uint32_t index) {
        sum += index;
        return true;
    }
    // NOLINTEND(readability-identifier-naming)
    [[nodiscard]] static bool full() { return true; }
};

template <std::size_t LeafSize>
void neighbours_with_nanoflann(bench::trial& trial) {
    const cloud data{clustered(trial.size())};
    kd_tree tree(2, data, {LeafSize});
    std::vector<std::uint32_t> found(trial.size());
    for (int sample = 0; sample != 3; ++sample) {
        trial.time(trial.size(), [&] {
            tree.buildIndex();
            for (std::size_t i = 0; i != found.size(); ++i) {
                const float at[] = {data.points[i].x, data.points[i].y};
                index_sum seen;
                tree.findNeighbors(seen, at, {});
                found[i] = seen.sum;
            }
        });
    }
    for (const std::uint32_t sum : found) trial.checksum(sum);
}

template <std::size_t LeafSize>
void nearest_with_nanoflann(bench::trial& trial) {
    const cloud data{clustered(trial.size())};
    const std::vector<position> places = places_among(data.points);
    kd_tree tree(2, data, {LeafSize});
    std::vector<std::uint32_t> found(places.size());
    for (int sample = 0; sample != 3; ++sample) {
        trial.time(trial.size(), [&] {
            tree.buildIndex();
            for (std::size_t i = 0; i != places.size(); ++i) {
                const float at[] = {places[i].x, places[i].y};
                float distance = 0;
                tree.knnSearch(at, 1, &found[i], &distance);
            }
        });
    }
    for (std::size_t i = 0; i != places.size(); ++i) trial.checksum(squared_distance(places[i], data.points[found[i]]));
}

#endif

const bench::add neighbours_row{
    {.name = "spatial.neighbours",
     .target = 0.33,
     .sizes = {100'000, 10'000},
     .takt = neighbours_with_takt<1>,
     .baselines = {{"nanoflann, leaves of 10", BENCH_IF(NANOFLANN, neighbours_with_nanoflann<10>)},
                   {"nanoflann, leaves of 32", BENCH_IF(NANOFLANN, neighbours_with_nanoflann<32>)}}}};

const bench::add nearest_row{
    {.name = "spatial.nearest",
     .target = 0.7,
     .sizes = {100'000, 10'000},
     .takt = nearest_with_takt,
     .baselines = {{"nanoflann, leaves of 10", BENCH_IF(NANOFLANN, nearest_with_nanoflann<10>)},
                   {"nanoflann, leaves of 32", BENCH_IF(NANOFLANN, nearest_with_nanoflann<32>)}}}};

const bench::add threads_row{{.name = "spatial.threads",
                              .target = 0.55,
                              .statistic = bench::statistic::median,
                              .sizes = {100'000, 10'000},
                              .takt = neighbours_with_takt<2>,
                              .baselines = {{"Takt, 1 thread", neighbours_with_takt<1>}}}};

} // namespace
} // namespace spatial_bench
