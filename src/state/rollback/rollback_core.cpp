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
    require(options.window <= rollback_core::max_window, "the rollback window is at most 128 ticks");
    require(options.window + options.input_delay != 0,
            "without a window or an input delay, peers would wait for each other for ever");
    require(options.hash_period != 0, "the hash period is at least 1");
    require(options.window <= app.settings().effect_memory,
            "options::effect_memory must cover the rollback window, or effects would be delivered twice");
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

} // namespace

rollback_core::rollback_core(const app_ref& target, const rollback_options& chosen, const type_info& vector_type)
    : app(target), options(checked_for_rollback(chosen, app_view(target), vector_type)), start(target.clock().tick()),
      players(options.players), codec_(vector_type), spare_(*std::pmr::new_delete_resource(), vector_type),
      setup_{simulation_version, options.players, options.hash_period, app_view(target).float_faults(),
             options.match,      codec_.layout(), hash(target)},
      snapshots_(std::max(options.window, 1U)) {
    app_view(app).attach(app_alive_);
    spare_.set_default();
    std::string idle;
    codec_.encode(fresh_input(), idle);
    require_sendable(idle);
    for (player_record& player : players) player.inputs.fill(idle);
    players[options.local_player].known = options.input_delay;
    message_.inputs.reserve(peer_message::max_inputs);
    message_.hashes.reserve(peer_message::max_hashes);
    outgoing_.reserve(2 * max_peer_message_size);
}

void* rollback_core::fresh_input() {
    codec_.reset(spare_.value, 1);
    return codec_.element(spare_.value, 0);
}

void rollback_core::check_usable() const {
    require(app_alive_.attached(), "a session can be used only while its app is alive");
    require(!running_, "a session cannot be used from inside one of its ticks, or after one has thrown");
    require(app.clock().tick() == start + tick, "while a session runs, nothing else may step or restore its app");
}

void rollback_core::set_predictor(std::function<void(void*)> change) {
    check_usable();
    predictor_ = std::move(change);
    for (player_record& player : players) player.guessed_from = ~std::uint64_t{0};
}

const std::string& rollback_core::guess_for(player_record& player) {
    if (player.guessed_from == player.known) return player.guess;
    void* last = fresh_input();
    if (player.known != 0) codec_.decode_trusted(player.inputs[(player.known - 1) % history], last);
    if (predictor_) predictor_(last);
    codec_.encode(last, player.guess);
    player.guessed_from = player.known;
    return player.guess;
}

void rollback_core::run_tick(std::uint64_t number) {
    bool guessed = false;
    void* values = app_view(app).edit_inputs(codec_.vector_type());
    codec_.reset(values, players.size());
    for (std::size_t i = 0; i != players.size(); ++i) {
        std::string& input = players[i].inputs[number % history];
        if (number >= players[i].known) {
            input = guess_for(players[i]);
            guessed = true;
        }
        codec_.decode_trusted(input, codec_.element(values, i));
    }
    if (guessed) snapshots_.record(app); // nothing ever returns to a tick whose inputs were all known
    app.step();
    if ((number + 1) % options.hash_period == 0) hashes_[number / options.hash_period % history] = hash(app);
}

void rollback_core::confirm() noexcept {
    confirmed = tick;
    for (const player_record& player : players) confirmed = std::min(confirmed, player.known);
}

void rollback_core::settle() {
    check_usable();
    if (first_wrong_) {
        const std::uint64_t from = *std::exchange(first_wrong_, std::nullopt);
        running_ = true;
        app.restore(snapshots_.at(start + from));
        for (std::uint64_t number = from; number != tick; ++number) run_tick(number);
        running_ = false;
        ++counts.rollbacks;
        counts.ticks_run_again += tick - from;
        counts.longest_rollback = std::max(counts.longest_rollback, tick - from);
    }
    confirm();
}

bool rollback_core::waits_for(const player_record& other) const noexcept {
    return is_remote(other) &&
           (tick >= other.known + options.window || tick + options.input_delay >= other.inputs_acknowledged + history ||
            tick / options.hash_period >= std::min(other.hashes_acknowledged, other.hashes_compared) + history);
}

bool rollback_core::advance(const void* input) {
    settle();
    if (std::any_of(players.begin(), players.end(), [&](const player_record& other) { return waits_for(other); })) {
        ++counts.stalls;
        return false;
    }
    player_record& local = players[options.local_player];
    std::string& slot = local.inputs[local.known % history];
    codec_.encode(input, slot);
    require_sendable(slot);
    ++local.known;

    running_ = true;
    run_tick(tick);
    running_ = false;
    ++tick;
    confirm();
    return true;
}

} // namespace takt::detail
