#include <takt/ecs/reflect.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>
#include <takt/takt.hpp>

#include <gtest/gtest.h>
#include <support/violation.hpp>

#include <algorithm>
#include <string>
#include <thread>
#include <vector>

namespace paged_test {

using takt::entity;
using takt::paged_vector;

constexpr std::size_t page = paged_vector<int>::page_size;

static_assert(std::ranges::forward_range<paged_vector<int>>);

template <class T>
std::size_t pages_not_shared(const paged_vector<T>& a, const paged_vector<T>& b) {
    std::size_t count = 0;
    for (std::size_t n = 0; n != a.page_count(); ++n) count += a.page(n).data() != b.page(n).data() ? 1U : 0U;
    return count;
}

struct tile {
    std::uint8_t kind = 0;
    float height = 0;
    entity owner;
    bool operator==(const tile&) const = default;
};
struct land {
    paged_vector<tile> tiles;
    paged_vector<std::string> signs;
};
struct plain_land {
    std::vector<tile> tiles;
    std::vector<std::string> signs;
};
TAKT_DESCRIBE(tile, kind, height, owner);
TAKT_DESCRIBE(land, tiles, signs);
TAKT_DESCRIBE_AS(plain_land, "land", tiles, signs);
TAKT_TRAITS(land, takt::trait::tracked);

bool same(const land& paged, const plain_land& plain) {
    return std::ranges::equal(paged.tiles, plain.tiles) && std::ranges::equal(paged.signs, plain.signs);
}

std::string lines(const std::vector<takt::difference>& found) {
    std::string text;
    for (const takt::difference& each : found) text += each.message() + '\n';
    return text;
}

void change(takt::rng& random, land& paged, plain_land& plain) {
    const std::size_t sizes[] = {0, 1, page - 1, page, page + 1, 3 * page + 7};
    const std::size_t size = sizes[random.below(6)];
    const std::size_t index = random.below(static_cast<std::uint32_t>(plain.tiles.size() + 1));
    const tile value{static_cast<std::uint8_t>(random.below(2)), 1, {}};
    switch (random.below(6)) {
    case 0: paged.tiles.resize(size, value), plain.tiles.resize(size, value); break;
    case 1: paged.signs.resize(size % 1030), plain.signs.resize(size % 1030); break;
    case 2:
        if (index < plain.signs.size()) paged.signs.edit(index) = plain.signs[index] += "a road to nowhere";
        break;
    default:
        if (index < plain.tiles.size()) paged.tiles.edit(index) = plain.tiles[index] = value;
    }
}

TEST(paged_vector, follows_a_plain_vector_through_snapshots_hashes_diffs_saves_and_change_detection) {
    for (std::uint64_t seed = 0; seed != 4; ++seed) {
        takt::rng random(seed);
        takt::app app({.threads = 1});
        std::size_t reported = 0;
        app.on_frame("watch", [&](takt::query<takt::changed<land>> changed) { reported = changed.count(); });
        takt::world& world = app.world();
        const entity e = world.spawn(land{});
        plain_land model;
        std::vector<std::pair<takt::snapshot, plain_land>> kept{{app.snapshot(), model}};
        for (int step = 0; step != 40; ++step) {
            app.frame({});
            const plain_land before = model;
            for (std::uint32_t left = random.below(4); left != 0; --left) change(random, *world.get<land>(e), model);
            app.frame({});
            ASSERT_EQ(reported, same(*world.get<const land>(e), before) ? 0U : 1U);

            const auto [earlier, then] = kept[random.below(static_cast<std::uint32_t>(kept.size()))];
            takt::world other;
            other.restore(earlier);
            ASSERT_TRUE(same(*other.get<const land>(e), then));
            ASSERT_EQ(takt::hash(other) == takt::hash(world), same(*world.get<const land>(e), then));
            const std::string bytes = *takt::save_bytes(app);
            ASSERT_EQ(lines(takt::diff(other, world, 9)), lines(*takt::diff_saves(*takt::save_bytes(other), bytes, 9)));

            const std::uint64_t hash = takt::hash(world);
            switch (random.below(5)) {
            case 0: kept.emplace_back(app.snapshot(), model); break;
            case 1: app.restore(earlier), model = then; break;
            case 2:
                ASSERT_TRUE(takt::load_bytes(app, bytes));
                ASSERT_EQ(takt::hash(world), hash);
                break;
            default: break;
            }
            ASSERT_TRUE(same(*world.get<const land>(e), model));
        }
    }
}

TEST(paged_vector, grows_and_shrinks_across_branches_and_leaves_its_copies_alone) {
    takt::rng random(5);
    std::vector<std::pair<paged_vector<int>, std::vector<int>>> all(3);
    for (int step = 0; step != 60; ++step) {
        auto& [paged, plain] = all[random.below(3)];
        const std::size_t size = std::size_t{random.below(4)} * 32 * page + random.below(3) * (page - 1);
        if (step % 3 == 0) std::tie(paged, plain) = all[random.below(3)];
        paged.resize(size, step), plain.resize(size, step);
        if (size != 0) paged.edit_page(size / 2 / page)[size / 2 % page] = plain[size / 2] = -step;
        for (const auto& [one, expected] : all) {
            ASSERT_EQ(one.size(), expected.size());
            for (std::size_t n = 0; n != one.page_count(); ++n)
                ASSERT_TRUE(std::equal(one.page(n).begin(), one.page(n).end(), &expected[n * page]));
        }
    }
}

TEST(paged_vector, copies_only_the_pages_that_a_parallel_loop_edits) {
    takt::thread_pool pool(4);
    paged_vector<int> cells(70 * page);
    for (int round = 1; round <= 20; ++round) {
        const paged_vector<int> before = cells;
        paged_vector<int> dropped = cells;
        std::thread other([&] { dropped.edit(0) = -1, dropped.clear(); });
        pool.parallel_for(cells.page_count() * 4, [&](std::size_t quarter) {
            const std::size_t index = quarter * page / 4;
            if (cells[index] == round - 1 && quarter / 4 % 10 == 0) cells.edit(index) = round;
        });
        other.join();
        ASSERT_EQ(pages_not_shared(cells, before), 7U);
        for (std::size_t index = 0; index != cells.size(); index += page / 4) {
            ASSERT_EQ(cells[index], index / page % 10 == 0 ? round : 0);
            ASSERT_EQ(before[index], index / page % 10 == 0 ? round - 1 : 0);
        }
    }
}

int conversions = 0;
struct counted {
    int value = 0;
};
struct survey {
    paged_vector<counted> cells;
};
TAKT_DESCRIBE(survey, cells);

} // namespace paged_test

