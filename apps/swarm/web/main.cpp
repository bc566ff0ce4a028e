// The game in a browser. The page calls `main` with the usual flags, and again to start over.

#include <swarm/live_game.hpp>

#include <takt/app/app.hpp>
#include <takt/app/stats.hpp>
#include <takt/ext/web/canvas.hpp>

#include <cstdio>
#include <memory>
#include <new>
#include <vector>

namespace swarm {
namespace {

using takt::web::key;

void complain(const std::string& fault) { std::fprintf(stderr, "%s\n", fault.c_str()); }

class game_on_page {
public:
    game_on_page(takt::web::canvas canvas, art sprites, const flags& given)
        : canvas_(std::move(canvas)), sprites_(std::move(sprites)),
          app_(options_for(given), canvas_, sprites_, takt::stats{}), session_(app_, given) {}

    takt::result<> start() {
        if (auto started = session_.start(10'000); !started) return started;
        live_.start();
        app_.cosmetic_world().resource<status>()->in_browser = true;
        app_.loop().set_frame_cap(0);
        canvas_.on().repaint.connect([this] { turn(); });
        canvas_.on().key_pressed.connect([this](int pressed) {
            if (pressed == key("KeyP")) live_.toggle_pause();
        });
        return {};
    }

private:
    // The last tick stays on the screen.
    void turn() {
        report(app_, session_);
        takt::real_clock time;
        (void)app_.pump(time, [this] {
            if (!over_) tick();
        });
    }

    void tick() {
        const takt::web::input_state devices = canvas_.take_input();
        takt::result<> outcome = live_.tick(read(devices), devices.keys.held(key("KeyR")));
        over_ = !outcome || session_.ticks_left() == 0;
        if (over_ && outcome) outcome = session_.finish();
        if (!outcome) complain(outcome.error().message());
    }

    [[nodiscard]] controls read(const takt::web::input_state& devices) {
        const auto held = [&](int a, int b) { return devices.keys.held(a) || devices.keys.held(b); };
        const vec2 move{axis(held(key("KeyA"), key("ArrowLeft")), held(key("KeyD"), key("ArrowRight"))),
                        axis(held(key("KeyW"), key("ArrowUp")), held(key("KeyS"), key("ArrowDown")))};
        return controls::make(move, live_.aim_at(devices.pointer),
                              devices.buttons.held(0) || devices.keys.held(key("Space")),
                              devices.buttons.held(2) || devices.keys.held(key("KeyE")));
    }

    takt::web::canvas canvas_;
    art sprites_;
    takt::app<takt::web::canvas&, const art&, takt::stats> app_;
    session session_;
    live_game live_{app_, session_};
    bool over_ = false;
};

takt::result<std::unique_ptr<game_on_page>> start_on_page(const std::vector<std::string>& arguments) {
    const takt::result<flags> given = parse_flags(arguments);
    if (!given) return given.error();
    takt::result<takt::web::canvas> canvas = takt::web::canvas::open({.smooth = true});
    if (!canvas) return canvas.error();
    takt::result<art> sprites = art::load(*canvas, "/art/swarm.json");
    if (!sprites) return sprites.error();
    auto game = std::make_unique<game_on_page>(*std::move(canvas), *std::move(sprites), *given);
    if (auto started = game->start(); !started) return started.error();
    return game;
}

} // namespace
} // namespace swarm

int main(int count, char** arguments) {
    static std::unique_ptr<swarm::game_on_page> game; // It goes on after `main` has returned.
    game.reset();
    try {
        auto started = swarm::start_on_page({arguments + 1, arguments + count});
        if (started)
            game = *std::move(started);
        else
            swarm::complain(started.error().message());
    } catch (const std::bad_alloc&) {
        swarm::complain("out of memory; try fewer entities");
    }
    return game ? 0 : 1;
}
