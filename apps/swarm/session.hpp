#pragma once

#include "flags.hpp"
#include "game.hpp"
#include "match.hpp"
#include "mod.hpp"

#include <common/explore.hpp>
#include <takt/app/options.hpp>
#include <takt/app/trace_recorder.hpp>
#include <takt/state/replay.hpp>

#include <chrono>
#include <string>

namespace swarm {

/// One run of the game, in a window or not: it starts, ticks and ends as the flags ask.
class session {
public:
    session(takt::app_ref app, flags given) : app_(app), flags_(std::move(given)) {}
    session(const session&) = delete;
    session& operator=(const session&) = delete;
    ~session() { app_.set_profiler(nullptr); }

    /// Adds the game to the app, and loads or opens what the flags name.
    takt::result<> start(std::uint32_t default_agents);
    /// A replay has its own input.
    takt::result<> tick(controls input);
    /// Joins the match that the flags name, after `start`.
    takt::result<> join(std::function<void(const std::string&)> tell);
    /// In a match, this runs the ticks in place of `tick`.
    takt::result<> follow_match(takt::function_ref<controls()> read);
    /// Between ticks: looks at the file of --script, ten times a second. A change takes the game back.
    void watch_script();
    /// Writes the files that were asked for, and prints the hash.
    takt::result<> finish();

    [[nodiscard]] bool replaying() const { return replay_.has_value(); }
    /// Null when playing alone.
    [[nodiscard]] match* in_match() const { return match_.get(); }
    /// Null without --script.
    [[nodiscard]] mod* script() const { return mod_.get(); }
    [[nodiscard]] std::uint64_t ticks_left() const;
    /// Averaged over the last few.
    [[nodiscard]] std::chrono::nanoseconds tick_time() const { return tick_time_; }

    /// Also gets the script's news, which is printed. With it the game outlives a script's error, which is then news.
    std::function<void(const std::string&)> show_news;

private:
    void tell(const std::string& news);
    takt::result<> step(controls input);
    void note_tick_time(std::chrono::nanoseconds taken);

    takt::app_ref app_;
    flags flags_;
    std::uint64_t end_ = UINT64_MAX; ///< A tick of the clock, or a position in the replay.
    std::chrono::nanoseconds tick_time_{};
    std::optional<takt::replay_player> replay_;
    std::optional<takt::replay_recorder> recorder_;
    takt::trace_recorder trace_;
    std::unique_ptr<match> match_;
    programs::explorer explorer_;
    std::unique_ptr<mod> mod_;
    std::chrono::steady_clock::time_point next_look_;
    std::string last_news_;
};

takt::options options_for(const flags& given);

/// What a save may hold that no system's parameters name.
takt::save_schema schema();

/// The hash of all state, as 16 hexadecimal digits.
std::string hash_text(const takt::app_ref& app);

} // namespace swarm
