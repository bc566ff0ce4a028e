#include "match.hpp"

#include <takt/app/check_floats.hpp>
#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::net {
namespace {

std::vector<std::pair<std::uint32_t, std::uint32_t>> read_types(std::string_view bytes) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> types(bytes.size() / type_entry_size);
    byte_reader in(bytes);
    for (auto& [name, layout] : types) {
        name = in.fixed<std::uint32_t>();
        layout = in.fixed<std::uint32_t>();
    }
    std::ranges::sort(types);
    return types;
}

std::string program_difference(const program_facts& match, const program_facts& client) {
    const auto numbers = [&](const char* what, std::uint64_t program_facts::* field) {
        return std::string("the match's ") + what + " is " + std::to_string(match.*field) + ", and this client's is " +
               std::to_string(client.*field);
    };
    if (match.simulation != client.simulation) return numbers("simulation version", &program_facts::simulation);
    if (match.tick_rate != client.tick_rate) return numbers("tick rate", &program_facts::tick_rate);
    if (match.float_faults != client.float_faults)
        return "the match computes with " + name_float_faults(static_cast<unsigned>(match.float_faults)) +
               ", and this client with " + name_float_faults(static_cast<unsigned>(client.float_faults));
    if (match.input_layout != client.input_layout) return "the match's type of input has another name or other fields";
    if (match.order_layout != client.order_layout) return "the match's type of order has another name or other fields";
    if (match.systems != client.systems) return "the match has other systems, or has them in another order";
    return {};
}

} // namespace

match::match(const join_message& founder, std::uint64_t from, const takt::net::relay_options& options, nanoseconds now)
    : name(founder.match), founder_address(from), options_(options), game_(founder.game), lock_(founder.lock),
      program_(founder.program), hash_period_(founder.hash_period), types_(read_types(founder.types)),
      seats_(static_cast<std::size_t>(founder.seats)), now_(now),
      pacer_(static_cast<std::uint32_t>(program_.tick_rate)), tick_(founder.tick), ballots_(founder.tick),
      next_request_at_(now), state_seen_at_(now) {
    pacer_.set_frame_cap(1);
    pacer_.update(now);
}

void match::log(const member& who, const std::string& what) const {
    if (options_.log)
        options_.log("match " + in_quotes(printable(name)) + ", tick " + std::to_string(tick_) + ": client " +
                     std::to_string(who.now.id) + " " + what);
}

member* match::holder_of(std::string_view token) {
    const auto found =
        std::ranges::find_if(members_, [&](const member& each) { return same_token(each.token, token); });
    return found != members_.end() ? &*found : nullptr;
}

member* match::member_with(std::uint64_t id) {
    const auto found = std::ranges::find_if(members_, [&](const member& each) { return each.now.id == id; });
    return found != members_.end() && found->connected() ? &*found : nullptr;
}

// The key comes first, so that a stranger learns nothing else of the match.
bool match::fits(caller& line, const join_message& request) const {
    if (lock_.empty() && !request.lock.empty()) {
        line.refuse("the match has no key, and this client has one");
    } else if (!lock_.empty() && !line.wire.is_proof(lock_, request.proof)) {
        line.refuse(request.lock.empty() ? "the match needs a key" : "the key is not the match's");
    } else if (request.game != game_) {
        line.refuse("the match's game is " + in_quotes(printable(game_)) + ", and this client's is " +
                    in_quotes(printable(request.game)));
    } else if (const std::string difference = program_difference(program_, request.program); !difference.empty()) {
        line.refuse(difference);
    } else {
        // A world meets its types as it goes, so only those that both have met can be compared.
        for (const auto& [type, layout] : read_types(request.types)) {
            const auto known = std::ranges::lower_bound(types_, std::pair(type, std::uint32_t{0}));
            if (known == types_.end() || known->first != type ||
                std::ranges::binary_search(types_, std::pair(type, layout)))
                continue;
            line.refuse("has other fields in the match", refusal_code::other_type, type);
            break;
        }
    }
    return !line.closing;
}

