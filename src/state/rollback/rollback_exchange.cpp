#include "rollback_core.hpp"

#include <algorithm>

// Each message carries the oldest inputs and hashes that its receiver has not acknowledged, as many as fit, so any one
// that arrives makes up for those that were lost, and nothing needs a timer.
namespace takt::detail {

rollback_core::player_record& rollback_core::remote(unsigned player) {
    require(player < players.size() && player != options.local_player,
            "this takes the number of another player of the session");
    return players[player];
}

std::string_view rollback_core::message_for(unsigned player) {
    check_usable();
    const player_record& other = remote(player);
    const player_record& local = players[options.local_player];
    message_.setup = setup_;
    message_.from = options.local_player;
    message_.to = player;
    message_.tick = tick;
    message_.tick_heard = other.tick;
    message_.inputs_received = other.known;
    message_.hashes_compared = other.hashes_compared;
    message_.first_hash = other.hashes_acknowledged;
    message_.first_input = other.inputs_acknowledged;
    message_.hashes.clear();
    for (auto n = message_.first_hash; n < confirmed_hashes() && message_.hashes.size() < peer_message::max_hashes; ++n)
        message_.hashes.push_back(hashes_[n % history]);
    message_.inputs.clear();
    for (auto n = message_.first_input; n != local.known; ++n) message_.inputs.emplace_back(local.inputs[n % history]);
    write_peer_message(message_, outgoing_);
    return outgoing_;
}

std::string rollback_core::fault_of(const peer_message& message, unsigned player) {
    if (std::string difference = setup_difference(setup_, message.setup); !difference.empty()) return difference;
    if (message.from != player || message.to != options.local_player)
        return "is from player " + std::to_string(message.from) + " to player " + std::to_string(message.to) +
               ", and this is player " + std::to_string(options.local_player);
    const player_record& other = players[player];
    if (message.inputs_received > players[options.local_player].known || message.hashes_compared > confirmed_hashes() ||
        message.tick_heard > tick)
        return "acknowledges what was never sent";
    if (message.first_input > other.known || message.first_hash > other.hashes_compared)
        return "leaves out what has not been acknowledged";
    if (message.tick > message.inputs_received + max_window) return "claims a tick that its sender cannot have reached";

    for (std::size_t i = 0; i != message.inputs.size(); ++i) {
        const std::uint64_t number = message.first_input + i;
        const auto which = [&] { return "its input for tick " + std::to_string(start + number); };
        if (number >= other.known) {
            if (!codec_.decode(message.inputs[i], fresh_input()))
                return which() + " is not a valid '" + codec_.type().display_name() + "'";
        } else if (number >= confirmed && message.inputs[i] != other.inputs[number % history]) {
            return which() + " differs from the one sent before";
        }
    }
    return {};
}

result<> rollback_core::receive(unsigned player, std::string_view bytes) {
    check_usable();
    player_record& other = remote(player);
    const auto refuse = [&](std::string cause) {
        return error{{}, "message from player " + std::to_string(player), std::move(cause)};
    };
    if (const result<> read = read_peer_message(bytes, message_); !read) return refuse(read.error().cause);
    if (std::string fault = fault_of(message_, player); !fault.empty()) return refuse(std::move(fault));

    // What does not fit the ring, or cannot be compared yet, stays unacknowledged and so comes again.
    const std::uint64_t input_end = std::min(message_.first_input + message_.inputs.size(), confirmed + history - 1);
    for (; other.known < input_end; ++other.known) {
        const std::string_view input = message_.inputs[static_cast<std::size_t>(other.known - message_.first_input)];
        std::string& slot = other.inputs[other.known % history];
        if (other.known < first_wrong_.value_or(tick) && slot != input) first_wrong_ = other.known;
        slot = input;
    }
    const std::uint64_t hash_end = std::min(message_.first_hash + message_.hashes.size(), confirmed_hashes());
    for (std::uint64_t& n = other.hashes_compared; n < hash_end; ++n) {
        const desync found{player, start + (n + 1) * options.hash_period, hashes_[n % history],
                           message_.hashes[static_cast<std::size_t>(n - message_.first_hash)]};
        if (found.local_hash == found.remote_hash) {
            if (other.hashes_equal == n) ++other.hashes_equal;
        } else if (!first_desync || found.tick < first_desync->tick) {
            first_desync = found;
        }
    }
    other.inputs_acknowledged = std::max(other.inputs_acknowledged, message_.inputs_received);
    other.hashes_acknowledged = std::max(other.hashes_acknowledged, message_.hashes_compared);
    other.tick = std::max(other.tick, message_.tick);
    other.tick_heard = std::max(other.tick_heard, message_.tick_heard);
    return {};
}

} // namespace takt::detail
