#include "client_core.hpp"

#include "state/rollback/input_run.hpp"
#include <takt/base/detail/scope_guard.hpp>

#include <cmath>

namespace takt::detail::net {
namespace {

using takt::net::client_options;
using takt::net::client_state;

/// What one update may spend on catching up, so that the window stays alive and the relay hears from the client.
/// A program whose frames take longer gets longer for ticks, or it would fall ever further behind.
constexpr unsigned most_new_ticks = 64;
constexpr nanoseconds least_time_for_ticks = milliseconds(30), most_time_for_ticks = milliseconds(250);
constexpr nanoseconds longest_silence = milliseconds(40);

client_options checked_for_client(client_options options, const app_ref& app) {
    require(std::max({options.game.size(), options.match.size(), options.key.size()}) <= limit::name_size,
            "the names of a game and a match, and a key, have at most 100 bytes each");
    require(options.seats >= 1 && options.seats <= limit::seats, "a match has 1 to 64 seats");
    require(options.players <= limit::local_players, "a client has at most 8 players");
    require(options.hash_period <= limit::hash_period, "the hash period of a match is at most 600 ticks");
    require(options.min_input_delay <= options.max_input_delay && options.max_input_delay <= 64,
            "the input delay is at most 64 ticks, and its minimum is not above its maximum");
    require(options.timeout > nanoseconds() && options.timeout <= std::chrono::days(1),
            "a client's timeout is positive, and at most a day");
    require(app.clock().rate() <= limit::tick_rate, "a match has at most 240 ticks a second");
    require(app.clock().tick() <= limit::tick, "a match begins before tick 2^40");
    return options;
}

nanoseconds from_seconds(double time) noexcept {
    return std::chrono::ceil<nanoseconds>(std::chrono::duration<double>(time));
}

float share(std::uint64_t part, std::uint64_t whole) noexcept {
    return whole != 0 ? std::min(static_cast<float>(part) / static_cast<float>(whole), 1.0F) : 0;
}

} // namespace

client_core::client_core(const app_ref& app, transport& inner, time_source& time, client_options chosen,
                         const type_info& inputs, const type_info& orders)
    : options(checked_for_client(std::move(chosen), app)), link(inner, time), game(app, options, inputs, orders, *this),
      token(token_from_text(options.token)), time_(time), born_(time.now()),
      program_(app, options.schema, game.input.codec.type(), game.order.codec.type()), board_(status_board::of(app)),
      pace_(options, app.clock().rate()) {
    require(!board_.has_client, "an app has one client at a time");
    app_view(app).attach(board_alive_);
    board_.begin();
    if (token.empty() && !options.token.empty()) give_up("the token is not one that a client gave");
}

client_core::~client_core() {
    hang_up(true);
    if (!board_alive_.attached()) return;
    board_.has_client = false;
    // An app that plays on alone would see the last tick's joins and orders in every tick.
    for (const resource_slot* read : app_view(game.simulation.app).inputs())
        if (read->value != nullptr) read->type.sequence->resize(read->value, 0);
}

void client_core::tell(event::kind what, std::uint64_t tick, std::string text, unsigned seat) {
    news_.push_back({what, tick, seat, std::move(text)});
}

nanoseconds client_core::ping() const noexcept { return from_seconds(pace_.round_trip()); }

result<> client_core::update(input_reader read) {
    game.simulation.check_usable();
    require(!updating_, "a client cannot be updated from inside its own update");
    updating_ = true;
    const scope_guard updated{[this] { updating_ = false; }};
    now_ = time_.now() - born_;
    time_for_ticks_ = std::clamp(2 * (now_ - updated_until_), least_time_for_ticks, most_time_for_ticks);
    new_ticks_ = 0;
    ran_out_of_time_ = false;
    exchange_messages();
    if (!is_over()) play(read);
    link.flush();
    updated_until_ = time_.now() - born_;
    publish_status();
    for (const event& each : std::exchange(news_, {})) {
        if (board_.events.size() == status_board::events_kept) board_.events.pop_front();
        board_.events.push_back(each);
        events(each);
    }
    return outcome_;
}

bool client_core::take(const ticks_message& message) {
    game.stream.add(message.offset, message.bytes);
    if (message.answer.empty()) return true;
    const std::optional<echo> answer = read_fields<echo>(message.answer);
    if (!answer || answer->loss_percent > 100) return false;
    const double since = static_cast<double>((in_milliseconds(now_) - answer->stamp) & 0xFFFFU) / 1000;
    pace_.add_echo(in_seconds(now_) - since, static_cast<double>(answer->clock) / clock_steps,
                   std::max(since - static_cast<double>(answer->held) / 1000, 0.0));
    status.loss_up = static_cast<float>(answer->loss_percent) / 100;
    return true;
}

// Inputs leave before the ticks run, since those may take a while.
void client_core::play(input_reader read) {
    bool well_formed = game.read_frames(tick_of_ready_save().value_or(0));
    if (well_formed) load_ready_save();
    well_formed = well_formed && game.read_frames(0);
    if (!well_formed) return give_up("the relay sent a tick that is malformed");
    if (game.stream.backlog() > stream_receiver::backlog_limit)
        return give_up("this machine cannot keep up with the match");
    if (game.has_state()) pace_.update(in_seconds(now_), game.frames_read(), status.loss_up);
    if (is_in() && (read_inputs(read) || now_ - visit_->inputs_sent_at >= longest_silence)) send_inputs();
    if (game.has_state()) {
        const bool paced = pace_.started() && !game.match_has_ended();
        game.run_to(paced ? static_cast<std::uint64_t>(pace_.game_clock()) : game.frames_read());
    }
    exchange_saves();
    finish_if_due();
}

bool client_core::has_time_for_a_tick() {
    ran_out_of_time_ = ++new_ticks_ >= most_new_ticks || time_.now() - born_ - now_ >= time_for_ticks_;
    return !ran_out_of_time_;
}

bool client_core::read_inputs(input_reader read) {
    if (!game.has_state() || !pace_.started()) return false;
    const double behind = std::min(pace_.game_clock(), static_cast<double>(game.frames_read())) -
                          static_cast<double>(game.simulation.tick());
    if (behind < static_cast<double>(program_.facts.tick_rate) / 4 + 2) visit_->caught_up = true;
    if (!visit_->caught_up || game.seats.empty()) return false;

    const auto end = static_cast<std::uint64_t>(pace_.input_clock());
    const std::uint64_t most = game.local_end() == 0 ? 1 : limit::inputs_in_a_message;
    const std::uint64_t first = std::max(game.local_end(), end - std::min(end, most));
    for (std::uint64_t tick = first; tick < end; ++tick)
        for (unsigned player = 0; player != options.players; ++player) {
            void* const value = game.input.fresh();
            read(player, value);
            game.input.codec.encode(value, bytes_);
            require(bytes_.size() <= limit::input_size, "an input takes at most 128 bytes in a match");
            game.add_local_input(tick, player, bytes_);
        }
    return first < end;
}

// An input is repeated for as long as it could still be on time, so nothing needs to acknowledge it.
void client_core::send_inputs() {
    const std::uint64_t end = game.local_end();
    const auto useful =
        std::min<std::uint64_t>(static_cast<std::uint64_t>(pace_.margin()) + 4, limit::inputs_in_a_message);
    std::uint64_t first = std::max(game.local_begin(), end - std::min(end, useful));
    for (;; ++first) {
        runs_.clear();
        for (unsigned player = 0; player != options.players && first != end; ++player) {
            run_.clear();
            for (std::uint64_t tick = first; tick != end; ++tick) run_.emplace_back(game.local_input(tick, player));
            bytes_.clear();
            put_input_run(bytes_, run_, bytes_.max_size());
            put_field(runs_, bytes_);
        }
        if (runs_.size() <= limit::payload) break;
    }
    send(inputs_message{game.stream.received(), game.stream.has_gap() ? 1U : 0U, in_milliseconds(now_) & 0xFFFFU,
                        in_milliseconds(ping()), first, runs_});
    link.flush();
    visit_->inputs_sent_at = now_;
}

void client_core::seat_changed(unsigned seat, unsigned flags, std::uint64_t tick) {
    const bool is_local = std::ranges::find(game.seats, seat) != game.seats.end();
    if (is_local && (flags & seat_flag::replaced) != 0) ++status.replaced_inputs;
    if ((flags & (seat_flag::joined | seat_flag::left)) == 0) return;
    const bool joined = (flags & seat_flag::joined) != 0;
    has_played_ = has_played_ || (is_local && joined);
    const char* how = (flags & seat_flag::returned) != 0 ? " is back" : " has joined";
    tell(joined ? event::kind::player_joined : event::kind::player_left, tick,
         "player " + std::to_string(seat) + (joined ? how : " has left"), seat);
}

// The relay has no use for the hashes of the ticks that a client missed.
void client_core::state_confirmed(std::uint64_t tick, std::uint64_t hash) {
    if (is_in() && tick > visit_->welcomed_at_tick) send(hash_message{tick, hash});
}

result<> client_core::send_order(const void* order, unsigned player) {
    require(player < options.players, "an order comes from one of the client's own players");
    if (is_over() || game.match_has_ended()) return error{{}, {}, "the order was not sent: the match is over"};
    if (orders_.size() == limit::waiting_orders) return error{{}, {}, "the order was not sent: 64 are waiting already"};
    std::string bytes;
    game.order.codec.encode(order, bytes);
    if (bytes.size() > limit::order_size)
        return error{{},
                     {},
                     "the order was not sent: it takes " + std::to_string(bytes.size()) +
                         " bytes, and the limit is 1,024"};
    send(order_message{player, bytes});
    orders_.push_back({player, std::move(bytes)});
    return {};
}

bool client_core::take(const orders_taken_message& message) {
    const std::uint64_t more = message.number - std::exchange(orders_taken_, message.number).value_or(0);
    if (more > orders_.size()) return false;
    orders_.erase(orders_.begin(), orders_.begin() + static_cast<std::ptrdiff_t>(more));
    return true;
}

void client_core::end_match() {
    require(options.players != 0, "a spectator cannot end a match");
    if (!std::exchange(wants_end_, true)) send(end_vote_message{});
}

void client_core::finish_if_due() {
    if (!game.has_state() || game.confirmed() < game.last_tick() || (visit_ && visit_->sending)) return;
    if (game.confirmed() != game.last_tick())
        return give_up("the match is at tick " + std::to_string(game.confirmed()) +
                       ", which is past this client's last tick");
    hang_up(true);
    ended_ = true;
    tell(event::kind::ended, game.confirmed(),
         game.match_has_ended() ? "the match has ended" : "the last tick is confirmed");
}

float client_core::alpha() const noexcept {
    const double ahead = pace_.game_clock() - static_cast<double>(game.simulation.tick());
    return std::clamp(static_cast<float>(ahead), 0.0F, 1 - 0x1p-24F);
}

nanoseconds client_core::idle_time() const {
    if (is_over()) return milliseconds(100);
    if (ran_out_of_time_) return {};
    const bool waits_for_messages = status.state != client_state::playing || visit_->sending || link.holds_messages();
    const nanoseconds idle =
        waits_for_messages ? milliseconds(2) : std::min(from_seconds(pace_.idle_time()), longest_silence / 2);
    return std::max(idle - (time_.now() - born_ - now_), nanoseconds());
}

void client_core::publish_status() {
    status.progress = 1;
    if (is_over()) {
        status.state = ended_ ? client_state::ended : client_state::failed;
    } else if (!is_in()) {
        status.state = was_welcomed_ ? client_state::reconnecting : client_state::connecting;
        status.progress = 0;
    } else if (!game.has_state() || visit_->desync) {
        status.state = client_state::downloading;
        status.progress = visit_->download ? share(visit_->download->chunks_here(), visit_->download->chunks()) : 0;
    } else if (!visit_->caught_up) {
        status.state = client_state::catching_up;
        const std::uint64_t from = std::min(visit_->catching_up_from, game.confirmed());
        status.progress = share(game.confirmed() - from, game.frames_read() - from);
    } else {
        status.state = client_state::playing;
        trying_since_.reset();
    }
    const secure_connection* wire = visit_ ? visit_->wire.get() : nullptr;
    status.confirmed_tick = game.confirmed();
    status.players = game.players();
    status.ping = pace_.started() ? ping() : status.ping;
    status.loss_down = wire != nullptr ? wire->loss() : status.loss_down;
    status.bytes_sent = bytes_sent_before_ + (wire != nullptr ? wire->bytes_sent : 0);
    status.input_delay = options.players != 0 ? static_cast<unsigned>(std::lround(pace_.delay())) : 0;
    status.rollback_depth = game.rollback_depth;
    status.rollbacks = game.simulation.counts.rollbacks;
    status.snapshots = game.simulation.snapshots_taken;
    board_.post(status, now_);
}

} // namespace takt::detail::net
