#define SDL_MAIN_HANDLED
#include "../check.hpp"

#include <takt/app/app.hpp>
#include <takt/ext/imgui_sdl2/overlay.hpp>
#include <takt/ext/sdl2/window.hpp>

CASE(the_overlay_draws_over_a_picture) {
    auto out = check::ok(takt::sdl2::renderer::offscreen({320, 240}));
    takt::app<> app({.threads = 1});
    takt::imgui::overlay inspector(*out, app);
    int frames = 0;
    inspector.drawing.connect([&] { ++frames; });
    inspector.options.read_only = true;
    out->show({});
    const std::vector<takt::color> plain = out->read_pixels()->pixels;
    inspector.open = true;
    for (int i = 0; i != 3; ++i) out->show({});
    CHECK(frames >= 3 && out->read_pixels()->pixels != plain);
}

CASE(its_key_opens_the_overlay) {
    auto window = check::ok(takt::sdl2::window::open({.size = {64, 48}, .software = true}));
    takt::app<> app({.threads = 1});
    takt::imgui::overlay inspector(*window, app);
    CHECK(!inspector.open && inspector.key == SDL_SCANCODE_F1);
    SDL_Event press{};
    press.type = SDL_KEYDOWN;
    press.key.windowID = SDL_GetWindowID(window->native());
    press.key.state = SDL_PRESSED;
    press.key.keysym.scancode = SDL_SCANCODE_F1;
    SDL_PushEvent(&press);
    window->poll();
    CHECK(inspector.open);
}
