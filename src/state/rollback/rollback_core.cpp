#include "rollback_core.hpp"

#include <takt/app/check_floats.hpp>
#include <takt/base/version.hpp>
#include <takt/state/hash.hpp>

#include <algorithm>

namespace takt::detail {
namespace {

rollback_options checked_for_rollback(const rollback_options& options, app_view app, const type_info& vector_type) {
    require(options.players >= 1 && options.players <= rollback_core::max_players, "a session has 1 to 64 players");
    require(options.local_player < options.players, "the local player's number is below the number of players");
    require(options.input_delay <= rollback_core::max_delay, "the input delay is at most 64 ticks");
    require(options.window + options.input_delay != 0,
            "without a window or an input delay, peers would wait for each other for ever");
    for (const resource_slot* read : app.inputs())
        if (!same_type(read->type, vector_type))
            fail("a system reads input<" + read->type.sequence->element().display_name() +
                 ">, but the session carries only '" + vector_type.sequence->element().display_name() +
                 "': put all input into one struct");
    return options;
}

void require_sendable(const std::string& input) {
    require(input.size() <= peer_message::max_input_size, "an input takes at most 900 bytes in a message");
}

std::string idle_input(input_guesser& input) {
    std::string idle;
    input.guess({}, idle);
    require_sendable(idle);
    return idle;
}

} // namespace

rollback_core::rollback_core(const app_ref& target, const rollback_options& chosen, const type_info& vector_type)
    : options(checked_for_rollback(chosen, app_view(target), vector_type)),
      simulation(target, target.clock().tick(), options.window, options.hash_period), links(options.players),
      input_(vector_type), timeline_(options.players, idle_input(input_)), guesses_(options.players),
      setup_{simulation_version, options.players,       options.hash_period, app_view(target).float_faults(),
             options.match,      input_.codec.layout(), hash(target)} {
    timeline_.start_at(options.local_player, options.input_delay);
    message_.inputs.reserve(peer_message::max_inputs);
    message_.hashes.reserve(peer_message::max_hashes);
    outgoing_.reserve(2 * max_peer_message_size);
}

void rollback_core::set_predictor(std::function<void(void*)> change) {
    simulation.check_usable();
    input_.predictor = std::move(change);
    for (guess_record& guess : guesses_) guess.made_from.reset();
}

const std::string& rollback_core::guess_for(unsigned player) {
    guess_record& guess = guesses_[player];
    if (const std::uint64_t known = timeline_.known(player); guess.made_from != known) {
        input_.guess(known != 0 ? timeline_.at(player, known - 1) : std::string_view(), guess.bytes);
        guess.made_from = known;
    }
    return guess.bytes;
}

bool rollback_core::set_inputs() {
    const std::uint64_t number = simulation.tick();
    const input_codec& codec = input_.codec;
    void* values = app_view(simulation.app).edit_inputs(codec.vector_type());
    codec.reset(values, options.players);
    for (unsigned player = 0; player != options.players; ++player) {
        if (number >= timeline_.known(player)) timeline_.note_guess(player, number, guess_for(player));
        codec.decode_trusted(timeline_.at(player, number), codec.element(values, player));
    }
    return number >= timeline_.known_of_all();
}

void rollback_core::run_to(std::uint64_t end) {
    if (const std::optional<std::uint64_t> wrong = timeline_.take_first_wrong(); wrong && *wrong < end)
        simulation.roll_back(*wrong, end - *wrong);
    else if (simulation.tick() > end)
        simulation.rewind(end);
    while (simulation.tick() != end) simulation.step([this] { return set_inputs(); });
    confirmed = std::min(end, timeline_.known_of_all());
}

bool rollback_core::others_have_ended() const noexcept {
    for (unsigned player = 0; player != options.players; ++player)
        if (timeline_.known(player) < tick && links[player].idle_messages < idle_messages_of_an_end) return false;
    return true;
}

// The inputs that this peer still guesses will never come from peers that have ended, so those ticks are taken back.
// Its messages do not show that, and the ticks run again if anyone goes on after all.
void rollback_core::settle() {
    simulation.check_usable();
    run_to(others_have_ended() ? std::min(tick, timeline_.known_of_all()) : tick);
}

bool rollback_core::waits_for(unsigned player) const noexcept {
    const peer_link& other = links[player];
    return is_remote(other) &&
           (tick >= timeline_.known(player) + options.window ||
            tick + options.input_delay >= other.inputs_acknowledged + history ||
            tick / options.hash_period >= std::min(other.hashes_acknowledged, other.hashes_compared) + history);
}

bool rollback_core::advance(const void* input) {
    simulation.check_usable();
    for (peer_link& link : links) link.idle_messages = 0;
    run_to(tick);
    for (unsigned player = 0; player != options.players; ++player)
        if (waits_for(player)) {
            ++simulation.counts.stalls;
            return false;
        }
    input_.codec.encode(input, local_input_);
    require_sendable(local_input_);
    timeline_.add(options.local_player, local_input_, tick);
    run_to(tick + 1);
    ++tick;
    return true;
}

} // namespace takt::detail
