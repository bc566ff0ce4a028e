#include "support/scratch_folder.hpp"
#ifdef SWARM_HAS_INSPECTOR
#include "ext/imgui/screen.hpp"
#endif

#include <swarm/window.hpp>

#include <takt/gfx/recording_renderer.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

#include <cstdlib>

namespace window_test {

using namespace swarm;

TEST(swarm_picture, is_the_same_at_any_thread_count_and_leaves_state_alone) {
    const auto play = [](unsigned threads, bool drawn) {
        takt::recording_renderer screen;
        const art sprites = *load_art(screen);
        takt::app app{takt::options{.threads = threads}, screen, sprites};
        add_game(app, 1000);
        if (drawn) add_scene(app);
        app.set_input(controls::make({1, 0}, {0, 1}, true, true));
        for (int i = 0; i < 12; ++i) {
            app.step(2);
            app.frame(std::chrono::milliseconds(33), 0.5f);
        }
        EXPECT_EQ(app.cosmetic_world().size() > 50, drawn);
        return std::pair{takt::hash(app), std::vector(screen.quads().begin(), screen.quads().end())};
    };
    const auto serial = play(1, true);
    EXPECT_GT(serial.second.size(), 2000U);
    EXPECT_TRUE(play(3, true) == serial);
    EXPECT_EQ(play(1, false).first, serial.first);
}

/// Sends real key and mouse events, so it runs only on the display that was started for it.
class swarm_window : public testing::Test {
protected:
    void SetUp() override {
        if (std::getenv("TAKT_TEST_OWN_DISPLAY") == nullptr) GTEST_SKIP() << "needs Xvfb and xdotool; run it by CTest";
        std::filesystem::current_path(folder.path());
        window.emplace(*takt::sdl2::window::open({.title = "swarm test", .size = {780, 580}, .software = true}));
        sprites = *load_art(window->renderer());
        flags given;
        given.entities = 300;
        given.threads = 2;
        given.record = "played.replay";
        game.emplace(*window, sprites, given);
        ASSERT_TRUE(game->start());
        on_window("windowfocus --sync %1");
        ASSERT_TRUE(play_until([&] { return SDL_GetKeyboardFocus() == window->native() && tick() > 4; }));
    }
    void TearDown() override { std::filesystem::current_path(home); }

    static void xdotool(const std::string& words) { ASSERT_EQ(std::system(("xdotool " + words).c_str()), 0) << words; }
    static void on_window(const std::string& words) { xdotool("search --sync --name 'swarm test' " + words); }
    static void point_at(float x, float y) {
        on_window("mousemove --window %1 " + std::to_string(std::lround(x)) + ' ' + std::to_string(std::lround(y)));
    }

    template <class Condition>
    bool play_until(Condition met) {
        for (int turn = 0; turn < 600 && game->turn(); ++turn)
            if (met()) return true;
        return false;
    }
    std::uint64_t tick() { return game->app().clock().tick(); }
    takt::world& world() { return game->app().world(); }
    template <class T>
    T of_ship() {
        const T* found = world().get<const T>(world().find("ship"));
        return found != nullptr ? *found : T{};
    }
    const status& shown() { return *game->app().cosmetic_world().resource<const status>(); }

    /// Also checks that the replay of all that happened ends in the same state.
    void quit() {
        xdotool("key Escape");
        int turns = 0;
        while (turns < 600 && game->turn()) ++turns;
        ASSERT_LT(turns, 600);
        ASSERT_TRUE(game->finish());

        takt::app<> other{{.threads = 1}};
        add_game(other, 0);
        auto replay = takt::replay_player::open("played.replay");
        ASSERT_TRUE(replay && replay->start(other, schema()) && replay->run());
        EXPECT_EQ(takt::hash(other), takt::hash(game->app()));
    }

    const std::filesystem::path home = std::filesystem::current_path();
    support::scratch_folder folder;
    std::optional<takt::sdl2::window> window;
    art sprites;
    std::optional<windowed_game> game;
};

TEST_F(swarm_window, flies_shoots_rewinds_saves_loads_and_quits) {
    xdotool("keydown d");
    ASSERT_TRUE(play_until([&] { return of_ship<position>().x > 100; }));
    point_at(20, 290);
    xdotool("keyup d mousedown 1");
    ASSERT_TRUE(play_until([&] { return of_ship<ship>().aim.x < -0.9f; }));
    ASSERT_TRUE(play_until([&] { return world().query<takt::with<shot>>().count() != 0; }));

    const std::uint64_t latest = tick();
    xdotool("mouseup 1 keydown r");
    ASSERT_TRUE(play_until([&] { return of_ship<position>().x == 0; }));
    EXPECT_TRUE(shown().rewinding);
    EXPECT_LT(tick(), latest);
    EXPECT_EQ(world().query<takt::with<shot>>().count(), 0U);

    xdotool("keyup r key F9");
    ASSERT_TRUE(play_until([&] { return shown().notice.starts_with("swarm-quick.save: cannot be opened"); }));
    xdotool("key p key F5");
    ASSERT_TRUE(play_until([&] { return shown().notice.starts_with("saved"); }));
    const std::uint64_t saved_tick = tick(), saved_hash = takt::hash(world());
    xdotool("key p");
    ASSERT_TRUE(play_until([&] { return tick() > saved_tick + 3; }));
    xdotool("key p key F9");
    ASSERT_TRUE(play_until([&] { return shown().notice == "loaded"; }));
    EXPECT_EQ(takt::hash(world()), saved_hash);
    quit();
}

#ifdef SWARM_HAS_INSPECTOR
TEST_F(swarm_window, opens_the_inspector_and_edits_a_field) {
    imgui_tests::screen_reader screen;
    ImGuiContext* context = nullptr;
    bool typing = false;
    const takt::scoped_connection looking = game->inspector().drawing.connect([&] {
        screen.learn_font();
        context = ImGui::GetCurrentContext();
        typing = ImGui::GetIO().WantTextInput;
    });
    const auto settle = [&] { play_until([turns = 0]() mutable { return ++turns == 4; }); };
    const auto point_at_text = [&](const std::string& text) {
        settle(); // a new table takes a few frames to size its columns
        ASSERT_TRUE(play_until([&] {
            ImGui::SetCurrentContext(context);
            if (context != nullptr) screen.read();
            ImGui::SetCurrentContext(nullptr);
            return screen.find(text).has_value();
        })) << screen.words();
        point_at(screen.find(text)->x, screen.find(text)->y);
        settle();
    };

    xdotool("key F1");
    point_at_text("Pause");
    xdotool("click 1");
    point_at_text("Resume");
    point_at_text("Search");
    xdotool("click 1");
    ASSERT_TRUE(play_until([&] { return typing; }));
    xdotool("key --delay 0 s h i p Return");
    point_at_text("1 found");
    point_at_text("ship health");
    xdotool("click 1");
    point_at_text("points 1");
    xdotool("keydown ctrl click 1 keyup ctrl");
    ASSERT_TRUE(play_until([&] { return typing; }));
    xdotool("key --delay 0 0 period 5 Return");
    ASSERT_TRUE(play_until([&] { return !typing; }));
    EXPECT_EQ(of_ship<health>().points, 0.5f);
    EXPECT_TRUE(game->app().loop().paused()) << "the typed p reached the game";

    xdotool("key F1 key p");
    ASSERT_TRUE(play_until([&, paused_at = tick()] { return tick() > paused_at + 2; }));
    quit();
}
#endif

} // namespace window_test
