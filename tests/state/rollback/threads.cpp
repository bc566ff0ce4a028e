#include "ecs/validate.hpp"

#include <jobs/executors.hpp>
#include <support/limited_memory.hpp>
#include <support/sharing.hpp>

#include <takt/state/hash.hpp>
#include <takt/takt.hpp>

#include <gtest/gtest.h>

// Snapshots, restores and hashes on several threads. The model is what queries read when a snapshot was asked for.
namespace threads_test {
using takt::entity;

struct place {
    std::uint32_t x = 0;
    std::uint8_t floor = 0;
};
struct fuel {
    std::uint32_t left = 0;
};
struct cargo {
    std::array<std::uint32_t, 80> crates{};
};
struct label {
    std::string text;
};
struct chart {
    takt::paged_vector<std::uint32_t> tiles;
};
struct docked {};
TAKT_DESCRIBE(place, x, floor);
TAKT_DESCRIBE(fuel, left);
TAKT_TRAITS(fuel, takt::trait::tracked);
TAKT_DESCRIBE(cargo, crates);
TAKT_DESCRIBE(label, text);
TAKT_DESCRIBE(chart, tiles);
TAKT_DESCRIBE(docked);

/// Its copies must be made on the thread that asks for them, and one of them can be told to throw.
struct homebody {
    static inline std::thread::id home = std::this_thread::get_id();
    static inline int throw_after = -1;

    homebody() = default;
    homebody(const homebody& from) : value(from.value) {
        EXPECT_EQ(std::this_thread::get_id(), home);
        if (std::exchange(throw_after, std::max(throw_after - 1, -1)) == 0) throw 7;
    }
    homebody& operator=(const homebody&) = default;

