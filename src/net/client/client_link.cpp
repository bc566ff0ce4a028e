#include "client_core.hpp"

namespace takt::detail::net {
namespace {

constexpr nanoseconds time_between_attempts = milliseconds(250);
constexpr int most_events_at_once = 8192;

} // namespace

void client_core::exchange_messages() {
    if (!visit_ && !is_over() && now_ >= dial_at_) {
        visit_ = std::make_unique<visit>();
        visit_->id = link.connect();
        visit_->heard_at = now_;
        if (!trying_since_) trying_since_ = now_;
    }
    for (int count = 0; count != most_events_at_once; ++count) {
        const std::optional<transport_event> happened = link.poll();
        if (!happened) break;
        if (!visit_ || happened->connection != visit_->id) continue;
        if (happened->what == transport_event::kind::closed) {
            lose_connection("the connection was closed");
        } else if (happened->what == transport_event::kind::opened && !visit_->wire) {
            visit_->wire = std::make_unique<secure_connection>(link, visit_->id, secure_connection::role::client);
            visit_->wire->greet();
            visit_->heard_at = now_;
        } else if (visit_->wire) {
            status.bytes_received += happened->bytes.size();
            receive(happened->on, as_text(happened->bytes));
        }
    }
    if (visit_ && now_ - visit_->heard_at > options.timeout) lose_connection("the relay does not answer");
}

void client_core::receive(channel on, std::string_view bytes) {
    if (!visit_->wire->has_keys()) return on == channel::reliable ? take_greeting(bytes) : void();
    const std::optional<std::string_view> plain = visit_->wire->open(on, bytes);
    if (!plain) return on == channel::reliable ? lose_connection("a message from the relay was damaged") : void();
    // Unreliable messages can overtake the welcome. What they say comes again.
    if (!visit_->welcomed && on == channel::unreliable) return;
    visit_->heard_at = now_;
    bytes_ = *plain; // a handler may end the connection, which owns these
    const auto handle = [&](const auto& message) { return take(message); };
    const bool understood =
        visit_->welcomed
            ? dispatch<ticks_message, chunk_message, chunk_receipt_message, orders_taken_message, save_hash_message,
                       desync_message, carry_on_message, refusal_message>(on, bytes_, handle)
            : dispatch<welcome_message, refusal_message>(on, bytes_, handle);
    if (!understood) give_up("the relay sent a message that is malformed, out of place or past a limit");
}

void client_core::take_greeting(std::string_view bytes) {
    switch (visit_->wire->take_greeting(bytes)) {
    case secure_connection::greeting::foreign: return give_up("the other end is not a Takt relay");
    case secure_connection::greeting::other_version: return give_up("the relay speaks another version of the protocol");
    case secure_connection::greeting::relay_is_full:
        return lose_connection("the relay has reached its limit of connections, in all or from this address");
    case secure_connection::greeting::accepted: break;
    }
    const auto [lock, proof] = visit_->wire->prove(options.match, options.key);
    visit_->wire->send(join_message{options.match, options.game, lock, proof, token, program_.types, program_.facts,
                                    options.players, options.seats, options.hash_period, game.simulation.tick(),
                                    game.has_state() ? game.stream.received() + 1 : 0});
    visit_->heard_at = now_;
}

bool client_core::take(const welcome_message& message) {
    if (message.token.size() != token_size || !game.begin(message)) return false;
    if (token != message.token || !orders_taken_) orders_taken_ = message.orders_taken;
    token = message.token;
    visit_->welcomed = was_welcomed_ = true;
    visit_->welcomed_at_tick = message.tick;
    visit_->catching_up_from = game.confirmed();
    visit_->inputs_sent_at = now_ - seconds(1);
    if (!std::exchange(was_refused_, false)) trying_since_.reset();
    pace_ = pace(options, static_cast<std::uint32_t>(program_.facts.tick_rate));
    tell(event::kind::connected, message.tick, "connected");

    // The relay forgot the orders that it had not put into a tick, and counts those that it had.
    if (!take(orders_taken_message{message.orders_taken})) return false;
    for (const waiting_order& order : orders_) send(order_message{order.player, order.bytes});
    if (wants_end_) send(end_vote_message{});
    return true;
}

bool client_core::take(const refusal_message& message) {
    std::string reason = printable(message.reason);
    const auto code = static_cast<refusal_code>(message.code);
    if (code == refusal_code::other_type) {
        const auto name = program_.names.find(message.type);
        reason = (name != program_.names.end() ? "the type '" + name->second + "' " : "a type ") + reason;
    }
    const bool starts_over = code == refusal_code::unknown_token && !has_played_ && options.token.empty();
    if (starts_over) token.clear();
    was_refused_ = true;
    if (starts_over || code == refusal_code::try_again)
        lose_connection(reason);
    else
        give_up("refused by the relay: " + reason);
    return true;
}

void client_core::hang_up(bool leaves) {
    if (!visit_) return;
    if (leaves) send(leave_message{});
    if (visit_->wire) bytes_sent_before_ += visit_->wire->bytes_sent;
    link.close(visit_->id);
    link.flush();
    visit_.reset();
}

void client_core::lose_connection(const std::string& why) {
    const bool was_in = is_in();
    hang_up(false);
    if (was_in) tell(event::kind::connection_lost, game.confirmed(), "connection lost: " + why);
    dial_at_ = now_ + (was_in ? nanoseconds() : time_between_attempts);
    if (trying_since_ && now_ - *trying_since_ >= options.patience)
        give_up((was_welcomed_ ? "cannot get back into the match: " : "cannot join the match: ") + why);
}

void client_core::give_up(std::string why) {
    if (is_over()) return;
    hang_up(true);
    tell(event::kind::failed, game.confirmed(), why);
    outcome_ = error{{}, {}, std::move(why)};
}

} // namespace takt::detail::net