template <>
struct takt::stored_as<paged_test::counted> {
    using type = int;
    static int to_stored(const paged_test::counted& from) { return ++paged_test::conversions, from.value; }
    static paged_test::counted from_stored(int value) { return {value}; }
};

namespace paged_test {

TEST(paged_vector, a_diff_looks_only_at_the_pages_that_were_edited) {
    takt::world world;
    world.set_resource(survey{paged_vector<counted>(100 * page)});
    const takt::snapshot before = world.snapshot();
    world.resource<survey>()->cells.edit(50 * page + 3).value = 7;
    conversions = 0;
    EXPECT_EQ(lines(takt::diff(before, world.snapshot())), "survey.cells[51203]: 0 != 7\n");
    EXPECT_LT(conversions, static_cast<int>(4 * page));
}

TEST(paged_vector, is_cloned_read_by_name_and_loaded_as_a_vector_is) {
    takt::world world;
    const entity e = world.spawn(land{paged_vector<tile>(page + 5), {}});
    world.get<land>(e)->tiles.edit(page + 1).owner = e;
    const entity copy = world.clone(e);
    EXPECT_EQ(world.get<const land>(copy)->tiles[page + 1].owner, copy);
    EXPECT_EQ(world.get<const land>(e)->tiles[page + 1].owner, e);

    const takt::snapshot before = world.snapshot();
    ASSERT_TRUE(takt::write_field(world, e, "land.tiles[1026].kind", "4"));
    EXPECT_EQ(*takt::read_field(world, e, "land.tiles[1026].kind"), "4");
    EXPECT_EQ(lines(takt::diff(before, world.snapshot())), "entity 0v1: land.tiles[1026].kind: 0 != 4\n");

    takt::world plain;
    plain.on_add<plain_land>([] {});
    const takt::result<> loaded = takt::load_bytes(plain, *takt::save_bytes(world));
    ASSERT_TRUE(loaded) << loaded.error().message();
    EXPECT_TRUE(same(*world.get<const land>(e), *plain.get<const plain_land>(e)));
    const std::uint64_t hash = takt::hash(world);
    ASSERT_TRUE(takt::load_bytes(world, *takt::save_bytes(plain)));
    EXPECT_EQ(takt::hash(world), hash);
}

struct brittle {
    static inline int copies_left = -1;
    static inline int living = 0;
    brittle() { ++living; }
    brittle(const brittle& /*other*/) {
        if (copies_left-- == 0) throw std::runtime_error("no more");
        ++living;
    }
    brittle& operator=(const brittle&) = default;
    ~brittle() { --living; }
};

TEST(paged_vector, is_as_it_was_if_a_copy_throws) {
    for (const int copies : {0, 5, 1030, 40'000}) {
        {
            paged_vector<brittle> all(page + 10);
            const paged_vector<brittle> shared = all;
            brittle::copies_left = copies;
            EXPECT_THROW(all.resize(50'000, brittle{}), std::runtime_error);
            EXPECT_EQ(all.size(), page + 10);
            brittle::copies_left = 3;
            EXPECT_THROW(static_cast<void>(all.edit(0)), std::runtime_error);
            EXPECT_EQ(all.page(0).data(), shared.page(0).data());
            all.resize(2 * page + 1);
        }
        EXPECT_EQ(brittle::living, 0);
    }
}

TEST(paged_vector, refuses_what_lies_past_its_end) {
    paged_vector<int> cells(10);
    EXPECT_TRUE(support::violates("below its size", [&] { static_cast<void>(cells[10]); }));
    EXPECT_TRUE(support::violates("below its size", [&] { static_cast<void>(cells.edit(10)); }));
    EXPECT_TRUE(support::violates("page_count", [&] { static_cast<void>(cells.edit_page(1)); }));
    EXPECT_TRUE(support::violates("negative", [&] { cells.resize(static_cast<std::size_t>(-1)); }));
}

} // namespace paged_test
