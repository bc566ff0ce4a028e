#include "net/status_board.hpp"
#include "scene.hpp"
#include "screen.hpp"
#include "state/kinds/estate.hpp"
#include "support/violation.hpp"
#include "support/watched_game.hpp"

#include <takt/ext/imgui/inspector.hpp>

#include <functional>
#include <memory>

namespace imgui_tests::panels {

using takt::entity;

/// An ImGui program without a back end, and a person who uses it.
struct inspector : testing::Test, screen_reader {
    inspector() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {800, 800};
        io.DeltaTime = 0.05f;
        io.MousePos = {0, 0};
        unsigned char* pixels = nullptr;
        io.Fonts->GetTexDataAsAlpha8(&pixels, nullptr, nullptr);
    }
    ~inspector() override { ImGui::DestroyContext(); }

    void frames(int count = 3) {
        while (count-- != 0) {
            ImGui::NewFrame();
            learn_font();
            show();
            ImGui::Render();
            read();
        }
    }
    void point_at(const std::string& text, float right = 0) {
        frames();
        ASSERT_TRUE(shows(text)) << "\nand not: " << text;
        ImGui::GetIO().MousePos = {find(text)->x + right, find(text)->y};
        frames(1);
    }
    void button(bool down) {
        ImGui::GetIO().MouseDown[0] = down;
        frames(1);
    }
    void click(const std::string& text, float right = 0) {
        point_at(text, right);
        button(true), button(false), frames();
    }
    /// A double click selects the old text.
    void type_over(const std::string& text, const char* typed) {
        point_at(text);
        button(true), button(false), button(true), button(false);
        ImGui::GetIO().AddInputCharactersUTF8(typed);
        frames();
        click("Inspector");
    }
    float x_of(entity e) { return world.get<const position>(e)->x; }

    takt::app<takt::stats> app{{.threads = 1}};
    takt::world& world = app.world();
    scene cast{app};
    bool open = true;
    takt::imgui::inspector_options options;
    std::function<void()> show = [this] { takt::imgui::inspect(app, &open, options); };
};

TEST_F(inspector, shows_the_network_and_only_looks_while_the_app_has_a_client) {
    frames();
    EXPECT_FALSE(shows("Network"));
    takt::detail::net::status_board& board = takt::detail::net::status_board::of(app);
    board.begin();
    board.post({.state = takt::net::client_state::playing,
                .progress = 1,
                .ping = std::chrono::milliseconds(83),
                .loss_down = 0.05f,
                .bytes_received = 900},
               std::chrono::seconds(2));
    board.events.push_back({.tick = 7, .text = "player 1 has joined"});
    click("Network");
    EXPECT_TRUE(shows("ping 83 ms down 450 B/s, 900 B in all, 5% lost"));
    EXPECT_TRUE(shows("tick 7: player 1 has joined"));
    EXPECT_FALSE(shows("Pause"));
}

TEST_F(inspector, shows_children_once_their_parent_is_opened_and_finds_them_anyway) {
    frames();
    EXPECT_TRUE(shows("Ship (1) pilot, position"));
    EXPECT_FALSE(shows("Turret"));
    click("#", -14);
    EXPECT_TRUE(shows("Turret frozen, position"));
    type_over("Search", "FROZEN -rock");
    EXPECT_TRUE(shows("1 found"));
    EXPECT_TRUE(shows("Turret"));
    EXPECT_FALSE(shows("Ship"));
}

TEST_F(inspector, edits_fields_of_each_kind_so_that_snapshots_see_it) {
    const takt::snapshot before = app.snapshot();
    click("Ship");
    type_over("x 100", "-2.5");
    type_over("callsign ace", "a longer callsign than fits in place");
    click("calm"), click("angry");
    type_over("[0] 7", "99999");
    click("kills - +");
    click("has a value");
    point_at("Rock"), button(true), point_at("target none"), button(false);

    const takt::snapshot after = app.snapshot();
    app.restore(before);
    EXPECT_EQ(x_of(cast.ship), 100);
    app.restore(after);
    EXPECT_EQ(x_of(cast.ship), -2.5f);
    const pilot& edited = *world.get<const pilot>(cast.ship);
    EXPECT_EQ(edited.callsign, "a longer callsign than fits in place");
    EXPECT_EQ(edited.temper, mood::angry);
    EXPECT_EQ(edited.kills, (std::vector<std::int16_t>{32767, 0}));
    EXPECT_EQ(edited.fuel, 0.0);
    EXPECT_EQ(edited.target, cast.rock);
    click("target #");
    EXPECT_TRUE(shows("x 500"));
}

