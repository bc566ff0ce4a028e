#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/detail/byte_range.hpp>
#include <takt/base/result.hpp>
#include <takt/state/save_schema.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Paths are UTF-8 on every system.
namespace takt {

/// \cond
namespace detail {
class recording;
class playback;
} // namespace detail
/// \endcond

struct replay_options {
    /// The state's hash is stored after every so many ticks, and after the last. With 1, playing names the very tick
    /// that first differs.
    unsigned hash_period = 1;
    /// Any text, such as the game's version or level. A player can read it before it builds an app.
    std::string note = {}; // NOLINT(readability-redundant-member-init): lets a designated initialiser leave it out
    save_schema schema = save_schema(); ///< For the saves that the replay holds.
};

/// Writes every tick that an app runs to a file, from `start` until it is finished or destroyed.
///
///     auto recorder = takt::replay_recorder::start(app, "match.replay");
///     app.set_input(read_buttons());
///     app.step();                              // recorded
///
/// A tick's inputs are in the file before it runs, so a replay survives a crash and ends with the tick that caused it.
/// The app may be restored, loaded or edited between ticks. Going back to a recorded state drops the ticks after it
/// from the replay; after any other change the replay gets a new save. Each tick costs a `takt::hash`.
class replay_recorder {
public:
    /// Replaces the file with one that holds the app's present state. Add the app's systems first.
    /// After an error an older file is still there.
    static result<replay_recorder> start(app_ref app, std::string_view path, replay_options options = {});

    replay_recorder(replay_recorder&& other) noexcept;
    replay_recorder& operator=(replay_recorder&& other) noexcept;
    /// Closes the replay after the last tick that ran. The app may be gone by then.
    ~replay_recorder();

    /// The error that stopped the recording, such as a full disk. The app runs on, and the file plays up to there.
    [[nodiscard]] result<> status() const;

    /// Closes the replay so that it ends in the app's present state, and returns `status()`.
    result<> finish();

private:
    explicit replay_recorder(std::unique_ptr<detail::recording> state) noexcept;
    [[nodiscard]] detail::recording& state() const;

    std::unique_ptr<detail::recording> state_;
};

/// Where playing first gave another state than was recorded. Both ticks are the clock's count.
struct replay_difference {
    std::uint64_t tick;
    std::uint64_t last_equal_tick; ///< The same as `tick` if a state differed as soon as it was loaded.
    std::uint64_t recorded_hash;
    std::uint64_t actual_hash;
};

/// What a replay holds, for tools. Its views are valid as long as the player.
struct replay_outline {
    struct input {
        std::string_view name;   ///< The stable name of its type.
        std::size_t players = 0; ///< The most that it has in any tick.
    };
    struct state {
        std::uint64_t position = 0; ///< How many ticks are played before it.
        std::uint64_t hash = 0;
        std::string_view save; ///< The bytes, for `open_save_bytes` or `load_bytes`.
    };

    std::vector<input> inputs;
    std::vector<state> states;   ///< The one that it starts from, and one for each edit or load since.
    std::uint64_t hashes = 0;    ///< How many ticks have a recorded hash.
    std::uint64_t last_hash = 0; ///< The last that was recorded, of a tick or a state.
    std::string float_faults;    ///< How the recording program's arithmetic was unsound, in words. Empty if it was not.
};

/// Runs an app through a replay, and verifies its hashes.
///
///     auto player = takt::replay_player::open("match.replay");
///     takt::result<> played = player ? player->start(app) : player.error();
///     while (played && !player->done()) played = player->step();
class replay_player {
public:
    /// Reads and checks the whole file. A recording that was cut off is no error: see `cut_off`.
    static result<replay_player> open(std::string_view path);
    static result<replay_player> from_bytes(std::string bytes);
    template <detail::byte_range Bytes>
    static result<replay_player> from_bytes(const Bytes& bytes) {
        return from_bytes(std::string{detail::as_chars(bytes)});
    }

    replay_player(replay_player&& other) noexcept;
    replay_player& operator=(replay_player&& other) noexcept;
    ~replay_player();

    [[nodiscard]] std::string_view note() const;
    /// How many ticks it plays.
    [[nodiscard]] std::uint64_t length() const;
    /// Whether the recording was never closed, as after a crash. It plays up to the cut.
    [[nodiscard]] bool cut_off() const;
    /// Needs no app. It takes time in proportion to the length.
    [[nodiscard]] replay_outline outline() const;

    /// Loads the first state into an app that has the recorded systems, as `takt::load` would. The app must stay alive
    /// while it plays. Calling this again starts over.
    result<> start(app_ref app, save_schema schema = save_schema());

    /// Sets the recorded inputs and runs one tick. A state that differs from the recorded one is an error that names
    /// the tick; playing can go on after it. Needs `start` first, and does nothing once `done()`.
    result<> step();
    /// Steps to the end or to the first error.
    result<> run();

    /// How many ticks have been played since `start`.
    [[nodiscard]] std::uint64_t position() const;
    [[nodiscard]] bool done() const { return position() == length(); }
    [[nodiscard]] std::optional<replay_difference> first_difference() const;

private:
    explicit replay_player(std::unique_ptr<detail::playback> state) noexcept;
    static result<replay_player> parse(std::string bytes, std::string_view path);
    [[nodiscard]] detail::playback& state() const;

    std::unique_ptr<detail::playback> state_;
};

} // namespace takt
