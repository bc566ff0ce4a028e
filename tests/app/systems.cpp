#include <takt/app/app.hpp>

#include <support/violation.hpp>

#include <atomic>
#include <functional>
#include <numeric>
#include <set>
#include <thread>

namespace systems_test {
using namespace std::chrono_literals;

struct a {
    int value;
};
struct b {
    int value;
};

void double_a(takt::query<a> all) {
    all.each([](a& x) { x.value *= 2; });
}

struct add_to_a {
    int amount;
    void update(takt::query<a> all) const& {
        all.each([&](a& x) { x.value += amount; });
    }
};

TEST(systems, functions_structs_and_lambdas_run_in_the_order_added) {
    takt::app app({.threads = 2});
    const takt::entity e = app.world().spawn(a{1}, b{0});
    app.on_tick("add", add_to_a{3});
    app.on_tick("double", double_a);
    app.on_tick("copy", [](const takt::query<const a, b>& all) { all.each([](a x, b& y) { y.value = x.value; }); });
    app.step(2);
    EXPECT_EQ(app.world().get<b>(e)->value, 22);
    EXPECT_TRUE(support::violates("double", [&] { app.on_tick("double", double_a); }));
}

TEST(systems, that_do_not_conflict_run_at_the_same_time) {
    takt::app app({.threads = 2});
    std::atomic<int> arrived{0};
    const auto meet = [&] {
        ++arrived;
        for (int wait = 0; wait != 60'000 && arrived != 2; ++wait) std::this_thread::sleep_for(1ms);
        EXPECT_EQ(arrived, 2);
    };
    app.on_tick("a", [&](takt::query<a>, takt::commands, takt::resource<const int>) { meet(); });
    app.on_tick("b", [&](takt::query<b, takt::with<a>>, takt::commands, takt::resource<const int>) { meet(); });
    app.step();
}

TEST(systems, commands_apply_at_the_end_of_the_stage) {
    takt::app app({.threads = 2});
    std::size_t same_stage = 9;
    std::size_t next_stage = 9;
    const takt::entity doomed = app.world().spawn(b{});
    app.on_tick("spawn", [=](takt::commands commands) {
        commands.spawn(a{});
        commands.destroy(doomed);
    });
    app.on_tick("same", [&](takt::query<const a> all, takt::entities entities) {
        same_stage = all.count();
        EXPECT_TRUE(entities.alive(doomed));
    });
    app.end_stage();
    app.on_tick("next", [&](takt::query<const a> all, takt::entities entities) {
        next_stage = all.count();
        EXPECT_FALSE(entities.alive(doomed));
    });
    app.step();
    EXPECT_EQ(same_stage, 0U);
    EXPECT_EQ(next_stage, 1U);
}

TEST(systems, one_can_be_pinned_and_one_can_take_the_world_alone) {
    takt::app app({.threads = 4});
    std::atomic<int> running{0};
    const auto work = [&] {
        ++running;
        std::this_thread::sleep_for(200us);
        --running;
    };
    std::set<std::thread::id> pinned_on;
    for (const char* name : {"1", "2", "3"}) app.on_tick(name, work);
    app.on_tick("pinned", [&] { pinned_on.insert(std::this_thread::get_id()); }).pinned();
    app.on_tick("alone", [&](takt::world& world) {
        EXPECT_EQ(running, 0);
        world.spawn(a{});
    });
    app.on_tick("4", work);
    app.step(20);
    EXPECT_EQ(pinned_on, std::set{std::this_thread::get_id()});
    EXPECT_EQ(app.world().size(), 20U);
}

TEST(systems, resources_and_locals_are_state_and_scratch_is_reset) {
    takt::app app({.threads = 1});
    std::vector<int> seen;
    const auto count = [&](takt::resource<a> shared, takt::local<int> own, takt::scratch<b> rebuilt) {
        seen = {++shared->value, ++*own, ++rebuilt->value};
    };
    app.world().set_resource(a{100});
    app.on_tick("first", count);
    app.on_tick("second", count);
    app.step();
    const takt::snapshot start = app.snapshot();
    app.step(5);
    EXPECT_EQ(seen, (std::vector{112, 6, 12}));
    app.restore(start);
    EXPECT_EQ(app.clock().tick(), 1U);
    app.step();
    EXPECT_EQ(seen, (std::vector{104, 2, 2}));
}

struct table {
    std::vector<int> rows;
    std::uint64_t uses = 7;
};
TAKT_DESCRIBE(table, rows, uses);

TEST(systems, a_restore_empties_scratch_and_keeps_its_capacity) {
    takt::app app({.threads = 1});
    std::vector<std::uint64_t> seen;
    app.on_tick("fill", [&](takt::scratch<table> built, takt::scratch<std::vector<void*>> list) {
        seen = {built->rows.size(), built->rows.capacity(), built->uses++, list->size(), list->capacity()};
        built->rows = std::vector<int>(100);
        *list = std::vector<void*>(5);
    });
    const takt::snapshot start = app.snapshot();
    app.step(2);
    EXPECT_EQ(seen, (std::vector<std::uint64_t>{100, 100, 8, 5, 5}));
    app.restore(start);
    app.step();
    EXPECT_EQ(seen, (std::vector<std::uint64_t>{0, 100, 7, 0, 5}));
}

TEST(systems, a_restore_rebuilds_scratch_that_points_into_itself) {
    struct arena {
        std::vector<int> cells = std::vector<int>(10);
        int* next = cells.data();
    };
    takt::app app({.threads = 1});
    bool at_the_start = false;
    app.on_tick("take", [&](takt::scratch<arena> room) { at_the_start = room->next++ == room->cells.data(); });
    const takt::snapshot start = app.snapshot();
    app.step(2);
    EXPECT_FALSE(at_the_start);
    app.restore(start);
    app.step();
    EXPECT_TRUE(at_the_start);
}

TEST(systems, frame_systems_run_only_in_frames_and_their_locals_are_not_state) {
    takt::app app({.threads = 2});
    app.world().spawn(a{5});
    int total = 0;
    app.on_frame("sum", [&](takt::query<const a> all, takt::local<int> sum) {
        all.each([&](const a& x) { total = *sum += x.value; });
    });
    const takt::snapshot start = app.snapshot();
    app.step(3);
    EXPECT_EQ(total, 0);
    app.frame(1ms);
    app.restore(start);
    app.frame(1ms);
    EXPECT_EQ(total, 10);
}

TEST(systems, access_beyond_the_declaration_is_refused) {
    takt::app app({.threads = 1});
    const takt::entity e = app.world().spawn(a{});
    std::function<void()> cheat;
    std::function<void(takt::resource<b>, takt::local<int>)> in_loop = [](auto...) {};
    app.on_tick("cheat", [&](takt::query<const a> all, takt::resource<b> shared, takt::local<int> own) {
        if (cheat) cheat();
        all.par_each([&](const a&) { in_loop(shared, own); });
    });
    const auto refused = [&](std::string_view rule) { return support::violates(rule, [&] { app.step(); }); };
    in_loop = [](takt::resource<b> shared, auto) { ++shared->value; };
    EXPECT_TRUE(refused("writes only its arguments"));
    in_loop = [](auto, takt::local<int> own) { ++*own; };
    EXPECT_TRUE(refused("writes only its arguments"));
    in_loop = [](takt::resource<b> shared, takt::local<int> own) { EXPECT_EQ(shared.read().value + own.read(), 0); };
    app.step();
    cheat = [&] { app.world().destroy(e); };
    EXPECT_TRUE(refused("only through commands"));
    cheat = [&] { (void)app.world().get<a>(e); };
    EXPECT_TRUE(refused("only what its parameters declare"));
    cheat = [&] { app.step(); };
    EXPECT_TRUE(refused("inside a system"));
    cheat = [&] { app.on_tick("more", [] {}); };
    EXPECT_TRUE(refused("inside a system"));
}

TEST(systems, an_exception_reaches_the_caller_and_a_restore_recovers) {
    takt::app app({.threads = 3});
    const takt::entity e = app.world().spawn(a{1});
    bool fail = true;
    app.on_tick("double", double_a);
    app.on_tick("spawn", [](takt::commands commands) { commands.spawn(std::string(100, 'x')); });
    app.on_tick("throw", [&](takt::query<const a>) {
        if (fail) throw std::runtime_error("system");
    });
    const takt::snapshot start = app.snapshot();
    EXPECT_THROW(app.step(), std::runtime_error);
    fail = false;
    app.restore(start);
    app.step();
    EXPECT_EQ(app.world().get<a>(e)->value, 2);
    EXPECT_EQ(app.world().size(), 2U);
}

TEST(systems, random_numbers_depend_on_seed_system_tick_and_entity) {
    const auto draws = [](std::uint64_t seed) {
        takt::app app({.threads = 1, .seed = seed});
        app.world().spawn_many(2, a{});
        std::vector<std::uint64_t> drawn;
        for (const char* name : {"one", "two"})
            app.on_tick(name, [&](takt::query<const a> all, takt::random_source random) {
                all.each([&](takt::entity e, const a&) { drawn.push_back(random.of(e).next()); });
                drawn.push_back(random.of(1).next());
            });
        app.step(2);
        return drawn;
    };
    std::vector<std::uint64_t> all = draws(1);
    EXPECT_EQ(all, draws(1));
    for (const std::uint64_t value : draws(2)) all.push_back(value);
    EXPECT_EQ(std::set(all.begin(), all.end()).size(), 24U);
}

TEST(workers, cut_a_loop_into_the_same_ranges_at_every_thread_count) {
    const auto ranges = [](unsigned threads, std::size_t count) {
        takt::app app({.threads = threads});
        app.on_tick("cut", [count](takt::workers workers, takt::commands commands) {
            workers.parallel_for(
                count, [&](std::size_t begin, std::size_t end) { commands.spawn(a{static_cast<int>(end - begin)}); });
        });
        app.step();
        std::vector<int> sizes;
        app.world().query<a>().each([&](a& size) { sizes.push_back(size.value); });
        return sizes;
    };
    const std::vector<int> alone = ranges(1, 1'000);
    EXPECT_EQ(std::accumulate(alone.begin(), alone.end(), 0), 1'000);
    EXPECT_EQ(ranges(3, 1'000), alone);
    EXPECT_TRUE(ranges(3, 0).empty());
}

} // namespace systems_test