    int value = 0;
};
TAKT_DESCRIBE(homebody, value);

std::uint64_t digest(const takt::world& world) {
    std::uint64_t sum = 0;
    const auto add = [&](entity e, std::uint64_t value) { sum = (sum ^ e.bits()) * 0x9E37'79B9'7F4A'7C15U + value; };
    world.query<const place>().each([&](entity e, const place& p) { add(e, p.x * 3U + p.floor); });
    world.query<const fuel>().each([&](entity e, const fuel& f) { add(e, f.left); });
    world.query<const cargo>().each([&](entity e, const cargo& c) { add(e, c.crates.back()); });
    world.query<const label>().each([&](entity e, const label& l) { add(e, l.text.size()); });
    world.query<const chart>().each([&](entity e, const chart& c) { add(e, c.tiles[70]); });
    world.query<takt::with<docked>>().each([&](entity e) { add(e, 1); });
    return sum + world.size();
}

/// Few entities, spread thinly over the pages of three groups.
void populate(takt::world& world) {
    chart shared{takt::paged_vector<std::uint32_t>(100)};
    world.spawn_many(3'000, place{}, fuel{});
    world.spawn_many(4'000, place{}, cargo{});
    world.spawn_many(1'500, place{}, label{"a text that is too long for the string itself"});
    world.spawn_many(200, shared, homebody{});
    world.query<>().each([&](entity e) {
        if (e.index() % 29 != 0 && e.index() / 64 != 5) world.destroy(e);
    });
}

/// Passes work on to another executor, and counts the calls.
class counted_pool final : public takt::executor {
public:
    explicit counted_pool(takt::executor& inner) : inner_(inner) {}
    [[nodiscard]] unsigned thread_count() const noexcept override { return inner_.thread_count(); }
    void run(std::size_t count, range_body body) override {
        ++calls;
        if (refuses) throw std::bad_alloc();
        inner_.run(count, body);
    }
    /// How many calls `action` makes.
    int calls_of(takt::function_ref<void()> action) {
        calls = 0;
        action();
        return calls;
    }

    std::atomic<int> calls{0};
    bool refuses = false;

private:
    takt::executor& inner_;
};

/// Each way of writing comes first in some ticks.
struct game : takt::app<> {
    game(takt::executor& pool, takt::memory_ref memory = {}) : app({.pool = &pool, .memory = memory}) {
        support::share_small_work(world());
        on_tick("whole world", [this](takt::world& all) {
            if (way == 0) all.add(someone, place{77, 7});
        });
        on_tick("move", [this](takt::query<place> all, takt::query<place, takt::with<label>> some) {
            const auto shift = [](place& p) { ++p.x; };
            if (place* one = way == 1 ? all.get<place>(someone) : nullptr) ++one->floor;
            if (way == 2) all.each(shift);
            if (way == 3) some.par_each(shift);
            if (way == 4) all.each_sorted([](const place& p) { return p.x; }, shift);
            if (way == 5) (void)all.par_reduce(0U, [](unsigned& sum, place& p) { sum += ++p.x; }, std::plus());
            if (way == 6) all.par_each([](entity e, place& p) { return e.index() > 5'000 ? throw 6 : void(++p.x); });
            if (way < 9) all.par_each([](entity e, place& p) { p.x += e.index() % 997 == 0 ? 1U : 0U; });
        });
        on_tick("burn", [this](takt::query<fuel, place> tanks, takt::query<cargo> holds) {
            if (way % 2 == 0) tanks.par_each([](fuel& f, place& p) { f.left += ++p.x; });
            if (way % 3 == 0) holds.par_each([](entity e, cargo& c) { c.crates.back() += e.index() % 2; });
        });
        on_tick("dock", [this](takt::query<takt::changed<fuel>> burnt, takt::commands commands) {
            if (way == 7) commands.remove<place>(someone), commands.add(someone, cargo{});
            if (way == 8) burnt.each([&](entity e) { commands.add(e, docked{}); });
        });
    }

    unsigned way = 0;
    entity someone;
};

class match {
public:
    match(takt::executor& pool, std::uint64_t seed) : app_(pool), random_(seed) { populate(world_); }

    std::vector<std::uint64_t> play() {
        std::vector<std::uint64_t> hashes;
        for (int round = 0; round != 36 && !testing::Test::HasFailure(); ++round) {
            edit();
            tick();
            // Snapshots go in any order, and several may descend from one.
            if (random_.chance(0.3F)) rewind(kept_[random_.below(kept_count)]);
            if (random_.chance(0.5F)) hashes.push_back(takt::hash(app_));
        }
        for (const moment& each : kept_) rewind(each);
        return hashes;
    }

private:
    static constexpr std::uint32_t kept_count = 5;
    struct moment {
        takt::snapshot snapshot;
        std::uint64_t digest = 0;
        std::uint64_t hash = 0;
    };

    void edit() {
        std::vector<entity> all;
        world_.query<>().each([&](entity e) { all.push_back(e); });
        const entity e = app_.someone = all[random_.below(static_cast<std::uint32_t>(all.size()))];
        switch (random_.below(8)) {
        case 0: world_.destroy(e); break;
        case 1: world_.spawn_many(70, place{}, docked{}); break;
        case 2: world_.add(e, label{std::string(random_.below(50), 'a')}); break;
        case 3: world_.query<chart>().each([](chart& c) { ++c.tiles.edit(70); }); break;
        case 4: world_.remove<cargo>(e); break;
        case 5: world_.shrink_to_fit(); break;
        default: break;
        }
    }

    void tick() {
        // How much of a parallel loop runs before it throws depends on the threads, so such a tick is taken back.
        app_.way = random_.below(11);
        moment now{{}, digest(world_), takt::hash(app_)};
        const bool between_ticks = random_.chance(0.25F);
        if (between_ticks) ring_.record(app_);
        const int thrown = jobs_support::thrown_by([&] { between_ticks ? app_.step() : ring_.record_and_step(app_); });
        EXPECT_EQ(thrown, app_.way == 6 ? 6 : -1);
        now.snapshot = ring_.newest();
        if (thrown != -1) rewind(now);
        kept_[random_.below(kept_count)] = now;
    }

    void rewind(const moment& to) {
        if (!to.snapshot) return;
        app_.restore(to.snapshot);
        takt::detail::validate(world_);
        EXPECT_EQ(digest(world_), to.digest);
        EXPECT_EQ(takt::hash(app_), to.hash);
        takt::world bare;
        bare.restore(to.snapshot);
        EXPECT_EQ(takt::hash(bare), to.hash);
    }

    game app_;
    takt::world& world_ = app_.world();
    takt::rng random_;
    takt::snapshot_ring ring_{2};
    std::array<moment, kept_count> kept_;
};

TEST(threads, random_ticks_and_rewinds_match_the_model_on_any_executor) {
    takt::thread_pool one(1);
    takt::thread_pool two(2);
    jobs_support::larger_machine five(5, 5);
    jobs_support::awkward_host host;
    std::uint64_t seed = 0;
    for (takt::executor* pool : std::array<takt::executor*, 3>{&two, &five, &host}) {
        SCOPED_TRACE("seed " + std::to_string(++seed));
        EXPECT_EQ(match(*pool, seed).play(), match(one, seed).play());
    }
}

struct on_two_threads : testing::Test {
    takt::thread_pool threads{2};
    counted_pool pool{threads};
    support::limited_memory memory;
};

TEST_F(on_two_threads, large_work_goes_to_the_pool_and_small_work_does_not) {
    takt::world world({.pool = &pool});
    const entity first = world.spawn(cargo{});
    world.spawn_many(2'000, cargo{});
    takt::snapshot start;
    EXPECT_NE(pool.calls_of([&] { start = world.snapshot(); }), 0);
    EXPECT_EQ(pool.calls_of([&] { (void)takt::hash(world); }), 1);
    world.query<cargo>().each([](cargo& c) { ++c.crates[0]; });
    EXPECT_EQ(pool.calls_of([&] { world.restore(start); }), 1);

    const std::uint64_t hash = takt::hash(world);
    ++world.get<cargo>(first)->crates[0];
    EXPECT_EQ(pool.calls_of([&] {
        (void)world.snapshot();
        EXPECT_NE(takt::hash(world), hash);
        world.restore(start);
    }),
              0);
}

TEST_F(on_two_threads, a_loop_copies_the_pages_that_it_is_about_to_write) {
    takt::app app({.pool = &pool});
    app.world().spawn_many(2'000, cargo{});
    app.on_tick("load", [](takt::query<cargo> all) { all.par_each([](cargo& c) { ++c.crates.back(); }); });
    const std::uint64_t before = digest(app.world());
    takt::snapshot_ring ring(2);
    EXPECT_EQ(pool.calls_of([&] { ring.record_and_step(app); }), 1) << "the loop's own";
    EXPECT_NE(digest(app.world()), before);
    app.restore(ring.at(0));
    EXPECT_EQ(digest(app.world()), before);
}

TEST_F(on_two_threads, whatever_fails_loses_nothing) {
    game app(pool, &memory);
    populate(app.world());
    app.step();
    const std::uint64_t first = digest(app.world());
    const takt::snapshot start = app.snapshot();
    for (int attempt = 0; attempt != 12; ++attempt) {
        app.step();
        app.world().query<homebody>().each([](homebody& h) { ++h.value; });
        const std::uint64_t second = digest(app.world());
        pool.refuses = attempt % 3 == 0;
        homebody::throw_after = attempt % 4;
        memory.fail_after = attempt / 2;
        EXPECT_ANY_THROW((void)app.snapshot());
        homebody::throw_after = attempt % 4;
        EXPECT_ANY_THROW(app.restore(start));
        homebody::throw_after = memory.fail_after = -1;
        const takt::snapshot now = app.snapshot();
        const std::uint64_t hash = takt::hash(app);
        app.restore(start);
        EXPECT_EQ(digest(app.world()), first);
        app.restore(now);
        EXPECT_EQ(digest(app.world()), second);
        pool.refuses = false;
        EXPECT_EQ(takt::hash(app), hash);
    }
}

TEST_F(on_two_threads, memory_that_one_group_gave_up_serves_another) {
    takt::world world({.pool = &pool, .memory = &memory});
    world.spawn_many(4 * 4'096, place{});
    takt::snapshot last = world.snapshot();
    const auto rewrite = [&](std::uint32_t group) {
        std::vector<takt::snapshot> history;
        for (int tick = 0; tick != 12; ++tick) {
            for (std::uint32_t page = 0; page != 64; ++page)
                ++world.get<place>(world.storage().entity_at((group * 64 + page) * 64))->x;
            history.push_back(last = world.snapshot());
        }
    };
    rewrite(0);
    const std::size_t allocations = memory.allocations;
    for (const std::uint32_t group : {1U, 2U, 3U, 0U}) rewrite(group);
    EXPECT_EQ(memory.allocations, allocations);
}

TEST_F(on_two_threads, tasks_of_the_pool_may_use_one_world_at_once) {
    takt::world world({.pool = &threads});
    support::share_small_work(world);
    populate(world);
    world.remove<homebody>(world.query<>());
    takt::world twin;
    twin.restore(world.snapshot());
    for (takt::world* each : {&world, &twin}) each->query<place>().each([](place& p) { ++p.x; });
    const std::uint64_t hash = takt::hash(twin);
    threads.parallel_for(2, [&](std::size_t) {
        threads.parallel_for(3, [&](std::size_t) {
            takt::world clone({.pool = &threads});
            support::share_small_work(clone);
            EXPECT_EQ(takt::hash(world), hash);
            clone.restore(world.snapshot());
            EXPECT_EQ(takt::hash(clone), hash);
        });
    });
}

} // namespace threads_test
