#pragma once

#include <takt/base/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The bytes that rollback peers exchange: see docs/formats.md. Ticks are counted from the start of the session.
namespace takt::detail {

/// What two peers must share to play together.
struct peer_setup {
    std::uint64_t simulation = 0;
    std::uint64_t players = 0;
    std::uint64_t hash_period = 0;
    std::uint64_t float_faults = 0;
    std::uint64_t match = 0;
    std::uint64_t input_layout = 0;
    std::uint64_t start_hash = 0;
};

struct peer_message {
    static constexpr std::size_t max_input_size = 900;
    static constexpr std::size_t max_inputs = 512;
    static constexpr std::size_t max_hashes = 16;

    peer_setup setup;
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    std::uint64_t tick = 0;            ///< How many the sender has run.
    std::uint64_t tick_heard = 0;      ///< The highest `tick` that it got from the receiver.
    std::uint64_t inputs_received = 0; ///< Of the receiver's.
    std::uint64_t hashes_compared = 0; ///< Of the receiver's.
    std::uint64_t first_hash = 0;
    std::uint64_t first_input = 0;
    std::vector<std::uint64_t> hashes;
    std::vector<std::string_view> inputs;
};

/// Leaves out the later inputs if they do not fit. The first always does.
void write_peer_message(const peer_message& message, std::string& out);

/// Checks the form alone. The inputs point into `bytes`.
result<> read_peer_message(std::string_view bytes, peer_message& into);

/// Why peers with these setups cannot play together; empty if they can.
std::string setup_difference(const peer_setup& mine, const peer_setup& theirs);

} // namespace takt::detail
