#define SDL_MAIN_HANDLED
#include "../check.hpp"

#include <takt/ext/sdl2/input_state.hpp>
#include <takt/ext/sdl2/renderer.hpp>
#include <takt/ext/sdl2/window.hpp>

#include <SDL.h>

#include <utility>

namespace sdl2 = takt::sdl2;

CASE(input_is_plain_data) {
    sdl2::button_set<64> buttons;
    CHECK(buttons.set(3, true) && buttons.set(3, false) && buttons.held(3) && buttons.pressed(3) &&
          buttons.released(3));
    const sdl2::gamepad_state pad{true, buttons, {0, 0.5F}};
    const sdl2::input_state all{sdl2::button_set<512>(), buttons, {1, 0}, {2, 0}, {3, 0}, {pad}};
    CHECK(pad.connected && pad.buttons == buttons && pad.axes[1] == 0.5F && all.gamepads[0] == pad);
    CHECK(!all.keys.held(3) && all.mouse_buttons.held(3) && all.mouse.x == 1 && all.mouse_motion.x == 2 &&
          all.wheel.x == 3);
    buttons.next_tick();
    CHECK(!buttons.held(3) && all != sdl2::input_state{});

    std::string fields;
    takt::for_each_field(all, [&](const char* name, const auto&) { (fields += name) += ' '; });
    takt::for_each_field(pad, [&](const char* name, const auto&) { (fields += name) += ' '; });
    takt::for_each_field(buttons, [&](const char* name, const auto&) { (fields += name) += ' '; });
    CHECK(fields ==
          "keys mouse_buttons mouse mouse_motion wheel gamepads connected buttons axes down_ pressed_ released_ ");
}

CASE(a_renderer_draws_offscreen) {
    const sdl2::renderer_options options{false};
    sdl2::renderer made = *check::ok(sdl2::renderer::offscreen({8, 4}, options)), moved = std::move(made);
    made = std::move(moved);
    int presented = 0;
    made.before_present.connect([&](SDL_Renderer* native) { presented += native == made.native(); });
    made.failed.connect([&](const takt::error&) { presented = 100; });
    const takt::color white[1]{};
    const takt::texture red = *check::ok(made.load_texture(check::kept("sheet.png"))),
                        dot = *made.create_texture({1, 1}, white);
    made.destroy_texture(dot);
    CHECK(made.native(red) != nullptr && made.native(dot) == nullptr && !options.smooth);
    const takt::quad left[] = {{{0, 0}, {4, 0}, {0, 4}, {0, 0, 4, 4}, {}}};
    const takt::draw_batch batches[] = {{red.id, takt::blend_mode::alpha, left}};
    made.keep_next_picture();
    made.show({{0, 0, 255, 255}, batches});
    const sdl2::renderer::screenshot read = *check::ok(made.read_pixels()), shot{read.size, read.pixels};
    CHECK(shot.size == made.size() && shot.pixels[9] == takt::color{255, 0, 0, 255} &&
          shot.pixels[14] == takt::color{0, 0, 255, 255});
    CHECK(presented == 1 && made.save_png("shot.png") && made.load_texture("shot.png")->w == 8);
}

CASE(a_window_reports_events) {
    const sdl2::window_options options{"title", {64, 48}, true, false, true, {true}};
    CHECK(options.title == "title" && options.size.w == 64 && options.resizable && !options.vsync && options.software &&
          options.drawing.smooth);
    sdl2::window first = *check::ok(sdl2::window::open(options)), window = std::move(first);
    first = std::move(window);
    first.poll();
    CHECK(first.renderer().size() == options.size);

    std::string heard;
    int raw = 0;
    sdl2::window_signals& on = first.on();
    on.raw_event.connect([&](const SDL_Event&) { return ++raw < 0; });
    on.key_pressed.connect([&](SDL_Scancode) { heard += 'K'; });
    on.key_released.connect([&](SDL_Scancode) { heard += 'k'; });
    on.mouse_pressed.connect([&](int, takt::vec2) { heard += 'M'; });
    on.mouse_released.connect([&](int, takt::vec2) { heard += 'm'; });
    on.mouse_moved.connect([&](takt::vec2) { heard += 'v'; });
    on.wheel_turned.connect([&](takt::vec2) { heard += 'w'; });
    on.text_entered.connect([&](std::string_view text) { heard += text; });
    on.close_requested.connect([&] { heard += 'q'; });
    on.resized.connect([&](takt::pixel_size) { heard += '?'; });
    on.focus_changed.connect([&](bool) { heard += '?'; });
    on.gamepad_connected.connect([&](int) { heard += '?'; });
    on.gamepad_disconnected.connect([&](int) { heard += '?'; });
    on.gamepad_pressed.connect([&](int, SDL_GameControllerButton) { heard += '?'; });
    on.gamepad_released.connect([&](int, SDL_GameControllerButton) { heard += '?'; });
    on.gamepad_moved.connect([&](int, SDL_GameControllerAxis, float) { heard += '?'; });
    for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP, SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP, SDL_MOUSEMOTION,
                                     SDL_MOUSEWHEEL, SDL_TEXTINPUT, SDL_QUIT}) {
        SDL_Event event{};
        event.type = type;
        event.key.windowID = SDL_GetWindowID(first.native());
        if (type == SDL_KEYDOWN || type == SDL_KEYUP) event.key.keysym.scancode = SDL_SCANCODE_A;
        if (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEBUTTONUP) event.button.button = SDL_BUTTON_LEFT;
        if (type == SDL_KEYDOWN) event.key.state = SDL_PRESSED;
        if (type == SDL_MOUSEBUTTONDOWN) event.button.state = SDL_PRESSED;
        if (type == SDL_TEXTINPUT) event.text.text[0] = 't';
        SDL_PushEvent(&event);
    }
    first.poll();
    CHECK(heard == "KkMmvwtq" && raw == 8 && first.input().keys.pressed(SDL_SCANCODE_A));
    CHECK(first.take_input().mouse_buttons.held(SDL_BUTTON_LEFT) && !first.take_input().keys.held(SDL_SCANCODE_A));
}