member* match::add_member(caller& line, std::uint64_t players) {
    std::vector<unsigned> chosen;
    for (unsigned seat = 0; seat != seats_.size() && chosen.size() != players; ++seat)
        if (seats_[seat].owner == nullptr) chosen.push_back(seat);
    const auto watching = std::ranges::count_if(members_, [](const member& each) { return each.seats.empty(); });
    if (chosen.size() != players)
        line.refuse("the match has " + std::to_string(chosen.size()) + " of its " + std::to_string(seats_.size()) +
                    " seats free, and this client needs " + std::to_string(players));
    else if (players == 0 && watching == limit::spectators)
        line.refuse("the match has 64 spectators already");
    if (line.closing) return nullptr;

    member& added = members_.emplace_back();
    added.token = make_token();
    added.seats = std::move(chosen);
    for (const unsigned seat : added.seats) seats_[seat].owner = &added;
    return &added;
}

void match::admit(caller& line, const join_message& request) {
    if (!fits(line, request)) return;
    member* const known = holder_of(request.token);
    if (known == nullptr) {
        const admission how = last_id_ == 0 ? admission::founder : admission::needs_save;
        if (member* added = add_member(line, request.players)) welcome(*added, line, how, stream_.end());
        return;
    }
    if (known->seats.size() != request.players)
        return line.refuse("the token is for " + std::to_string(known->seats.size()) + " players");
    if (known->connected()) {
        known->now.line->refuse("another connection has taken this client's place, with its token");
        known->worth_holding = true;
        disconnect(*known, true);
    }
    // One that was out of step keeps its state too, which may be the last there is. The next ballot finds it again.
    const bool resumes = (known->state == member::standing::in_step || !ended()) && request.resume > stream_.begin() &&
                         request.resume - 1 <= stream_.end();
    welcome(*known, line, resumes ? admission::resumed : admission::needs_save,
            resumes ? request.resume - 1 : stream_.end());
}

void match::welcome(member& who, caller& line, admission how, std::uint64_t offset) {
    who.state = how == admission::needs_save ? member::standing::waiting : member::standing::in_step;
    who.now = {};
    who.now.line = &line;
    who.now.id = ++last_id_;
    who.now.in_step_since = tick_;
    who.now.has_state = how != admission::needs_save;
    who.now.stream = stream_sender(offset, now_);
    who.now.answer_due_at = who.now.orders_paid_until = now_;
    line.in = this;
    line.as = &who;

    std::string seats, listed;
    for (const unsigned seat : who.seats) {
        seats_[seat].inputs.assign(limit::input_lead, {});
        seats += static_cast<char>(seat);
        listed += " " + std::to_string(seat);
    }
    line.wire.send(welcome_message{who.now.id, static_cast<std::uint64_t>(how), hash_period_, tick_, offset,
                                   who.orders_taken, who.token, seats, roster_.as_frame()});
    log(who, seats.empty() ? "watches" : (who.worth_holding ? "is back in seat" : "takes seat") + listed);
}

void match::disconnect(member& who, bool may_return) {
    if (who.connected()) {
        log(who, may_return ? "is dropped" : "is gone");
        who.now.line->in = nullptr;
        who.now.line->as = nullptr;
        who.now.line->closing = true;
    }
    who.now = {};
    who.away_since = now_;
    for (const unsigned seat : who.seats) seats_[seat].seated = false;
    if (may_return && who.worth_holding) return;
    for (const unsigned seat : who.seats) seats_[seat] = {};
    members_.remove_if([&](const member& each) { return &each == &who; });
}

// The relay closes the connection, and removes the member then.
void match::dismiss(member& who, const std::string& reason, refusal_code code) {
    who.now.line->refuse(reason, code);
    who.worth_holding = who.worth_holding && code == refusal_code::try_again;
}

void match::expire_members() {
    for (auto next = members_.begin(); next != members_.end();) {
        member& each = *next++;
        if (!each.connected() && now_ - each.away_since > options_.seat_hold)
            disconnect(each, false);
        else if (each.connected() && ended_at_ && now_ - *ended_at_ > options_.seat_hold + options_.timeout)
            dismiss(each, "the match has ended");
    }
}

bool match::take(member& from,
                 const end_vote_message& /*message*/) { // NOLINT(readability-convert-member-functions-to-static)
    from.wants_end = true;
    return true;
}

bool match::take(member& from, const leave_message& /*message*/) {
    disconnect(from, false);
    return true;
}

bool match::receive(member& from, channel on, std::string_view bytes) {
    from.worth_holding = from.worth_holding || from.state == member::standing::in_step;
    return dispatch<inputs_message, hash_message, chunk_message, chunk_receipt_message, order_message, loaded_message,
                    save_failed_message, end_vote_message, leave_message>(
        on, bytes, [&](const auto& message) { return take(from, message); });
}

} // namespace takt::detail::net
