#include "live_game.hpp"

#include <takt/app/main_loop.hpp>
#include <takt/time/timer_wheel.hpp>

#include <algorithm>

namespace swarm {
namespace {

/// Every second tick is kept, so time runs backwards at twice the speed.
constexpr std::uint64_t history_stride = 2;

/// In a few lines that fit the screen.
std::string wrapped(std::string text) {
    text.resize(std::min<std::size_t>(text.size(), 600));
    std::size_t line_start = 0;
    for (std::size_t at = 0; at != text.size(); ++at) {
        if (text[at] == ' ' && at - line_start > 90) text[at] = '\n';
        if (text[at] == '\n') line_start = at;
    }
    return text;
}

} // namespace

void live_game::start() {
    session_.show_news = [this](const std::string& news) { announce(wrapped(news)); };
    add_scene(app_);
    app_.loop().set_max_catch_up(std::chrono::milliseconds(100));
    // Ten seconds, or what fits into 256 MB: an agent changes about 24 bytes in each tick.
    history_size_ = std::clamp<std::size_t>(256'000'000 / (24 * app_.world().size() + 1), 2, 600 / history_stride);
    history_ = takt::snapshot_ring{history_size_};
}

takt::result<> live_game::tick(controls input, bool rewind) {
    const std::uint64_t now = app_.clock().tick();
    takt::result<> outcome;
    if (const mod* script = session_.script()) // what came before a new rule may not fit its types
        if (std::exchange(script_rewinds_, script->rewinds()) != script->rewinds()) history_.clear();
    shown().rewinding = rewind && !session_.replaying();
    if (shown().rewinding) {
        if (const takt::snapshot earlier = history_.at((now - 1) / history_stride * history_stride))
            app_.restore(earlier);
    } else if (session_.ticks_left() != 0) {
        if (now % history_stride == 0 && !session_.replaying()) history_.record(app_);
        outcome = session_.tick(input);
    }
    const auto kept = static_cast<float>(app_.clock().tick()) - static_cast<float>(history_.oldest().tick());
    shown().history = history_.size() != 0 ? kept / static_cast<float>(history_size_ * history_stride) : 0;
    return outcome;
}

void live_game::forget_history() {
    history_.clear();
    if (mod* script = session_.script()) script->forget_past();
}

void live_game::toggle_pause() { app_.loop().paused() ? app_.loop().resume() : app_.loop().pause(); }

void live_game::announce(std::string text) {
    shown().notice = std::move(text);
    app_.loop().timers().after(std::chrono::seconds(3), [this, mine = ++notices_] {
        if (mine == notices_) shown().notice.clear();
    });
}

vec2 live_game::aim_at(vec2 pointer) { return pointer - app_.cosmetic_world().resource<const view>()->ship_on_screen; }

} // namespace swarm
