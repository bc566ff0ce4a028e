#pragma once

// One match on a relay. match_members.cpp lets clients in and out, match_ticks.cpp keeps the clock and fixes inputs,
// and match_saves.cpp compares states and brings clients in step. relay.cpp owns the matches and the connections.

#include "ballots.hpp"
#include "net/wire/bulk.hpp"
#include "net/wire/roster.hpp"
#include "net/wire/tick_stream.hpp"

#include <takt/net/relay.hpp>
#include <takt/time/pacer.hpp>

#include <list>

namespace takt::detail::net {

class match;
struct member;

/// A connection, as the relay sees it.
struct caller {
    caller(transport& link, connection_id id, std::uint64_t from, nanoseconds now)
        : wire(link, id, secure_connection::role::relay), address(from), heard_at(now) {}

    /// Says why, and has the relay close the connection.
    void refuse(std::string_view reason, refusal_code code = refusal_code::for_good, std::uint64_t type = 0);

    secure_connection wire;
    const std::uint64_t address;
    nanoseconds heard_at;     ///< Until it has joined, when it connected.
    nanoseconds paid_until{}; ///< For the limit on its rate.
    match* in = nullptr;
    member* as = nullptr;
    bool closing = false;
    std::string refusal;
};

/// A save that one member sends for others.
struct transfer {
    bulk_data data;
    std::uint64_t donor;
    nanoseconds began_at, progress_at;
    std::optional<std::uint64_t> hash; ///< Once the ballot has been decided.
};

/// A client of a match. It outlives a lost connection, for as long as its seats are held.
struct member {
    enum class standing : std::uint8_t { waiting, receiving, in_step };
    struct waiting_order {
        unsigned seat;
        std::string bytes;
    };

    std::string token;
    std::vector<unsigned> seats;
    std::uint64_t orders_taken = 0;
    standing state = standing::waiting;
    bool worth_holding = false; ///< It has been heard from while in step.
    bool wants_end = false;
    unsigned failed_uploads = 0;
    nanoseconds away_since{};

    /// All that starts afresh with each connection.
    struct visit {
        caller* line = nullptr;
        std::uint64_t id = 0;
        std::uint64_t in_step_since = 0;
        bool has_state = false; ///< A wrong one, if it is not in step.
        stream_sender stream;
        nanoseconds ping = milliseconds(200);
        std::optional<echo> answer;
        nanoseconds asked_at{}, answer_due_at{};
        std::deque<waiting_order> orders;
        nanoseconds orders_paid_until{};
        std::shared_ptr<transfer> download;
        std::optional<bulk_sender> sender;
        bool told_hash = false;
        unsigned failed_downloads = 0;
    } now;

    [[nodiscard]] bool connected() const noexcept { return now.line != nullptr; }
    [[nodiscard]] bool can_vote() const noexcept { return connected() && state == standing::in_step; }
    [[nodiscard]] ballots::voter as_voter() const noexcept { return {now.id, !seats.empty(), now.in_step_since}; }
};

class match {
public:
    /// `founder` has been checked, and has yet to be admitted.
    match(const join_message& founder, std::uint64_t from, const takt::net::relay_options& options, nanoseconds now);

    [[nodiscard]] bool knows(std::string_view token) { return holder_of(token) != nullptr; }
    /// Welcomes or refuses.
    void admit(caller& line, const join_message& request);
    /// False for a message that breaks the protocol.
    [[nodiscard]] bool receive(member& from, channel on, std::string_view bytes);
    /// Its seats are held if it may come back.
    void disconnect(member& who, bool may_return);

    /// The relay calls these around the messages of one update. The second gives the time until the next tick.
    void begin_update(nanoseconds now);
    nanoseconds finish_update();

    [[nodiscard]] bool ended() const noexcept { return ended_at_.has_value(); }
    [[nodiscard]] bool empty() const noexcept { return members_.empty(); }
    [[nodiscard]] const tick_stream& stream() const noexcept { return stream_; }

    const std::string name;
    const std::uint64_t founder_address;

private:
    struct seat_record {
        struct early_input {
            std::uint64_t tick = ~std::uint64_t{0};
            std::string bytes;
        };
        member* owner = nullptr;
        std::vector<early_input> inputs; ///< By tick modulo their number.
        std::uint64_t last_on_time = 0;
        bool seated = false;
        bool has_played = false;
    };

    void log(const member& who, const std::string& what) const;

    // match_members.cpp
    member* holder_of(std::string_view token);
    member* member_with(std::uint64_t id);
    [[nodiscard]] bool fits(caller& line, const join_message& request) const;
    member* add_member(caller& line, std::uint64_t players);
    void welcome(member& who, caller& line, admission how, std::uint64_t offset);
    void dismiss(member& who, const std::string& reason, refusal_code code = refusal_code::for_good);
    void expire_members();
    bool take(member& from, const end_vote_message& message);
    bool take(member& from, const leave_message& message);

    // match_ticks.cpp
    bool take(member& from, const inputs_message& message);
    bool take(member& from, const order_message& message);
    void fix_tick();
    void fix_seat(unsigned number);
    void fix_orders(member& who);
    [[nodiscard]] bool most_want_end() const;
    [[nodiscard]] bool may_end();
    void send_ticks(member& to);

    // match_saves.cpp
    bool take(member& from, const hash_message& message);
    bool take(member& from, const chunk_message& message);
    bool take(member& from, const chunk_receipt_message& message);
    bool take(member& from, const loaded_message& message);
    bool take(member& from, const save_failed_message& message);
    void count_votes();
    bool request_save();
    void watch_upload();
    void cancel_upload(const std::string& why);
    void retry_download(member& who, const std::string& why);
    void serve_download(member& to);
    void help_the_waiting();
    /// It can vote, and has been heard from lately. Nobody waits for another one.
    [[nodiscard]] bool is_lively(const member& who) const noexcept;
    [[nodiscard]] bool is_overdue(const transfer& save, nanoseconds progress_at) const noexcept;

    const takt::net::relay_options& options_;
    const std::string game_, lock_;
    const program_facts program_;
    const std::uint64_t hash_period_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> types_; ///< The founder's, sorted.

    std::list<member> members_; ///< In the order of joining.
    std::uint64_t last_id_ = 0;
    std::vector<seat_record> seats_;

    nanoseconds now_;
    pacer pacer_;
    std::uint64_t tick_; ///< How many have been fixed.
    std::uint64_t ticks_due_ = 0;
    std::uint64_t ticks_unsent_ = 0;
    /// The comparison of states that comes before the end.
    struct last_check {
        std::uint64_t tick;
        nanoseconds began_at;
    };
    std::optional<last_check> last_check_;
    std::optional<nanoseconds> ended_at_;
    roster roster_;
    tick_stream stream_;
    std::string frame_;
    std::vector<std::string_view> run_;

    ballots ballots_;
    std::vector<ballots::voter> voters_;
    std::shared_ptr<transfer> upload_;
    std::vector<std::weak_ptr<transfer>> saves_held_;
    nanoseconds next_request_at_{};
    nanoseconds state_seen_at_; ///< When a client that has the state was last connected.
};

/// Takes `cost` from a budget that refills with time and holds at most `burst`. `paid_until` is all its state.
inline bool pay(nanoseconds& paid_until, nanoseconds cost, nanoseconds burst, nanoseconds now) noexcept {
    const nanoseconds after = std::max(paid_until, now) + cost;
    if (after > now + burst) return false;
    paid_until = after;
    return true;
}

} // namespace takt::detail::net
