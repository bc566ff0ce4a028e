#include "window.hpp"

#include <takt/state/save.hpp>

namespace swarm {
namespace {

constexpr const char* quick_save = "swarm-quick.save";

vec2 stick(const takt::sdl2::gamepad_state& pad, int x_axis) {
    const vec2 tilt{pad.axes[x_axis], pad.axes[x_axis + 1]};
    return length(tilt) > 0.3f ? tilt : vec2{};
}

} // namespace

windowed_game::windowed_game(takt::sdl2::window& window, const art& sprites, const flags& given)
    : window_(window), flags_(given), app_(options_for(given), window.renderer(), sprites, takt::stats{}),
      on_close_(window.on().close_requested.connect([this] { app_.loop().quit(); })),
      on_key_(window.on().key_pressed.connect([this](SDL_Scancode key) { press(key); })),
      on_failure_(
          window.renderer().failed.connect([this](const takt::error& fault) { live_.announce(fault.message()); })) {}

takt::result<> windowed_game::start() {
    if (auto started = session_.start(40'000); !started) return started;
    live_.start();
    if (flags_.in_match())
        if (auto joined =
                session_.join([this](const std::string& news) { live_.announce(news.substr(0, news.find('\n'))); });
            !joined)
            return joined;
    app_.loop().set_frame_cap(240);
#ifdef SWARM_HAS_INSPECTOR
    inspector_.options.read_only = session_.replaying();
#endif
    return {};
}

bool windowed_game::turn() {
    window_.poll();
    session_.watch_script();
    match* const online = session_.in_match();
    if (online != nullptr) outcome_ = session_.follow_match([this] { return read(window_.take_input()); });
    report(app_, session_);
    takt::real_clock time;
    const auto idle = app_.pump(time, [&] {
        if (online == nullptr) tick();
    });
    if (idle) online != nullptr ? online->wait(*idle) : time.sleep_for(*idle);
    return idle && outcome_ && session_.ticks_left() != 0;
}

void windowed_game::tick() {
    const takt::sdl2::input_state devices = window_.take_input();
    outcome_ = live_.tick(read(devices), devices.keys.held(SDL_SCANCODE_R) ||
                                             devices.gamepads[0].buttons.held(SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
    if (!outcome_) app_.loop().quit();
}

controls windowed_game::read(const takt::sdl2::input_state& devices) {
    const auto held = [&](SDL_Scancode a, SDL_Scancode b) { return devices.keys.held(a) || devices.keys.held(b); };
    const takt::sdl2::gamepad_state& pad = devices.gamepads[0];

    const vec2 keys{axis(held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT), held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT)),
                    axis(held(SDL_SCANCODE_W, SDL_SCANCODE_UP), held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN))};
    vec2 aim = stick(pad, SDL_CONTROLLER_AXIS_RIGHTX);
    const bool fire =
        aim != vec2{} || devices.mouse_buttons.held(SDL_BUTTON_LEFT) || devices.keys.held(SDL_SCANCODE_SPACE);
    if (aim == vec2{} && (!pad.connected || devices.mouse_motion != vec2{})) aim = live_.aim_at(devices.mouse);
    const bool nova = devices.keys.held(SDL_SCANCODE_E) || devices.mouse_buttons.held(SDL_BUTTON_RIGHT) ||
                      pad.buttons.held(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    return controls::make(keys + stick(pad, SDL_CONTROLLER_AXIS_LEFTX), aim, fire, nova);
}

void windowed_game::press(SDL_Scancode key) {
    if (key == SDL_SCANCODE_ESCAPE) {
        app_.loop().quit();
    } else if (key == SDL_SCANCODE_P && !flags_.in_match()) {
        live_.toggle_pause();
    } else if (key == SDL_SCANCODE_F5) {
        const takt::result<> saved = takt::save(app_, quick_save, schema());
        live_.announce(saved ? std::string{"saved to "} + quick_save : saved.error().message());
    } else if (key == SDL_SCANCODE_F9 && !session_.replaying() && !flags_.in_match()) {
        const takt::result<> loaded = takt::load(app_, quick_save, schema());
        if (loaded) live_.forget_history();
        live_.announce(loaded ? "loaded" : loaded.error().message());
    }
}

takt::result<> windowed_game::finish() {
    if (!outcome_) return outcome_;
    takt::result<> pictured;
    if (!flags_.screenshot.empty()) {
        report(app_, session_);
        window_.renderer().keep_next_picture();
        app_.frame({}, 1);
        pictured = window_.renderer().save_png(flags_.screenshot);
    }
    const takt::result<> finished = session_.finish();
    return finished ? pictured : finished;
}

} // namespace swarm