struct porter {
    std::unordered_map<std::string, std::int32_t> bag{{"wood", 31}, {"iron", 32}};
    std::set<std::int32_t> doors{41};
    std::variant<estates::idle, estates::haul> job;
    std::deque<std::int32_t> stops{51};
    std::vector<bool> awake{false};
    estates::seal badge{5, {}};
};
TAKT_DESCRIBE(porter, badge, bag, doors, job, awake, stops);

TEST_F(inspector, edits_maps_variants_and_converted_types) {
    const porter& edited = *world.get<const porter>(world.spawn(takt::name{"Porter"}, porter{}));
    click("Porter");
    EXPECT_TRUE(shows(R"(2 elements ["iron"] 32 ["wood"] 31)"));
    type_over(R"(["wood"] 31)", "33");
    type_over("[0] 51", "52");
    click("idle"), click("haul");
    type_over("load 0", "61");
    type_over("rank 5", "6");
    type_over("rank 6", "8"); // which the type refuses
    click("awake - +");
    EXPECT_EQ(edited.bag.at("wood") + edited.stops[0] + std::get<estates::haul>(edited.job).load, 33 + 52 + 61);
    EXPECT_EQ(edited.badge.rank, 6U);
    EXPECT_EQ(edited.awake.size(), 2U);

    for (const auto& [key, action] : {std::pair("42", "Add"), std::pair("41", "Remove")}) {
        click("doors Keys"), click("which key");
        ImGui::GetIO().AddInputCharactersUTF8(key);
        click(std::string(key) + (*action == 'A' ? " " : " Add ") + action), click("Inspector");
    }
    EXPECT_EQ(edited.doors, std::set<std::int32_t>{42});
}

TEST_F(inspector, renames_adds_removes_and_destroys_through_the_world) {
    int added = 0;
    world.on_add<pilot>([&] { ++added; });
    click("Rock");
    type_over("text Rock", "Moon");
    EXPECT_EQ(world.find("Moon"), cast.rock);
    point_at("Destroy");
    const float close_x = find("Destroy")->x;
    point_at("Add Destroy frozen");
    ImGui::GetIO().MousePos.x = close_x - 2;
    frames(), button(true), button(false);
    EXPECT_FALSE(world.has<frozen>(cast.rock));
    click("Add"), click("Moon frozen pilot");
    EXPECT_EQ(added, 1);
    click("Destroy");
    EXPECT_FALSE(world.alive(cast.rock));
    EXPECT_TRUE(shows("is not alive"));
}

TEST_F(inspector, edits_resources_and_locals_of_either_world) {
    app.step(4);
    app.cosmetic_world().set_resource(position{8, 9});
    click("Resources");
    type_over("lives 3", "18446744073709551615");
    type_over("20", "77");
    click("watch/local");
    EXPECT_TRUE(shows("watch/local value 4"));
    EXPECT_EQ(world.resource<const rules>()->lives, UINT64_MAX);
    EXPECT_EQ(world.resource<const rules>()->sky, (takt::color{10, 77, 30}));
    click("Cosmetic");
    type_over("y 9", "1");
    EXPECT_EQ(app.cosmetic_world().resource<const position>()->y, 1);
}

