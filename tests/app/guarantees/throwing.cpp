#include "ecs/validate.hpp"

#include <takt/app/app.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>
#include <support/limited_memory.hpp>

#include <string>
#include <vector>

// Throws from the nth piece of user code that an operation runs, for each n.
namespace throwing_test {

using takt::entity;

struct blown {};
int fuse = -1;
int living = 0;

void burn() {
    if (fuse < 0) return;
    if (fuse-- == 0) throw blown{};
}

/// Like any class with a declared destructor, it has no move constructor.
template <int Use>
struct brittle {
    brittle() { burn(), ++living; }
    brittle(const brittle& other) : cells(other.cells) { burn(), ++living; }
    brittle& operator=(const brittle& other) {
        burn();
        if (this != &other) cells = other.cells;
        return *this;
    }
    ~brittle() { --living; }

    std::vector<int> cells;
};
struct part : brittle<0> {};
struct boxed_part : brittle<1> {};
struct stock : brittle<2> {};
struct late_stock : brittle<3> {};
struct memory : brittle<4> {};
struct workings : brittle<5> {};
struct message : brittle<6> {};
struct sound : brittle<7> {};
TAKT_DESCRIBE(part, cells);
TAKT_DESCRIBE(boxed_part, cells);
TAKT_DESCRIBE(stock, cells);
TAKT_DESCRIBE(late_stock, cells);
TAKT_DESCRIBE(memory, cells);
TAKT_DESCRIBE(workings, cells);
TAKT_DESCRIBE(message, cells);
TAKT_DESCRIBE(sound, cells);
TAKT_TRAITS(part, takt::trait::tracked);
TAKT_TRAITS(boxed_part, takt::trait::boxed);

struct mesh {};
TAKT_TRAITS(mesh, takt::trait::transient);

void work(takt::query<part> parts, takt::resource<stock> kept, takt::local<memory> mine, takt::scratch<workings> notes,
          takt::commands commands, takt::event_writer<message> news, takt::effects<sound> sounds) {
    parts.each([&](entity e, part& p) {
        p.cells.push_back(1);
        if (p.cells.size() == 3) commands.destroy(e);
    });
    for (std::vector<int>* cells : {&kept->cells, &mine->cells, &notes->cells}) cells->push_back(2);
    commands.spawn(part{}, boxed_part{}, takt::name{"new"});
    news.send({});
    sounds.send({});
    burn();
}

struct game : takt::app<> {
    explicit game(std::pmr::memory_resource* from = std::pmr::new_delete_resource())
        : app({.threads = 1, .memory = from}) {
        on_tick("work", work).when([] { return burn(), true; });
        on_tick("read", [](takt::event_reader<message>, takt::query<takt::changed<part>>, takt::removed<part>) {
        }).every(4);
        on_frame("show", [](takt::query<takt::changed<part>>, takt::removed<part>) {});
        world().on_add<part>(burn);
        world().on_remove<part>(burn);
        on_effect<sound>(burn);
        world().spawn(part{}, mesh{});
        step(2);
    }
};

std::string state_of(const game& app) {
    takt::detail::validate(app.world());
    return std::to_string(takt::hash(app)) + *takt::save_bytes(app);
}

/// Calls `attempt(blow)` until `blow(operation)` no longer throws. `arm` is told how much should succeed first.
template <class Arm, class Attempt>
void at_each_failure(Arm arm, Attempt attempt) {
    bool failed = true;
    int count = 0;
    for (; failed && !testing::Test::HasFailure(); ++count) {
        SCOPED_TRACE(count);
        attempt([&](auto operation) {
            arm(count);
            try {
                operation();
                failed = false;
            } catch (const blown&) {
                failed = true;
            } catch (const std::bad_alloc&) {
                failed = true;
            }
            arm(-1);
            return failed;
        });
        EXPECT_EQ(living, 0);
    }
    EXPECT_GT(count, 3);
}

void light(int after) { fuse = after; }

template <class Blow>
void try_a_restore(game& app, bool from_a_stranger, Blow blow) {
    const takt::snapshot earlier = from_a_stranger ? game().snapshot() : app.snapshot();
    app.step(3);
    app.on_tick("late", [](takt::resource<late_stock> late) { late->cells.push_back(3); });
    const entity dressed = app.world().spawn(mesh{});
    app.step();
    const std::string now = state_of(app);
    if (blow([&] { app.restore(earlier); })) {
        EXPECT_TRUE(state_of(app) == now);
        EXPECT_TRUE(app.world().has<mesh>(dressed));
        app.restore(earlier);
    }
    EXPECT_EQ(app.clock().tick(), 2U);
    EXPECT_TRUE(app.world().resource<const late_stock>()->cells.empty());
    EXPECT_EQ(app.world().resource<const stock>()->cells.size(), 2U);
    takt::detail::validate(app.world());
}

TEST(throwing, a_restore_is_all_or_nothing) {
    for (const bool stranger : {false, true})
        at_each_failure(light, [&](auto blow) {
            game app;
            try_a_restore(app, stranger, blow);
        });
}

TEST(throwing, a_restore_that_runs_out_of_memory_changes_nothing) {
    support::limited_memory limited;
    at_each_failure([&](int after) { limited.fail_after = after; },
                    [&](auto blow) {
                        game app(&limited);
                        try_a_restore(app, true, blow);
                    });
}

TEST(throwing, a_load_is_all_or_nothing) {
    const std::string bytes = *takt::save_bytes(game());
    takt::save_schema migrating(1);
    migrating.migrate<memory>(1, [](const takt::saved_value&, memory&) { burn(); });
    migrating.migrate(1, [](takt::world& loaded) { loaded.destroy(loaded.spawn(part{})), burn(); });
    for (const takt::save_schema& schema : {takt::save_schema(), migrating})
        at_each_failure(light, [&](auto blow) {
            game app;
            std::size_t notes_kept = 0;
            app.on_tick("late", [&](takt::resource<late_stock> late, takt::scratch<const workings> notes) {
                late->cells.push_back(3);
                notes_kept = notes->cells.size();
            });
            const entity dressed = app.world().spawn(mesh{});
            app.step();
            const std::string now = state_of(app);
            const auto load = [&] { EXPECT_TRUE(takt::load_bytes(app, bytes, schema)); };
            if (blow(load)) {
                EXPECT_TRUE(state_of(app) == now);
                EXPECT_TRUE(app.world().has<mesh>(dressed));
                app.step();
                EXPECT_EQ(notes_kept, 4U);
                load();
            }
            EXPECT_EQ(app.clock().tick(), 2U);
            EXPECT_TRUE(app.world().resource<const late_stock>()->cells.empty());
            app.step();
            EXPECT_EQ(notes_kept, 1U);
            EXPECT_EQ(app.world().resource<const stock>()->cells.size(), 3U);
        });
}

TEST(throwing, a_snapshot_changes_nothing_and_can_be_taken_again) {
    at_each_failure(light, [](auto blow) {
        game app;
        const std::string before = state_of(app);
        blow([&] { static_cast<void>(app.snapshot()); });
        const takt::snapshot second = app.snapshot();
        app.step();
        app.restore(second);
        EXPECT_TRUE(state_of(app) == before);
    });
}

TEST(throwing, a_tick_can_be_undone_and_run_again_and_its_effect_arrives_once) {
    at_each_failure(light, [](auto blow) {
        game app;
        game calm;
        calm.step(2);
        int heard = 0;
        app.on_effect<sound>([&] { ++heard; });
        const takt::snapshot before = app.snapshot();
        blow([&] { app.step(2); });
        takt::detail::validate(app.world());
        app.restore(before);
        app.step(2);
        EXPECT_TRUE(state_of(app) == state_of(calm));
        EXPECT_EQ(heard, 2);
    });
}

struct chime {
    int pitch = 0;
};
struct flash {};
TAKT_DESCRIBE(chime, pitch);
TAKT_DESCRIBE(flash);

TEST(throwing, a_handler_keeps_no_effect_from_the_others_and_the_first_exception_arrives) {
    takt::app app({.threads = 1});
    app.on_tick("play", [](takt::effects<chime> chimes, takt::effects<flash> flashes) {
        chimes.send({1}), chimes.send({2}), flashes.send({});
    });
    std::string heard;
    app.on_effect<chime>([](const chime& c) { throw std::runtime_error(std::to_string(c.pitch)); });
    app.on_effect<chime>([&](const chime& c) { heard += std::to_string(c.pitch); });
    app.on_effect<flash>([&] { heard += '!'; });
    try {
        app.step(5);
    } catch (const std::runtime_error& first) {
        heard += first.what();
    }
    EXPECT_EQ(heard, "12!1");
    EXPECT_EQ(app.clock().tick(), 1U);
}

} // namespace throwing_test
