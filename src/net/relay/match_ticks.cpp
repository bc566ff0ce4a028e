#include "match.hpp"

#include "state/rollback/input_run.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail::net {
namespace {

/// Orders reach every client, so each may add only so many bytes a second to the others' streams.
constexpr std::int64_t order_bytes_a_second = 4096;
constexpr std::size_t order_overhead = 16;
/// No client has this number, so asking it for a save only makes all report their hash.
constexpr std::uint64_t nobody = ~std::uint64_t{0};

} // namespace

void match::begin_update(nanoseconds now) {
    now_ = now;
    pacer_.update(now);
    while (pacer_.take_tick()) ++ticks_due_;
    static_cast<void>(pacer_.take_frame());
}

// A tick is fixed when its time is up, whatever has arrived. The clock stands only while nobody could run it.
nanoseconds match::finish_update() {
    if (member* donor = upload_ ? member_with(upload_->donor) : nullptr)
        upload_->data.send_receipt(donor->now.line->wire);
    const std::uint64_t due = std::exchange(ticks_due_, 0);
    if (due != 0) {
        expire_members();
        count_votes();
        watch_upload();
        help_the_waiting();
        const bool runs = std::ranges::any_of(members_, &member::can_vote);
        for (std::uint64_t i = 0; i != due && runs && !ended(); ++i) fix_tick();
    }
    ticks_unsent_ += due;
    const bool sends = ticks_unsent_ * options_.messages_per_second >= program_.tick_rate;
    if (sends) ticks_unsent_ = 0;
    for (member& each : members_) {
        if (sends && each.connected()) send_ticks(each);
        if (each.now.download) serve_download(each);
    }
    const bool sends_a_save = std::ranges::any_of(saves_held_, [](const auto& save) { return !save.expired(); });
    return std::min<nanoseconds>(pacer_.idle_time(now_), sends_a_save ? milliseconds(4) : seconds(1));
}

bool match::take(member& from, const inputs_message& message) {
    if (!from.now.stream.take_receipt(message.received, message.has_gap != 0, now_) ||
        message.first_tick > 2 * limit::tick)
        return false;
    from.now.ping = milliseconds(std::min<std::uint64_t>(message.ping, 2000));
    const double clock = static_cast<double>(tick_ + ticks_due_) + pacer_.alpha();
    from.now.answer = echo{message.stamp & 0xFFFFU, 0, static_cast<std::uint64_t>(clock * clock_steps), 0};
    from.now.asked_at = now_;
    if (message.runs.empty()) return true;

    // A message names no seat, so a client cannot speak for any but its own.
    byte_reader runs(message.runs);
    for (const unsigned seat : from.seats) {
        byte_reader run(runs.take(runs.leb128()));
        if (read_input_run(run, limit::inputs_in_a_message, limit::input_size, run_) != nullptr || !run) return false;
        for (std::uint64_t tick = std::max(message.first_tick, tick_);
             tick < std::min(message.first_tick + run_.size(), tick_ + limit::input_lead); ++tick) {
            seat_record::early_input& slot = seats_[seat].inputs[tick % limit::input_lead];
            if (std::exchange(slot.tick, tick) != tick)
                slot.bytes = run_[static_cast<std::size_t>(tick - message.first_tick)];
        }
    }
    return runs && runs.rest().empty();
}

bool match::take(member& from, const order_message& message) { // NOLINT(readability-convert-member-functions-to-static)
    if (message.player >= from.seats.size() || message.bytes.size() > limit::order_size ||
        from.now.orders.size() == limit::waiting_orders)
        return false;
    from.now.orders.push_back({from.seats[static_cast<std::size_t>(message.player)], std::string(message.bytes)});
    return true;
}