TEST_F(inspector, folds_a_long_vector_into_ranges) {
    world.set_resource(std::vector<int>(12'345, 6));
    click("Resources"), click("lives 3 hard", -1000), click("rules"), click("value"), click("[10000..12344]"),
        click("[10100..10199]");
    EXPECT_TRUE(shows("12,345 elements"));
    EXPECT_TRUE(shows("[10100] 6 [10101] 6"));
}

TEST_F(inspector, gives_the_fill_of_each_components_pages) {
    world.spawn_many(125, position{});
    click("Memory");
    EXPECT_TRUE(shows("position 8 B"));
    EXPECT_TRUE(shows("128 4 50%"));
}

TEST_F(inspector, times_systems_says_why_they_wait_and_switches_them_off) {
    click("Systems");
    app.step(2);
    click("watch");
    EXPECT_TRUE(shows("Reads position, resource rules"));
    EXPECT_TRUE(shows("Waits for drift: "));
    EXPECT_TRUE(shows("2 runs timed"));
    click("stage 1 d", -17);
    EXPECT_FALSE(app.enabled("drift"));
}

TEST_F(inspector, plots_counters_and_their_change_in_each_tick) {
    click("Counters");
    app.step(5);
    frames();
    EXPECT_TRUE(shows("moved 50 (10 to 50)"));
    click("50) per tick");
    EXPECT_TRUE(shows("moved 10 (10 to 10)"));
}

TEST_F(inspector, goes_back_and_forth_through_recent_ticks) {
    options.history_ticks = 10;
    frames();
    app.step(30);
    world.get<position>(cast.rock)->x = 1;
    point_at("Step", 60), button(true);
    ImGui::GetIO().MousePos.x = 0;
    frames();
    EXPECT_TRUE(app.loop().paused());
    EXPECT_EQ(x_of(cast.ship), 120);
    EXPECT_EQ(x_of(cast.rock), 500);
    ImGui::GetIO().MousePos.x = 800;
    frames(), button(false);
    EXPECT_EQ(x_of(cast.ship), 130);
    EXPECT_EQ(x_of(cast.rock), 1);
    click("Step");
    EXPECT_TRUE(shows("tick 31"));
    click("Resume");
    EXPECT_FALSE(app.loop().paused());
}

TEST_F(inspector, leaves_a_step_to_the_loop_if_that_is_running) {
    takt::manual_clock time;
    app.pump(time);
    click("Step");
    EXPECT_EQ(app.clock().tick(), 0U);
    app.pump(time);
    EXPECT_EQ(app.clock().tick(), 1U);
}

TEST_F(inspector, lists_what_changed_between_two_ticks) {
    struct undescribed {
        int secret;
    };
    world.add(cast.ship, undescribed{1});
    frames();
    app.step(9);
    world.destroy(cast.rock);
    world.spawn(takt::name{"Moon"}, position{}, frozen{});
    world.remove<frozen>(cast.turret);
    world.get<pilot>(cast.ship)->kills = {8, 1};
    app.step();
    click("Changes"), click("Pause");
    for (const char* line : {"since tick 9", "Spawned (1)", "Moon", "Destroyed (1)", "Rock", "removed", "position (2)",
                             "x: 109 -> 110", "kills: 1 -> 2 elements, kills[0]: 7 -> 8", "9 -> 10"})
        EXPECT_TRUE(shows(line)) << "\nand not: " << line;
    point_at("since"), button(true);
    ImGui::GetIO().MousePos.x = 0;
    frames(), button(false);
    EXPECT_TRUE(shows("x: 100 -> 110"));
    click("Turret");
    EXPECT_TRUE(shows("x 301"));
}

TEST_F(inspector, has_no_history_of_what_cannot_be_copied_and_says_so) {
    world.spawn(std::make_unique<int[]>(1));
    frames();
    app.step();
    frames();
    EXPECT_TRUE(shows("No history"));
    EXPECT_TRUE(shows("unique_ptr"));
}

TEST_F(inspector, keeps_history_only_as_its_options_allow) {
    const auto ticks_kept = [&] {
        open = false, frames(), app.step(20), open = true;
        const std::uint64_t now = app.clock().tick();
        point_at("Step", 60), button(true);
        ImGui::GetIO().MousePos.x = 0;
        frames(), button(false);
        return now - app.clock().tick();
    };
    EXPECT_EQ(ticks_kept(), 0U);
    options.record_while_closed = true;
    EXPECT_EQ(ticks_kept(), 20U);
    options.history_memory = 1;
    EXPECT_EQ(ticks_kept(), 1U);
}

TEST_F(inspector, changes_nothing_when_read_only) {
    options.read_only = true;
    click("Ship");
    type_over("x 100", "5");
    EXPECT_EQ(x_of(cast.ship), 100);
    EXPECT_FALSE(shows("Pause") || shows("Destroy"));
}

TEST_F(inspector, in_a_frame_system_waits_for_the_end_of_the_frame_to_edit) {
    app.on_frame("ui", [&](const takt::world& /*all*/) {
        const float before = x_of(cast.ship);
        takt::imgui::inspect(app);
        EXPECT_EQ(x_of(cast.ship), before);
    });
    show = [&] { app.frame({}); };
    click("Ship");
    type_over("x 100", "5");
    click("Step");
    EXPECT_EQ(x_of(cast.ship), 6);
    app.on_frame("shares the frame", [&] { takt::imgui::inspect(app); }).before("ui");
    EXPECT_TRUE(support::violates("takes const takt::world&", show));
}

TEST_F(inspector, scrolls_to_the_last_of_a_million_entities) {
    options.history_ticks = 0;
    world.spawn_many(1'000'000 - 4, frozen{});
    world.add(world.spawn(frozen{}), takt::name{"Omega"});
    point_at("1,000,000 in all");
    constexpr float scroll_bar = 772;
    point_at("Rock");
    ImGui::GetIO().MouseWheel = -1;
    frames();
    EXPECT_FALSE(shows("Rock"));
    ImGui::GetIO().MousePos.x = scroll_bar;
    frames(), button(true);
    ImGui::GetIO().MousePos.y = 800;
    frames(), button(false);
    EXPECT_TRUE(shows("Omega"));
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 10'000);
}

TEST_F(inspector, that_only_looks_leaves_the_hash_and_the_save_the_same) {
    std::uint64_t seed = 0;
    for (const char* tab : {"Entities", "Resources", "Memory", "Systems", "Changes"}) {
        const std::string alone = watched::game(1).play(++seed, [](bool) {});
        watched::game seen(1);
        show = [&] { takt::imgui::inspect(seen.app); };
        click(tab);
        takt::rng random(seed);
        const auto look = [&](bool holding) {
            if (!holding && random.chance(0.2f)) frames(1);
        };
        EXPECT_TRUE(seen.play(seed, look) == alone) << tab;
    }
}

struct cargo {
    int tons = 0;
};
TAKT_DESCRIBE(cargo, tons);
TAKT_TRAITS(cargo, takt::trait::many_targets);

TEST_F(inspector, shows_edits_and_ends_links_from_either_side) {
    world.link(cast.ship, cast.rock, cargo{4321});
    click("Rock");
    EXPECT_TRUE(shows("cargo: 1 source from #" + std::to_string(cast.ship.index()) + " Ship"));
    type_over("4321", "12");
    EXPECT_EQ(world.link_data<cargo>(cast.ship, cast.rock)->tons, 12);
    click("Ship");
    EXPECT_TRUE(shows("cargo: 1 target to #" + std::to_string(cast.rock.index()) + " Rock"));
    click("Unlink");
    EXPECT_TRUE(world.sources<cargo>(cast.rock).empty());
}

TEST_F(inspector, shows_modes_and_groups_among_the_systems) {
    world.set_resource(mood::calm);
    app.add_group("rage").in_mode(mood::angry);
    app.on_tick("ram", [] {}).in_group("rage");
    app.on_enter(mood::angry, "roar", [] {});
    app.step();
    click("Systems");
    for (const char* words : {"Mode: mood::calm", "Entering mood::angry", "rage (group)", "ram in rage", "other mode"})
        EXPECT_TRUE(shows(words)) << words;
    world.set_resource(mood::angry);
    app.step();
    click("rage (group)");
    EXPECT_TRUE(shows("in mood::angry"));
    EXPECT_FALSE(shows("other mode"));
}

} // namespace imgui_tests::panels
