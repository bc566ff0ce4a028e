#include "scene.hpp"
#include "screen.hpp"

#include <takt/ext/imgui_sdl2/overlay.hpp>
#include <takt/gfx/draw_list.hpp>

#include <SDL_timer.h>

#include <cstdlib>

namespace imgui_tests::overlay {

constexpr takt::color sky{0, 0, 200, 255};

TEST(overlay, draws_over_the_picture_only_while_open_and_leaves_another_context_current) {
    ImGuiContext* const own = ImGui::CreateContext();
    {
        takt::sdl2::renderer out = *takt::sdl2::renderer::offscreen({640, 200});
        out.background = sky;
        takt::app app{takt::options{.threads = 1}, out};
        app.on_frame("draw", [](takt::draw_list /*draw*/) {});
        takt::imgui::overlay tools{out, app};
        const auto right_side = [&] {
            app.frame({}), app.frame({});
            const std::vector<takt::color> pixels = out.read_pixels()->pixels;
            EXPECT_EQ(pixels[100 * 640 + 50], sky);
            return pixels[100 * 640 + 600];
        };
        EXPECT_EQ(right_side(), sky);
        tools.open = true;
        EXPECT_LT(right_side().b, 150);
        tools.open = false;
        EXPECT_EQ(right_side(), sky);
        EXPECT_EQ(ImGui::GetCurrentContext(), own);
    }
    EXPECT_EQ(ImGui::GetCurrentContext(), own);
    ImGui::DestroyContext(own);
}

void xdotool(const std::string& arguments) { ASSERT_EQ(std::system(("xdotool " + arguments).c_str()), 0) << arguments; }

// It sends real key and mouse events, so it runs only on the display that was started for it.
TEST(overlay_window, opens_with_f1_takes_typing_and_keeps_it_from_the_game) {
    if (SDL_getenv("TAKT_TEST_OWN_DISPLAY") == nullptr) GTEST_SKIP() << "needs Xvfb and xdotool; run it through CTest";
    takt::sdl2::window window =
        *takt::sdl2::window::open({.title = "takt overlay test", .size = {640, 560}, .vsync = false, .software = true});
    takt::app app{takt::options{.threads = 1}, window.renderer(), takt::stats{}};
    const scene cast{app};
    app.on_frame("draw", [](takt::draw_list /*draw*/) {});
    takt::imgui::overlay tools{window, app};

    screen_reader screen;
    ImGuiContext* context = nullptr;
    bool typing = false;
    tools.drawing.connect([&] {
        screen.learn_font();
        context = ImGui::GetCurrentContext();
        typing = ImGui::GetIO().WantTextInput;
    });
    const auto play_until = [&](auto met) {
        for (int frame = 0; frame != 1000; ++frame, SDL_Delay(2)) {
            window.poll();
            app.frame({});
            ImGui::SetCurrentContext(context);
            if (context != nullptr && tools.open) screen.read();
            ImGui::SetCurrentContext(nullptr);
            if (met()) return true;
        }
        return false;
    };
    const std::string in_window = "search --sync --name 'takt overlay test' ";
    const auto point_at = [&](const std::string& text) {
        ASSERT_TRUE(play_until([&] { return screen.find(text).has_value(); })) << screen.words();
        const ImVec2 at = *screen.find(text);
        xdotool(in_window + "mousemove --window %1 " + std::to_string(std::lround(at.x)) + ' ' +
                std::to_string(std::lround(at.y)));
        int frames = 0;
        play_until([&] { return ++frames == 5; });
    };

    xdotool(in_window + "windowfocus --sync %1");
    ASSERT_TRUE(play_until([&] { return SDL_GetKeyboardFocus() == window.native(); }));
    xdotool("key F1");
    point_at("Rock");
    xdotool("click 1");
    point_at("x 500");
    xdotool("keydown ctrl click 1 keyup ctrl");
    ASSERT_TRUE(play_until([&] { return typing; }));
    static_cast<void>(window.take_input());
    xdotool("key --delay 0 4 9 BackSpace 2 Return");
    ASSERT_TRUE(play_until([&] { return !typing; }));
    EXPECT_EQ(app.world().get<const position>(cast.rock)->x, 42);
    EXPECT_FALSE(window.input().keys.held(SDL_SCANCODE_4) || window.input().mouse_buttons.held(SDL_BUTTON_LEFT));

    xdotool("key w F1");
    ASSERT_TRUE(play_until([&] { return !tools.open; }));
    EXPECT_TRUE(window.input().keys.pressed(SDL_SCANCODE_W));
}

} // namespace imgui_tests::overlay
