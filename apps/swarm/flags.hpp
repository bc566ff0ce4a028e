#pragma once

#include <takt/base/result.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace swarm {

struct flags {
    std::optional<std::uint64_t> entities, ticks, threads, seed, until, lag, loss, explore;
    std::string save, load, record, replay, screenshot, trace; ///< Files. Empty if not given.
    std::string join, watch, match, key;                       ///< Likewise.
    std::string script;                                        ///< Likewise.
    bool headless = false, self_check = false, help = false;

    [[nodiscard]] bool in_match() const { return !join.empty() || !watch.empty(); }
};

extern const std::string_view usage;

/// `arguments` does not start with the program's name.
takt::result<flags> parse_flags(std::span<const std::string> arguments);

} // namespace swarm
