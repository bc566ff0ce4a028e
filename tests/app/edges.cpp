#include "features.hpp"

#include <memory>

namespace edges_test {

using namespace features;

struct buttons {
    std::uint64_t pressed = 0;
};

// Each player's input, unless it is zero, comes out as an effect.
struct edges : testing::Test {
    edges() {
        app.on_tick("echo", [](takt::input<buttons> players, takt::effects<hit> out) {
            for (std::size_t player = 0; player != 3; ++player)
                if (players[player].pressed != 0) out.send({players[player].pressed});
        });
        app.on_effect<hit>([this](const hit& h, std::uint64_t tick) { note('+', h, tick); });
        app.on_effect_withdrawn<hit>([this](const hit& h, std::uint64_t tick) { note('-', h, tick); });
    }
    void note(char sign, const hit& h, std::uint64_t tick) {
        log += sign + std::to_string(h.number) + "@" + std::to_string(tick) + " ";
    }
    std::string step(std::uint64_t ticks) {
        app.step(ticks);
        return take(log);
    }

    std::string log;
    takt::app<> app{{.threads = 3, .effect_memory = 5}};
};

TEST_F(edges, input_holds_until_it_is_set_again_and_is_not_state) {
    const std::uint64_t hash = takt::hash(app);
    app.set_input(buttons{7}, 1);
    EXPECT_EQ(takt::hash(app), hash);
    EXPECT_EQ(step(2), "+7@0 +7@1 ");
    app.set_input(buttons{8});
    EXPECT_EQ(step(1), "+8@2 +7@2 ");
    app.on_tick("cheat", [&](takt::world&) { app.set_input(buttons{}); });
    EXPECT_TRUE(support::violates("between ticks", [&] { app.step(); }));
}

TEST_F(edges, a_rerun_delivers_and_withdraws_only_the_difference) {
    const takt::snapshot start = app.snapshot();
    app.set_input(buttons{1}, 0);
    app.set_input(buttons{2}, 1);
    EXPECT_EQ(step(2), "+1@0 +2@0 +1@1 +2@1 ");
    app.restore(start);
    EXPECT_EQ(step(1), "");
    app.set_input(buttons{2}, 0);
    EXPECT_EQ(step(1), "-1@1 +2@1 ");
    app.restore(start);
    EXPECT_EQ(step(2), "-1@0 +2@0 ");
}

TEST_F(edges, effects_are_remembered_for_a_bounded_time_and_not_across_a_load) {
    app.set_input(buttons{1});
    const takt::snapshot start = app.snapshot();
    step(25);
    const takt::snapshot recent = app.snapshot();
    step(5);
    app.restore(recent);
    EXPECT_EQ(step(5), "");
    app.restore(start);
    EXPECT_EQ(step(1), "+1@0 ");
    app.restore(takt::world().snapshot());
    EXPECT_EQ(step(1), "+1@0 ");
}

TEST_F(edges, effects_of_start_up_are_delivered_once_and_stand) {
    app.on_start("fanfare", [](takt::effects<hit> out) { out.send({9}); });
    app.set_input(buttons{9});
    const takt::snapshot unstarted = app.snapshot();
    EXPECT_EQ(step(0), "+9@0 ");
    const takt::snapshot started = app.snapshot();
    EXPECT_EQ(step(1), "+9@0 ");
    for (const takt::snapshot& each : {started, unstarted}) {
        app.restore(each);
        EXPECT_EQ(step(1), "");
    }
}

TEST_F(edges, effects_from_par_each_are_in_serial_order) {
    app.world().spawn_many(1000, health{});
    app.on_tick("all", [](takt::query<const health> all, takt::effects<hit> out) {
        all.par_each([&](entity e, const health&) { out.send({e.index()}); });
    });
    std::string expected;
    for (int i = 0; i != 1000; ++i) expected += "+" + std::to_string(i) + "@0 ";
    EXPECT_EQ(step(1), expected);
}

TEST(cosmetic_world, never_changes_a_simulation_id_or_hash_and_outlives_a_restore) {
    takt::app shown{{.threads = 3}};
    takt::app headless{{.threads = 1}};
    for (takt::app<>* app : {&shown, &headless})
        app->on_tick("spawn", [](takt::commands commands) { commands.spawn(health{2, {}}); });
    shown.on_frame("spark", [](takt::query<const health, takt::added<health>> born,
                               takt::cosmetic<takt::commands> commands, takt::cosmetic<takt::resource<hit>> count) {
        born.par_each([&](const health& h) { commands.spawn(h); });
        count->number += born.count();
    });
    shown.on_frame("fade", [](takt::cosmetic<takt::query<health>> sparks, takt::cosmetic<takt::commands> commands) {
        sparks.par_each([&](entity e, health& h) {
            if (--h.points == 0) commands.destroy(e);
        });
    });
    const takt::snapshot start = shown.snapshot();
    for (int tick = 0; tick != 5; ++tick) {
        shown.step();
        shown.frame({});
        headless.step();
        EXPECT_EQ(takt::hash(shown), takt::hash(headless));
    }
    EXPECT_EQ(shown.world().spawn(health{}), headless.world().spawn(health{}));
    shown.restore(start);
    EXPECT_EQ(shown.cosmetic_world().size(), 2U);
    EXPECT_EQ(shown.cosmetic_world().resource<const hit>()->number, 5U);
    EXPECT_EQ(shown.world().resource<const hit>(), nullptr);
}

TEST(system_objects, keep_their_alignment_and_end_once) {
    struct alignas(128) wide {
        std::shared_ptr<int> runs;
        void update(takt::query<const health>, takt::event_reader<hit>, takt::entities) const {
            if (reinterpret_cast<std::uintptr_t>(this) % 128 == 0) ++*runs;
        }
    };
    const auto runs = std::make_shared<int>(0);
    takt::app app;
    app.on_tick("wide", wide{runs}).when([runs] { return *runs < 2; });
    app.step(3);
    EXPECT_EQ(*runs, 2);
    EXPECT_EQ(runs.use_count(), 3);
    app.remove_system("wide");
    EXPECT_EQ(runs.use_count(), 1);
}

} // namespace edges_test
