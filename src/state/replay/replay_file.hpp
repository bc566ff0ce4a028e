#pragma once

#include <takt/base/result.hpp>
#include <takt/state/replay.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The bytes of a replay: see docs/formats.md.
namespace takt::detail {

inline constexpr std::size_t replay_size_limit = std::size_t{2047} << 20U;
inline constexpr std::size_t replay_input_types_limit = 256;
inline constexpr std::size_t replay_players_limit = 65536;

enum class replay_record : char {
    setup = 'H',
    input_type = 'D',
    state = 'S',
    input = 'I',
    tick = 'T',
    hash = 'C',
    rewind = 'R',
    end = 'E',
};

/// Frames records, and holds them until they are taken.
class replay_writer {
public:
    replay_writer(unsigned float_faults, std::string_view note);

    void input_type(std::string_view name, std::uint32_t layout);
    void state(std::uint64_t hash, std::string_view save);
    /// `values` is each player's input after its length.
    void input(std::size_t type, std::string_view values);
    void tick() { add(replay_record::tick, {}); }
    void hash(std::uint64_t value);
    void rewind(std::uint64_t ticks);
    void end() { add(replay_record::end, {}); }

    [[nodiscard]] std::string_view pending() const noexcept { return pending_; }
    /// Of the whole file.
    [[nodiscard]] std::uint64_t size() const noexcept { return taken_ + pending_.size(); }
    void take() noexcept;

private:
    void add(replay_record kind, std::string_view head, std::string_view rest = {});

    std::string pending_;
    std::uint64_t taken_ = 0;
};

/// A replay with its rewinds carried out: only the timeline that stood at the end. It points into the file's bytes.
struct replay_content {
    struct input_type {
        std::string_view name;
        std::uint32_t layout;
    };
    /// A state, input, tick or hash record, whose form has been checked. The first is a state.
    struct step {
        replay_record kind;
        std::string_view payload;
    };

    unsigned float_faults = 0;
    std::string_view note;
    std::vector<input_type> input_types;
    std::vector<step> steps;
    std::uint64_t ticks = 0;
    bool cut_off = true;
};

result<replay_content> read_replay(std::string_view bytes);
[[nodiscard]] replay_outline outline_of(const replay_content& content);

} // namespace takt::detail
