#include <takt/ext/sdl2/window.hpp>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>

namespace sdl2_tests::input {

using takt::sdl2::input_state;

TEST(sdl2_buttons, report_a_tap_to_exactly_one_tick) {
    takt::sdl2::button_set<512> keys;
    EXPECT_TRUE(keys.set(SDL_SCANCODE_LCTRL, true));
    EXPECT_FALSE(keys.set(SDL_SCANCODE_LCTRL, true));
    keys.set(SDL_SCANCODE_LCTRL, false);
    EXPECT_TRUE(keys.held(SDL_SCANCODE_LCTRL) && keys.pressed(SDL_SCANCODE_LCTRL) && keys.released(SDL_SCANCODE_LCTRL));
    keys.next_tick();
    EXPECT_FALSE(keys.set(-1, true) || keys.set(512, true) || keys.held(-1));
    EXPECT_TRUE(keys == takt::sdl2::button_set<512>{});
}

/// These tests send real key and mouse events, so they run only on the display that was started for them.
struct sdl2_window : testing::Test {
    void SetUp() override {
        if (SDL_getenv("TAKT_TEST_OWN_DISPLAY") == nullptr)
            GTEST_SKIP() << "needs Xvfb and xdotool; run it through CTest";
        window.emplace(*takt::sdl2::window::open({.title = "takt input test", .size = {320, 200}, .software = true}));
        window->on().key_pressed.connect([this](SDL_Scancode key) { note("+", key); });
        window->on().key_released.connect([this](SDL_Scancode key) { note("-", key); });
        on_window("windowfocus --sync");
        on_window("mousemove --window", "5 5");
        ASSERT_TRUE(poll_until([&] { return SDL_GetKeyboardFocus() == window->native(); }));
        send("");
        static_cast<void>(window->take_input());
    }

    void note(const char* sign, SDL_Scancode key) {
        if (key != SDL_SCANCODE_F12) heard += std::string{sign} + SDL_GetScancodeName(key) + " ";
    }

    static void xdotool(const std::string& arguments) {
        ASSERT_EQ(std::system(("xdotool " + arguments).c_str()), 0) << arguments;
    }
    static void on_window(const std::string& command, const std::string& arguments = {}) {
        xdotool("search --sync --name 'takt input test' " + command + " %1 " + arguments);
    }

    template <class Condition>
    bool poll_until(Condition met) {
        for (int waited = 0; waited < 20'000 && window; ++waited) {
            window->poll();
            if (met()) return true;
            SDL_Delay(1);
        }
        return false;
    }

    /// Returns when the window has had the events, which a tap of F12 follows.
    void send(const std::string& commands) {
        bool arrived = false;
        const takt::scoped_connection marker = window->on().raw_event.connect([&](const SDL_Event& event) {
            arrived = arrived || (event.type == SDL_KEYUP && event.key.keysym.scancode == SDL_SCANCODE_F12);
            return false;
        });
        xdotool(commands + " key F12");
        ASSERT_TRUE(poll_until([&] { return arrived; }));
    }

