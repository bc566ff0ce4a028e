#include <takt/app/app.hpp>
#include <takt/app/snapshot_ring.hpp>
#include <takt/state/hash.hpp>

#include <support/limited_memory.hpp>
#include <support/shuffling_executor.hpp>

#include <functional>

namespace one_result_test {

struct place {
    float x;
};
struct speed {
    float x;
};
struct energy {
    int amount;
    takt::entity parent;
};
struct tired {};
struct totals {
    float mean;
    float noise;
};
TAKT_DESCRIBE(place, x);
TAKT_DESCRIBE(speed, x);
TAKT_DESCRIBE(energy, amount, parent);
TAKT_DESCRIBE(tired);
TAKT_DESCRIBE(totals, mean, noise);

void steer(takt::query<speed, const place> all, takt::resource<const totals> sums, takt::random_source random) {
    all.par_each([&](takt::entity e, speed& v, const place& p) {
        v.x += (sums->mean - p.x) * 0.01F + random.of(e).between(-1.0F, 1.0F);
    });
}

void move(takt::query<place, const speed, takt::without<tired>> all) {
    all.par_each([](place& p, const speed& v) { p.x += v.x; });
}

void live(takt::query<energy> all, takt::commands commands, takt::random_source random) {
    all.par_each([&](takt::entity e, energy& own) {
        takt::rng dice = random.of(e);
        own.amount += dice.between(-2, 2);
        if (dice.chance(0.03F)) commands.destroy(e);
        if (dice.chance(0.03F)) commands.spawn(place{dice.unit()}, speed{}, energy{own.amount, e});
    });
}

void tire(takt::query<const energy> all, takt::entities entities, takt::commands commands) {
    all.par_each([&](takt::entity e, const energy& own) {
        if (own.amount < 0 && !entities.alive(own.parent)) commands.add(e, tired{});
        if (own.amount > 0) commands.remove<tired>(e);
    });
}

void sum_up(takt::query<const place> all, takt::resource<totals> sums, takt::workers workers, takt::commands commands) {
    sums->mean = all.par_reduce(0.0F, [](float& sum, const place& p) { sum += p.x; }, std::plus{}) / 3'000;
    sums->noise = workers.parallel_reduce(
        999, 0.0F, [&](std::size_t i) { return sums.read().mean / static_cast<float>(i + 1); }, std::plus{});
    workers.parallel_for(8, [&](std::size_t i) { commands.spawn(energy{static_cast<int>(i), {}}); });
}

void set_up(takt::app<>& app) {
    app.world().spawn_many(3'000, place{}, speed{}, energy{});
    app.on_tick("steer", steer);
    app.on_tick("live", live);
    app.on_tick("move", move);
    app.on_tick("tire", tire);
    app.end_stage();
    app.on_tick("sum up", sum_up);
}

std::uint64_t hash_after_ticks(const takt::options& settings) {
    takt::app app(settings);
    set_up(app);
    app.step(12);
    return takt::hash(app);
}

TEST(one_result, at_any_thread_count_and_with_random_delays) {
    const std::uint64_t serial = hash_after_ticks({.threads = 1});
    EXPECT_NE(hash_after_ticks({.threads = 1, .seed = 1}), serial);
    for (const unsigned threads : {2U, 3U, 8U, 32U}) {
        EXPECT_EQ(hash_after_ticks({.threads = threads}), serial) << threads << " threads";
        support::shuffling_executor pool(threads);
        EXPECT_EQ(hash_after_ticks({.pool = &pool}), serial) << threads << " delayed threads";
    }
}

TEST(one_result, after_a_restore_to_any_tick) {
    takt::app app({.threads = 2});
    set_up(app);
    takt::snapshot_ring ring(8);
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick != 8; ++tick) {
        ring.record(app);
        hashes.push_back(takt::hash(app));
        app.step();
    }
    for (const std::size_t tick : {3U, 6U, 0U, 5U}) {
        app.restore(ring.at(tick));
        EXPECT_EQ(takt::hash(app), hashes[tick]);
        app.step(7 - tick);
        EXPECT_EQ(takt::hash(app), hashes[7]);
    }
}

TEST(one_result, ticks_that_have_run_before_take_no_more_memory) {
    support::limited_memory memory;
    takt::app app({.threads = 2, .memory = &memory});
    set_up(app);
    const takt::snapshot start = app.snapshot();
    const auto again = [&] {
        const std::size_t before = memory.allocations;
        app.step(10);
        app.restore(start);
        return memory.allocations - before;
    };
    EXPECT_GT(again(), 0U);
    EXPECT_EQ(again(), 0U);
}

TEST(one_result, nor_do_they_when_their_loops_are_cut_more_finely) {
    struct cutting_executor final : takt::executor {
        [[nodiscard]] unsigned thread_count() const noexcept override { return 2; }
        void run(std::size_t count, range_body body) override {
            for (std::size_t i = 0; i < count; i += piece) body(i, std::min(count, i + piece));
        }
        std::size_t piece = 1'000;
    } pool;
    support::limited_memory memory;
    takt::world world({.pool = &pool, .memory = &memory});
    world.spawn_many(20'000, place{});
    const auto mark_a_few = [&] {
        world.defer([&](takt::commands commands) {
            world.query<const place>().par_each([&](takt::entity e, const place&) {
                if (e.index() % 64 == 0) commands.add(e, tired{});
            });
        });
        return memory.allocations;
    };
    const std::size_t warm = mark_a_few();
    pool.piece = 1;
    EXPECT_EQ(mark_a_few(), warm);
}

} // namespace one_result_test
