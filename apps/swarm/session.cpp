#include "session.hpp"

#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>
#include <takt/state/self_check.hpp>

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace swarm {

takt::result<> session::start(std::uint32_t default_agents) {
    const bool from_file = !flags_.load.empty() || !flags_.replay.empty();
    add_game(app_, from_file ? 0 : static_cast<std::uint32_t>(flags_.entities.value_or(default_agents)));
    if (!flags_.script.empty()) {
        mod_ = std::make_unique<mod>(app_, flags_.script, [this](const std::string& news) { tell(news); });
        if (auto loaded = mod_->load(); !loaded) return loaded;
    }
    if (!flags_.load.empty())
        if (auto loaded = takt::load(app_, flags_.load, schema()); !loaded) return loaded;
    if (flags_.ticks) end_ = app_.clock().tick() + *flags_.ticks;

    if (!flags_.replay.empty()) {
        auto opened = takt::replay_player::open(flags_.replay);
        if (!opened) return opened.error();
        replay_ = std::move(*opened);
        if (auto started = replay_->start(app_, schema()); !started) return started;
        if (replay_->cut_off()) std::fputs("takt-swarm: the replay was cut off, and plays up to the cut\n", stderr);
        end_ = std::min(end_, replay_->length());
    }
    if (!flags_.record.empty()) {
        auto started = takt::replay_recorder::start(app_, flags_.record, {.schema = schema()});
        if (!started) return started.error();
        recorder_ = std::move(*started);
    }
    if (!flags_.trace.empty()) app_.set_profiler(&trace_);
    if (flags_.explore) {
        auto served = programs::explore(app_, *flags_.explore, "takt-swarm", schema());
        if (!served) return served.error();
        explorer_ = *std::move(served);
    }
    return {};
}

std::uint64_t session::ticks_left() const {
    return end_ - std::min(end_, replay_ ? replay_->position() : app_.clock().tick());
}

takt::result<> session::step(controls input) {
    if (replay_) return replay_->step();
    app_.set_input(mod_ ? mod_->begin_tick(input) : input);
    if (!flags_.self_check)
        app_.step();
    else if (const auto failure = takt::self_check(app_))
        return takt::error{{}, "--self-check", failure->message()};
    takt::result<> scripted = mod_ ? mod_->end_tick() : takt::result<>{};
    if (scripted || !show_news) return scripted;
    tell(scripted.error().message());
    return {};
}

void session::watch_script() {
    if (!mod_ || std::chrono::steady_clock::now() < next_look_) return;
    mod_->look();
    next_look_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
}

// A script may make the same mistake in every tick.
void session::tell(const std::string& news) {
    if (show_news) show_news(news);
    if (std::exchange(last_news_, news) == news) return;
    std::puts(news.c_str());
    std::fflush(stdout);
}

takt::result<> session::tick(controls input) {
    const auto begin = std::chrono::steady_clock::now();
    takt::result<> outcome = step(input);
    note_tick_time(std::chrono::steady_clock::now() - begin);
    return outcome;
}

void session::note_tick_time(std::chrono::nanoseconds taken) {
    tick_time_ += (taken - tick_time_) / (tick_time_.count() == 0 ? 1 : 16);
}

takt::result<> session::join(std::function<void(const std::string&)> tell) {
    auto joined = match::join(app_, flags_, std::move(tell));
    if (!joined) return joined.error();
    match_ = *std::move(joined);
    return {};
}

// The time of a new tick includes the rollback before it.
takt::result<> session::follow_match(takt::function_ref<controls()> read) {
    const auto begin = std::chrono::steady_clock::now();
    const std::uint64_t before = app_.clock().tick();
    takt::result<> outcome = match_->update(read);
    if (const auto ticks = static_cast<std::int64_t>(app_.clock().tick() - before); ticks > 0)
        note_tick_time((std::chrono::steady_clock::now() - begin) / ticks);
    if (match_->ended()) end_ = 0;
    if (explorer_) explorer_();
    return outcome;
}

takt::result<> session::finish() {
    match_.reset();
    // A file that cannot be written does not cost the others.
    const takt::result<> written[] = {
        flags_.save.empty() ? takt::result<>{} : takt::save(app_, flags_.save, schema()),
        recorder_ ? recorder_->finish() : takt::result<>{},
        flags_.trace.empty() ? takt::result<>{} : trace_.save(flags_.trace),
    };
    for (const takt::result<>& file : written)
        if (!file) return file;
    std::printf("hash %s\n", hash_text(app_).c_str());
    return {};
}

takt::options options_for(const flags& given) {
    return {.threads = static_cast<unsigned>(given.threads.value_or(0)), .seed = given.seed.value_or(0)};
}

takt::save_schema schema() { return takt::save_schema{}.types<shot, nova>(); }

std::string hash_text(const takt::app_ref& app) {
    char digits[17];
    std::snprintf(digits, sizeof digits, "%016" PRIx64, takt::hash(app));
    return digits;
}

} // namespace swarm