    std::optional<takt::sdl2::window> window;
    std::string heard;
};

TEST_F(sdl2_window, loses_no_key_that_is_tapped_between_two_ticks) {
    std::string text;
    window->on().text_entered.connect([&](std::string_view entered) { text += entered; });
    send("key a keydown Left");
    const input_state first = window->take_input();
    const input_state second = window->take_input();
    send("keyup Left");
    const input_state third = window->take_input();
    EXPECT_TRUE(first.keys.held(SDL_SCANCODE_A) && first.keys.pressed(SDL_SCANCODE_A));
    EXPECT_FALSE(second.keys.held(SDL_SCANCODE_A));
    EXPECT_TRUE(second.keys.held(SDL_SCANCODE_LEFT) && !second.keys.pressed(SDL_SCANCODE_LEFT));
    EXPECT_TRUE(third.keys.released(SDL_SCANCODE_LEFT) && !third.keys.held(SDL_SCANCODE_LEFT));
    EXPECT_EQ(heard, "+A -A +Left -Left ");
    EXPECT_EQ(text, "a");
}

TEST_F(sdl2_window, reports_the_mouse) {
    takt::vec2 clicked;
    window->on().mouse_pressed.connect([&](int /*button*/, takt::vec2 at) { clicked = at; });
    on_window("mousemove --window", "40 30");
    send("click 3 click 4");
    const input_state input = window->take_input();
    EXPECT_EQ(clicked, (takt::vec2{40, 30}));
    EXPECT_EQ(input.mouse, clicked);
    EXPECT_EQ(input.mouse_motion, (takt::vec2{35, 25}));
    EXPECT_TRUE(input.mouse_buttons.held(SDL_BUTTON_RIGHT) && !input.mouse_buttons.held(SDL_BUTTON_LEFT));
    EXPECT_EQ(input.wheel, (takt::vec2{0, 1}));
    EXPECT_EQ(window->input().wheel, takt::vec2{});
}

TEST_F(sdl2_window, lets_a_user_interface_keep_presses_but_not_releases) {
    send("keydown w");
    window->on().raw_event.connect([] { return true; });
    xdotool("key s keyup w");
    ASSERT_TRUE(poll_until([&] { return window->input().keys.released(SDL_SCANCODE_W); }));
    EXPECT_EQ(heard, "+W -W ");
}

TEST_F(sdl2_window, follows_a_resize) {
    takt::pixel_size told;
    window->on().resized.connect([&](takt::pixel_size size) { told = size; });
    on_window("windowsize", "400 300");
    ASSERT_TRUE(poll_until([&] { return told == takt::pixel_size{400, 300}; }));
    window->renderer().keep_next_picture();
    window->renderer().show({.background = {1, 2, 3, 255}});
    const auto shot = *window->renderer().read_pixels();
    EXPECT_EQ(shot.size, told);
    EXPECT_EQ(shot.pixels.back(), (takt::color{1, 2, 3, 255}));
}

TEST_F(sdl2_window, releases_keys_when_another_window_takes_the_focus_and_serves_that_too) {
    send("keydown d");
    takt::sdl2::window other = *takt::sdl2::window::open({.title = "another one", .size = {64, 64}, .software = true});
    xdotool("search --sync --name 'another one' windowfocus --sync");
    EXPECT_TRUE(poll_until([&] { return window->input().keys.released(SDL_SCANCODE_D); }));
    xdotool("keyup d key q");
    EXPECT_TRUE(poll_until([&] { return other.input().keys.released(SDL_SCANCODE_Q); }));
    EXPECT_EQ(heard, "+D -D ");
}

// X11 has no dense mode in SDL2. A target of twice the window's size gives the renderer the same measures.
TEST_F(sdl2_window, counts_the_mouse_in_pixels_on_a_dense_display) {
    EXPECT_EQ(window->pixel_scale(), (takt::vec2{1, 1}));
    SDL_Renderer* native = window->renderer().native();
    SDL_SetRenderTarget(native, SDL_CreateTexture(native, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, 640, 400));
    SDL_Event event{};
    event.window.type = SDL_WINDOWEVENT;
    event.window.event = SDL_WINDOWEVENT_DISPLAY_CHANGED;
    event.window.windowID = SDL_GetWindowID(window->native());
    SDL_PushEvent(&event);
    window->poll();
    EXPECT_EQ(window->pixel_scale(), (takt::vec2{2, 2}));
    EXPECT_EQ(window->renderer().size(), (takt::pixel_size{640, 400}));
    on_window("mousemove --window", "100 50 click 1");
    EXPECT_TRUE(poll_until([&] { return window->input().mouse_buttons.pressed(SDL_BUTTON_LEFT); }));
    EXPECT_EQ(window->input().mouse, (takt::vec2{200, 100}));
}

TEST_F(sdl2_window, asks_once_to_close_and_may_be_destroyed_by_a_slot) {
    int requests = 0;
    window->on().close_requested.connect([&] { ++requests; });
    SDL_Event event{};
    event.window.type = SDL_WINDOWEVENT;
    event.window.event = SDL_WINDOWEVENT_CLOSE;
    event.window.windowID = SDL_GetWindowID(window->native());
    SDL_PushEvent(&event);
    event.type = SDL_QUIT;
    SDL_PushEvent(&event);
    window->poll();
    EXPECT_EQ(requests, 1);

    window->on().close_requested.connect([&] { window.reset(); });
    SDL_PushEvent(&event);
    SDL_PushEvent(&event);
    window->poll();
    EXPECT_EQ(requests, 2);
}

TEST_F(sdl2_window, keeps_its_textures_through_a_reset_of_the_device) {
    const takt::color red[] = {{255, 0, 0, 255}};
    const takt::quad cover[] = {{{0, 0}, {9, 0}, {0, 9}, {0, 0, 1, 1}}};
    const takt::draw_batch batches[] = {
        {window->renderer().create_texture({1, 1}, red)->id, takt::blend_mode::alpha, cover}};
    SDL_Event reset{};
    reset.type = SDL_RENDER_DEVICE_RESET;
    SDL_PushEvent(&reset);
    window->poll();
    window->renderer().keep_next_picture();
    window->renderer().show({{}, batches});
    EXPECT_EQ(window->renderer().read_pixels()->pixels[0], red[0]);
}

TEST_F(sdl2_window, hears_of_a_reset_that_another_window_polled) {
    const takt::color red[] = {{255, 0, 0, 255}};
    const takt::texture image = *window->renderer().create_texture({1, 1}, red);
    SDL_SetTextureUserData(window->renderer().native(image), this);
    takt::sdl2::window other = *takt::sdl2::window::open({.size = {64, 64}, .software = true});
    SDL_Event reset{};
    reset.type = SDL_RENDER_DEVICE_RESET;
    SDL_PushEvent(&reset);
    other.poll();
    EXPECT_EQ(SDL_GetTextureUserData(window->renderer().native(image)), nullptr);
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
TEST_F(sdl2_window, finds_a_gamepad_that_was_announced_to_the_host) {
    window.reset();
    ASSERT_EQ(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {}
    window.emplace(*takt::sdl2::window::open({.size = {64, 64}, .software = true}));
    window->poll();
    EXPECT_TRUE(window->input().gamepads[0].connected);
    window.reset();
    SDL_JoystickDetachVirtual(device);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

TEST_F(sdl2_window, reports_a_gamepad_and_lets_go_when_it_is_unplugged) {
    int place = -1;
    window->on().gamepad_connected.connect([&](int gamepad) { place = gamepad; });
    window->on().gamepad_pressed.connect([&] { heard += "pressed "; });
    window->on().gamepad_released.connect([&] { heard += "released "; });
    window->on().gamepad_disconnected.connect([&] { heard += "gone"; });
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    ASSERT_TRUE(poll_until([&] { return place >= 0; }));
    const auto gamepad = [&] { return window->input().gamepads[place]; };

    SDL_Joystick* stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    ASSERT_TRUE(poll_until([&] { return gamepad().axes[SDL_CONTROLLER_AXIS_LEFTX] == -1; }));
    EXPECT_TRUE(window->take_input().gamepads[place].buttons.pressed(SDL_CONTROLLER_BUTTON_B));

    SDL_JoystickDetachVirtual(device);
    ASSERT_TRUE(poll_until([&] { return !gamepad().connected; }));
    EXPECT_FALSE(gamepad().buttons.held(SDL_CONTROLLER_BUTTON_B));
    EXPECT_EQ(gamepad().axes[SDL_CONTROLLER_AXIS_LEFTX], 0);
    EXPECT_EQ(heard, "pressed released gone");
}
#endif

} // namespace sdl2_tests::input
