#include "rollback_core.hpp"

#include <algorithm>

// Each message carries the oldest inputs and hashes that its receiver has not acknowledged, as many as fit, so any one
// that arrives makes up for those that were lost, and nothing needs a timer.
namespace takt::detail {

void rollback_core::require_remote(unsigned player) const {
    require(player < options.players && player != options.local_player,
            "this takes the number of another player of the session");
}

std::string_view rollback_core::message_for(unsigned player) {
    simulation.check_usable();
    require_remote(player);
    const peer_link& other = links[player];
    message_.setup = setup_;
    message_.from = options.local_player;
    message_.to = player;
    message_.tick = tick;
    message_.tick_heard = other.tick;
    message_.inputs_received = timeline_.known(player);
    message_.hashes_compared = other.hashes_compared;
    message_.first_hash = other.hashes_acknowledged;
    message_.first_input = other.inputs_acknowledged;
    message_.hashes.clear();
    for (auto n = message_.first_hash; n < confirmed_hashes() && message_.hashes.size() < peer_message::max_hashes; ++n)
        message_.hashes.push_back(simulation.hash_number(n));
    message_.inputs.clear();
    for (auto n = message_.first_input; n != timeline_.known(options.local_player); ++n)
        message_.inputs.emplace_back(timeline_.at(options.local_player, n));
    write_peer_message(message_, outgoing_);
    return outgoing_;
}

std::string rollback_core::fault_of(const peer_message& message, unsigned player) {
    if (std::string difference = setup_difference(setup_, message.setup); !difference.empty()) return difference;
    if (message.from != player || message.to != options.local_player)
        return "is from player " + std::to_string(message.from) + " to player " + std::to_string(message.to) +
               ", and this is player " + std::to_string(options.local_player);
    const peer_link& other = links[player];
    if (message.inputs_received > timeline_.known(options.local_player) ||
        message.hashes_compared > confirmed_hashes() || message.tick_heard > tick)
        return "acknowledges what was never sent";
    if (message.first_input > timeline_.known(player) || message.first_hash > other.hashes_compared)
        return "leaves out what has not been acknowledged";
    if (message.tick > message.inputs_received + max_window) return "claims a tick that its sender cannot have reached";

    for (std::size_t i = 0; i != message.inputs.size(); ++i) {
        const std::uint64_t number = message.first_input + i;
        const auto which = [&] { return "its input for tick " + std::to_string(simulation.origin + number); };
        if (number >= timeline_.known(player)) {
            if (!input_.is_valid(message.inputs[i]))
                return which() + " is not a valid '" + input_.codec.type().display_name() + "'";
        } else if (number >= confirmed && message.inputs[i] != timeline_.at(player, number)) {
            return which() + " differs from the one sent before";
        }
    }
    return {};
}

result<> rollback_core::receive(unsigned player, std::string_view bytes) {
    simulation.check_usable();
    require_remote(player);
    peer_link& other = links[player];
    const auto refuse = [&](std::string cause) {
        return error{{}, "message from player " + std::to_string(player), std::move(cause)};
    };
    if (const result<> read = read_peer_message(bytes, message_); !read) return refuse(read.error().cause);
    if (std::string fault = fault_of(message_, player); !fault.empty()) return refuse(std::move(fault));

    // What does not fit the ring, or cannot be compared yet, stays unacknowledged and so comes again.
    const std::uint64_t input_end = std::min(message_.first_input + message_.inputs.size(), confirmed + history - 1);
    const bool idle = message_.tick <= other.tick && input_end <= timeline_.known(player) &&
                      message_.inputs_received == timeline_.known(options.local_player);
    other.idle_messages = idle ? std::min(other.idle_messages + 1, idle_messages_of_an_end) : 0;
    for (std::uint64_t n = timeline_.known(player); n < input_end; ++n)
        timeline_.add(player, message_.inputs[static_cast<std::size_t>(n - message_.first_input)], simulation.tick());
    const std::uint64_t hash_end = std::min(message_.first_hash + message_.hashes.size(), confirmed_hashes());
    for (std::uint64_t& n = other.hashes_compared; n < hash_end; ++n) {
        const desync found{player, simulation.origin + (n + 1) * options.hash_period, simulation.hash_number(n),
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
