#include "follower.hpp"

#include <takt/state/hash.hpp>

namespace takt::detail::net {
namespace {

const type_info& seat_list() noexcept { return type_of<std::vector<takt::net::seat>>(); }

constexpr takt::net::seat seat_with(std::uint64_t flags) noexcept {
    return {.present = (flags & seat_flag::present) != 0,
            .joined = (flags & seat_flag::joined) != 0,
            .returned = (flags & seat_flag::returned) != 0,
            .left = (flags & seat_flag::left) != 0,
            .replaced = (flags & seat_flag::replaced) != 0};
}

} // namespace

follower::follower(const app_ref& app, const takt::net::client_options& options, const type_info& inputs,
                   const type_info& orders, listener& told)
    : simulation(app, 0, options.window, options.hash_period), input(inputs), order(orders.sequence->element()),
      told_(told), order_lists_(orders), window_(options.players != 0 ? options.window : 0),
      last_tick_(options.last_tick), local_(options.players * limit::input_lead) {
    for (const resource_slot* read : app_view(app).inputs())
        if (!same_type(read->type, inputs) && !same_type(read->type, orders) && !same_type(read->type, seat_list()))
            fail("a system reads input<" + read->type.sequence->element().display_name() +
                 ">, but the client carries only '" + input.codec.type().display_name() +
                 "', its orders and the seats: put all input into one struct");
}

bool follower::begin(const welcome_message& welcome) {
    const auto how = static_cast<admission>(welcome.admitted_as);
    if (welcome.admitted_as > static_cast<std::uint64_t>(admission::resumed) || welcome.member == 0 ||
        welcome.seats.size() * limit::input_lead != local_.size() || welcome.hash_period == 0 ||
        welcome.hash_period > limit::hash_period || welcome.tick > 2 * limit::tick ||
        (how == admission::founder && welcome.tick != simulation.tick()))
        return false;
    member_ = welcome.member;
    seats.clear();
    for (const char seat : welcome.seats) seats.push_back(static_cast<unsigned char>(seat) % limit::seats);
    local_begin_ = local_end_ = 0;
    hold_.reset();
    if (how == admission::resumed) return has_state_ && welcome.offset == stream.received();

    simulation.hash_period = static_cast<unsigned>(welcome.hash_period);
    stream = stream_receiver(welcome.offset);
    frames_read_ = released_until_ = welcome.tick;
    match_end_ = never;
    has_state_ = false;
    roster_ = {};
    if (how == admission::founder) adopt_state();
    return roster_.apply(welcome.roster, news_);
}

void follower::adopt_state() {
    simulation.restart();
    confirmed_ = simulation.tick();
    if (!std::exchange(has_state_, true)) timeline_.start_at(0, confirmed_);
    release(confirmed_);
}

bool follower::wants_save_of(std::uint64_t tick) const noexcept {
    return tick > released_until_ && tick >= (has_state_ ? confirmed_ : frames_read_);
}

void follower::hold_at(std::uint64_t tick) noexcept {
    if (wants_save_of(tick)) hold_ = std::max(hold_.value_or(0), tick);
}

void follower::release(std::uint64_t tick) noexcept {
    released_until_ = std::max(released_until_, tick);
    if (hold_ <= tick) hold_.reset();
}

unsigned follower::players() const noexcept {
    unsigned count = 0;
    for (std::size_t seat = 0; seat != limit::seats; ++seat) count += roster_[seat].flags & seat_flag::present;
    return count;
}

void follower::add_local_input(std::uint64_t tick, unsigned player, const std::string& bytes) {
    if (player == 0 && tick != local_end_) local_begin_ = tick;
    local_end_ = tick + 1;
    local_[player * limit::input_lead + tick % limit::input_lead] = bytes;
}

bool follower::read_frames(std::uint64_t state_due) {
    const std::uint64_t end = has_state_ ? confirmed_ + input_timeline::history - 1 : state_due;
    while (frames_read_ < std::min(end, match_end_)) {
        const std::optional<std::string_view> frame = stream.take_frame();
        if (!frame) break;
        if (!roster_.apply(*frame, news_)) return false;
        if (has_state_) {
            describe_fixed_tick();
            timeline_.add(0, description_, simulation.tick());
            for (unsigned seat = 0; seat != limit::seats; ++seat)
                if (roster_[seat].flags > seat_flag::present)
                    told_.seat_changed(seat, roster_[seat].flags, frames_read_);
        }
        ++frames_read_;
        if (news_.is_last) match_end_ = frames_read_;
        if (std::ranges::find(news_.receivers, member_) != news_.receivers.end()) hold_at(frames_read_);
    }
    return true;
}

unsigned follower::begin_description(duty task, unsigned flags_that_count) {
    unsigned count = limit::seats;
    while (count != 0 && (roster_[count - 1].flags & flags_that_count) == 0) --count;
    description_ = {static_cast<char>(task), static_cast<char>(count)};
    return count;
}

// A duty makes the tick differ from any guess, so it runs again as a confirmed one and the app passes through its
// state.
void follower::describe_fixed_tick() {
    const duty task = news_.donor == member_ ? duty::send_save : duty::report_hash;
    const unsigned count =
        begin_description(news_.donor != 0 ? task : duty::none, seat_flag::present | seat_flag::left);
    for (unsigned seat = 0; seat != count; ++seat) {
        put_field(description_, roster_[seat].flags);
        put_field(description_, roster_[seat].input);
    }
    for (const auto& [seat, bytes] : news_.orders) {
        if (seat >= count) continue;
        put_field(description_, seat);
        put_field(description_, bytes);
    }
}

void follower::describe_guess(std::uint64_t tick) {
    const unsigned count = begin_description(duty::none, seat_flag::present);
    for (unsigned seat = 0; seat != count; ++seat) {
        unsigned flags = roster_[seat].flags & (seat_flag::present | seat_flag::replaced);
        std::string_view bytes = roster_[seat].input;
        const auto local = std::ranges::find(seats, seat);
        if (flags != 0 && local != seats.end() && tick >= local_begin_ && tick < local_end_) {
            flags = seat_flag::present;
            bytes = local_input(tick, static_cast<unsigned>(local - seats.begin()));
        } else if (flags == seat_flag::present && input.predictor && input.is_valid(bytes)) {
            input.guess(bytes, guess_);
            bytes = guess_;
        }
        put_field(description_, flags);
        put_field(description_, bytes);
    }
}

void follower::add_order(void* orders, std::string_view bytes) {
    if (!order.is_valid(bytes)) return;
    const std::size_t count = order.codec.size(orders);
    order.codec.vector_type().sequence->resize(orders, count + 1);
    order.codec.decode_trusted(bytes, order.codec.element(orders, count));
}

// The relay cannot tell valid bytes from others. So every client takes those for the default input, or for no order.
bool follower::set_inputs() {
    const std::uint64_t tick = simulation.tick();
    const bool guessed = tick >= frames_read_;
    if (guessed) {
        describe_guess(tick);
        timeline_.note_guess(0, tick, description_);
    }
    byte_reader in(std::string_view(timeline_.at(0, tick)).substr(1));
    const auto count = static_cast<std::size_t>(in.fixed(1));
    const app_view app(simulation.app);
    auto& facts = *static_cast<std::vector<takt::net::seat>*>(app.edit_inputs(seat_list()));
    void* const inputs = app.edit_inputs(input.codec.vector_type());
    void* const orders = app.edit_inputs(order_lists_.vector_type());
    facts.resize(count);
    input.codec.reset(inputs, count);
    order_lists_.reset(orders, count);
    for (std::size_t seat = 0; seat != count; ++seat) {
        facts[seat] = seat_with(in.leb128());
        const std::string_view bytes = in.take(in.leb128());
        if (!bytes.empty() && input.is_valid(bytes))
            input.codec.decode_trusted(bytes, input.codec.element(inputs, seat));
    }
    while (!in.rest().empty()) {
        void* const of_seat = order_lists_.element(orders, static_cast<std::size_t>(in.leb128()));
        add_order(of_seat, in.take(in.leb128()));
    }
    return guessed;
}

void follower::run_to(std::uint64_t target) {
    const std::uint64_t before = simulation.tick();
    const std::uint64_t end = std::max(
        confirmed_, std::min({std::max(target, before), frames_read_ + window_, hold_.value_or(never), last_tick()}));
    if (const std::optional<std::uint64_t> wrong = timeline_.take_first_wrong(); wrong && *wrong < end) {
        rollback_depth = static_cast<unsigned>(std::min(before, end) - *wrong);
        simulation.roll_back(*wrong, rollback_depth);
    } else if (before > end) {
        simulation.rewind(end);
    }
    // What was shown is always reached again. Further ticks wait for the next call if time is short.
    while (simulation.tick() < end && (simulation.tick() <= before || told_.has_time_for_a_tick())) {
        simulation.step([this] { return set_inputs(); });
        const auto task = static_cast<duty>(timeline_.at(0, simulation.tick() - 1).front());
        if (task != duty::none) told_.state_confirmed(simulation.tick(), hash(simulation.app));
        if (task == duty::send_save) told_.save_wanted();
    }
    while (confirmed_ < std::min(simulation.tick(), frames_read_))
        if (++confirmed_ % simulation.hash_period == 0)
            told_.state_confirmed(confirmed_, simulation.hash_number(confirmed_ / simulation.hash_period - 1));
}

} // namespace takt::detail::net
