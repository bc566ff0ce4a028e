#include "relay_core.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <utility>

namespace takt::detail::net {
namespace {

/// What one connection may send. A message counts for more than its bytes, and those that come in bursts for a
/// sixteenth: the chunks of a save, and the hashes of a client that catches up.
constexpr std::int64_t bytes_a_second = 1 << 20;
constexpr std::size_t message_overhead = 512;
constexpr nanoseconds longest_burst = seconds(2);
/// So that a flood cannot keep the ticks from being fixed.
constexpr int most_events_in_an_update = 8192;

bool is_well_formed(const join_message& request) noexcept {
    return request.match.size() <= limit::name_size && request.game.size() <= limit::name_size &&
           request.types.size() % type_entry_size == 0 && request.types.size() <= limit::types * type_entry_size &&
           request.program.tick_rate >= 1 && request.program.tick_rate <= limit::tick_rate &&
           request.players <= limit::local_players && request.seats >= 1 && request.seats <= limit::seats &&
           request.hash_period >= 1 && request.hash_period <= limit::hash_period && request.tick <= limit::tick;
}

void throw_out(caller& line, std::string_view reason) {
    line.refuse(reason);
    if (line.in != nullptr) line.in->disconnect(*line.as, false);
}

} // namespace

void caller::refuse(std::string_view reason, refusal_code code, std::uint64_t type) {
    if (std::exchange(closing, true)) return;
    refusal = code == refusal_code::other_type ? "a type " + std::string(reason) : std::string(reason);
    if (wire.has_keys()) wire.send(refusal_message{static_cast<std::uint64_t>(code), type, reason});
}

relay_core::relay_core(transport& link, time_source& time, takt::net::relay_options options)
    : link_(link), time_(time), options_(std::move(options)) {
    require(options_.messages_per_second != 0, "a relay sends at least one message a second");
    require(options_.max_save_size <= limit::save_size, "a relay's limit for a save is at most 256 MiB");
    require(options_.timeout > nanoseconds() && options_.timeout <= std::chrono::days(1) &&
                options_.seat_hold >= nanoseconds() && options_.seat_hold <= std::chrono::days(365),
            "a relay's timeout is positive and at most a day, and it holds seats for up to a year");
}

relay_core::~relay_core() {
    for (auto& [id, line] : callers) {
        line.refuse("the relay has shut down");
        link_.close(id);
    }
    link_.flush();
}

nanoseconds relay_core::update() {
    now_ = time_.now();
    for (match& each : matches) each.begin_update(now_);
    int events = 0;
    for (; events != most_events_in_an_update; ++events) {
        const std::optional<transport_event> event = link_.poll();
        if (!event) break;
        const auto known = callers.find(event->connection);
        if (known == callers.end()) {
            if (event->what == transport_event::kind::opened) accept(*event);
        } else if (event->what == transport_event::kind::closed) {
            known->second.closing = true;
        } else if (event->what == transport_event::kind::message && !known->second.closing) {
            receive(known->second, event->on, as_text(event->bytes));
        }
    }
    close_the_dead();
    nanoseconds idle = events == most_events_in_an_update ? milliseconds(0) : milliseconds(100);
    for (match& each : matches) idle = std::min(idle, each.finish_update());
    link_.flush();
    return idle;
}

void relay_core::accept(const transport_event& event) {
    const auto from_there =
        std::ranges::count_if(callers, [&](const auto& each) { return each.second.address == event.address; });
    if (callers.size() >= options_.max_connections ||
        std::cmp_greater_equal(from_there, options_.max_connections_per_address)) {
        secure_connection::greet_as_full(link_, event.connection);
        return link_.close(event.connection);
    }
    caller& line = callers.try_emplace(event.connection, link_, event.connection, event.address, now_).first->second;
    line.paid_until = now_;
    line.wire.greet();
}

void relay_core::receive(caller& line, channel on, std::string_view bytes) {
    if (!line.wire.has_keys()) {
        if (on == channel::reliable && line.wire.take_greeting(bytes) != secure_connection::greeting::accepted)
            line.refuse("it does not speak this version of Takt's protocol");
        return;
    }
    const std::optional<std::string_view> plain = line.wire.open(on, bytes);
    // Anyone may have forged an unreliable message, so it is not held against the client.
    if (!plain)
        return on == channel::reliable ? line.refuse("a message was damaged or too long", refusal_code::try_again)
                                       : void();
    const bool of_a_burst = plain->starts_with(static_cast<char>(message_kind::chunk)) ||
                            plain->starts_with(static_cast<char>(message_kind::hash));
    const auto cost = static_cast<std::int64_t>(bytes.size() + message_overhead) / (of_a_burst ? 16 : 1);
    if (!pay(line.paid_until, nanoseconds(seconds(cost)) / bytes_a_second, longest_burst, now_))
        return throw_out(line, "the client sends faster than the relay allows");

    line.heard_at = now_;
    const bool understood = line.in != nullptr ? line.in->receive(*line.as, on, *plain)
                                               : dispatch<join_message>(on, *plain, [&](const join_message& request) {
                                                     if (is_well_formed(request)) join(line, request);
                                                     return is_well_formed(request);
                                                 });
    if (!understood) throw_out(line, "the client sent a message that is malformed, out of place or past a limit");
}

void relay_core::join(caller& line, const join_message& request) {
    const auto found = std::ranges::find_if(matches, [&](match& each) {
        return each.name == request.match &&
               (request.token.empty() ? !each.ended() && !each.empty() : each.knows(request.token));
    });
    if (found != matches.end()) return found->admit(line, request);
    if (!request.token.empty())
        return line.refuse("the match is gone, or no longer holds this client's place", refusal_code::unknown_token);
    if (request.players == 0)
        return line.refuse("there is no match " + in_quotes(printable(request.match)) + " to watch",
                           refusal_code::try_again);
    found_match(line, request);
}

void relay_core::found_match(caller& line, const join_message& request) {
    matches.remove_if([](const match& each) { return each.empty(); });
    if (matches.size() >= options_.max_matches)
        return line.refuse("the relay has reached its limit of " + std::to_string(options_.max_matches) + " matches");
    if (std::cmp_greater_equal(std::ranges::count(matches, line.address, &match::founder_address),
                               options_.max_matches_per_address))
        return line.refuse("this address has reached its limit of " + std::to_string(options_.max_matches_per_address) +
                           " matches");
    matches.emplace_back(request, line.address, options_, now_).admit(line, request);
}

void relay_core::close_the_dead() {
    for (auto next = callers.begin(); next != callers.end();) {
        caller& line = next->second;
        if (!line.closing && now_ - line.heard_at <= options_.timeout) {
            ++next;
            continue;
        }
        if (options_.log && !line.refusal.empty()) options_.log("a client is refused: " + line.refusal);
        if (line.in != nullptr) line.in->disconnect(*line.as, true);
        link_.close(next->first);
        next = callers.erase(next);
    }
    matches.remove_if([](const match& each) { return each.empty(); });
}

} // namespace takt::detail::net

namespace takt::net {

relay::relay(transport& link, time_source& time, relay_options options)
    : core_(std::make_unique<detail::net::relay_core>(link, time, std::move(options))) {}
relay::relay(relay&& other) noexcept = default;
relay& relay::operator=(relay&& other) noexcept = default;
relay::~relay() = default;

detail::net::relay_core& relay::core() const {
    detail::require(core_ != nullptr, "a relay that was moved from cannot be used");
    return *core_;
}

std::chrono::nanoseconds relay::update() { return core().update(); }
std::size_t relay::matches() const { return core().matches.size(); }
std::size_t relay::connections() const { return core().callers.size(); }

} // namespace takt::net
