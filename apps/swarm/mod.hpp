#pragma once

// The script of --script. When its file changes, the game goes back five seconds, and the same inputs are played again
// under the new rule.

#include "game.hpp"

#include <takt/app/snapshot_ring.hpp>
#include <takt/ext/lua/script.hpp>

#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace swarm {

class mod {
public:
    /// `tell` gets news for the player.
    mod(takt::app_ref app, std::string path, std::function<void(const std::string&)> tell);
    mod(const mod&) = delete;
    mod& operator=(const mod&) = delete;
    ~mod();

    takt::result<> load();
    /// Reads the file. A new text counts once two looks in a row have seen it, as an editor may be half through
    /// writing.
    void look();

    /// Before each tick: gives the controls to play it with, which are the earlier ones while it is played again.
    [[nodiscard]] controls begin_tick(controls wanted);
    /// After it: gives the script's first error. One in the seconds that are played again brings the old rule back
    /// instead.
    takt::result<> end_tick();
    /// After a load, which has another past.
    void forget_past();

    /// How many ticks are still to be played again.
    [[nodiscard]] std::uint64_t ticks_to_replay() const;
    /// Goes up whenever the game is taken back. Older snapshots then belong to another rule.
    [[nodiscard]] std::uint64_t rewinds() const { return rewinds_; }

private:
    /// What it takes to bring the old rule back.
    struct way_back {
        std::string source;
        std::string save;       ///< A migration may drop fields, and this still has them.
        takt::snapshot resumed; ///< The same moment under the new rule, whose values fit the old types.
    };

    [[nodiscard]] takt::result<std::string> read() const;
    [[nodiscard]] std::uint64_t now() const { return app_.clock().tick(); }
    takt::result<> run(const std::string& source);
    void go_back();
    takt::result<> change_rule(const std::string& source);
    takt::result<> bring_old_rule_back();
    void start_replay(std::uint64_t until);

    takt::app_ref app_;
    std::string path_;
    std::function<void(const std::string&)> tell_;
    std::optional<takt::error> fault_;
    std::optional<takt::lua::script> script_;
    std::string source_;          ///< Of the rule that runs.
    std::string seen_, handled_;  ///< The file's text, or why it cannot be read.
    takt::snapshot_ring seconds_; ///< One for each second.
    std::deque<controls> inputs_;
    std::uint64_t first_input_ = 0; ///< The tick of `inputs_[0]`.
    std::uint64_t next_tick_ = 0;   ///< The clock is elsewhere if the player has rewound.
    std::uint64_t replay_end_ = 0;
    std::uint64_t rewinds_ = 0;
    std::optional<way_back> way_back_; ///< While a new rule is being tried.
};

} // namespace swarm