// A player joins with the first input that is on time. One that is late is replaced by the last, as clients guess, and
// after a quarter of a second by the default, so that a dead player does not hold a button.
void match::fix_seat(unsigned number) {
    seat_record& seat = seats_[number];
    const roster::seat_state& before = roster_[number];
    const bool on_time =
        seat.owner != nullptr && seat.owner->connected() && seat.inputs[tick_ % limit::input_lead].tick == tick_;
    unsigned flags = seat_flag::present;
    if (!seat.seated) {
        if (!on_time || seat.owner->state != member::standing::in_step || before.flags != 0)
            return roster_.set(number, 0, {}, frame_);
        seat.seated = true;
        if (std::exchange(seat.has_played, true)) flags |= seat_flag::returned;
    }
    if (on_time) {
        seat.last_on_time = tick_;
        return roster_.set(number, flags, seat.inputs[tick_ % limit::input_lead].bytes, frame_);
    }
    const bool repeats = 4 * (tick_ - seat.last_on_time) <= program_.tick_rate;
    roster_.set(number, flags | seat_flag::replaced, repeats ? before.input : std::string_view(), frame_);
}

void match::fix_orders(member& who) {
    const std::uint64_t before = who.orders_taken;
    for (auto& orders = who.now.orders; !orders.empty() && seats_[orders.front().seat].seated; orders.pop_front()) {
        const auto size = static_cast<std::int64_t>(orders.front().bytes.size() + order_overhead);
        if (!pay(who.now.orders_paid_until, nanoseconds(seconds(size)) / order_bytes_a_second, milliseconds(500), now_))
            break;
        roster::put_order(orders.front().seat, orders.front().bytes, frame_);
        ++who.orders_taken;
    }
    if (who.orders_taken != before) who.now.line->wire.send(orders_taken_message{who.orders_taken});
}

bool match::most_want_end() const {
    int lead = 0;
    for (const member& each : members_)
        if (each.connected() && !each.seats.empty()) lead += each.wants_end ? 1 : -1;
    return lead > 0;
}

// Nothing can be repaired after the last tick, so the end waits until all have the same outcome, but not for ever.
bool match::may_end() {
    if (!last_check_) return false;
    const auto is_settled = [&](const member& each) {
        if (each.state != member::standing::in_step) return !each.now.has_state;
        return !is_lively(each) || ballots_.agrees(each.as_voter(), last_check_->tick);
    };
    return now_ - last_check_->began_at >= options_.timeout || std::ranges::all_of(members_, is_settled);
}

void match::fix_tick() {
    frame_.clear();
    for (unsigned seat = 0; seat != seats_.size(); ++seat) fix_seat(seat);
    for (member& each : members_) fix_orders(each);
    ++tick_;
    bool asks_for_hashes = request_save();
    if (!last_check_ && most_want_end()) {
        last_check_ = {tick_, now_};
        if (!std::exchange(asks_for_hashes, true)) roster::put_save_request(nobody, {}, frame_);
    }
    if (asks_for_hashes || tick_ % hash_period_ == 0)
        ballots_.open(tick_, upload_ ? std::optional(upload_->data.tick) : std::nullopt);
    if (may_end() || tick_ == 2 * limit::tick) {
        roster::put_end(frame_);
        ended_at_ = now_;
    }
    stream_.add_frame(frame_);
}

void match::send_ticks(member& to) {
    member::visit& visit = to.now;
    if (visit.stream.received() < stream_.begin())
        return dismiss(to, "the connection is too slow for the match", refusal_code::try_again);
    frame_.clear();
    if (visit.answer && now_ >= visit.answer_due_at) {
        visit.answer->held = in_milliseconds(now_ - visit.asked_at);
        visit.answer->loss_percent = static_cast<std::uint64_t>(visit.line->wire.loss() * 100);
        put_fields(frame_, *std::exchange(visit.answer, std::nullopt));
        visit.answer_due_at = now_ + milliseconds(90);
    }
    visit.stream.send(stream_, frame_, now_, visit.ping, visit.line->wire);
}

} // namespace takt::detail::net
