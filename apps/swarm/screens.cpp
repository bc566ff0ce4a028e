// The two places that the game is drawn in.

#include "headless.hpp"
#include "window.hpp"

#include <SDL_filesystem.h>

namespace swarm {
namespace {

constexpr takt::pixel_size screen_size{1280, 720};

} // namespace

takt::result<takt::sdl2::window> open_window() {
    return takt::sdl2::window::open({.title = "Takt Swarm", .size = screen_size, .drawing = {.smooth = true}});
}

takt::result<art> load_art(takt::renderer& into) {
    const std::unique_ptr<char, void (*)(void*)> folder{SDL_GetBasePath(), SDL_free};
    return art::load(into, std::string{folder ? folder.get() : ""} + "swarm-art/swarm.json");
}

takt::result<> run_in_window(takt::sdl2::window& window, const flags& given) {
    const takt::result<art> sprites = load_art(window.renderer());
    if (!sprites) return sprites.error();
    windowed_game game{window, *sprites, given};
    if (auto started = game.start(); !started) return started;
    while (game.turn()) {}
    return game.finish();
}

takt::result<> run_offscreen(const flags& given) {
    auto screen = takt::sdl2::renderer::offscreen(screen_size, {.smooth = true});
    if (!screen) return screen.error();
    const takt::result<art> sprites = load_art(*screen);
    if (!sprites) return sprites.error();

    takt::app app{options_for(given), *screen, *sprites};
    bool has_scene = false;
    const auto draw = [&](const session& game) {
        if (!std::exchange(has_scene, true)) add_scene(app);
        report(app, game);
        app.frame(app.clock().elapsed(), 1);
    };
    if (auto played = run_headless(app, given, draw); !played) return played;
    return screen->save_png(given.screenshot);
}

} // namespace swarm
