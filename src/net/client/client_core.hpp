#pragma once

// The part of a `client` that does not depend on its types. client_link.cpp connects and reconnects, client_core.cpp
// plays, and client_saves.cpp sends and receives saves and reports desyncs.

#include "follower.hpp"
#include "net/status_board.hpp"
#include "net/wire/bulk.hpp"
#include "pace.hpp"
#include "program_outline.hpp"
#include "troubled_link.hpp"

namespace takt::detail::net {

class client_core final : follower::listener {
public:
    using event = takt::net::client_event;
    using input_reader = function_ref<void(unsigned, void*)>;

    client_core(const app_ref& app, transport& inner, time_source& time, takt::net::client_options chosen,
                const type_info& inputs, const type_info& orders);
    client_core(const client_core&) = delete;
    client_core& operator=(const client_core&) = delete;
    ~client_core();

    result<> update(input_reader read);
    result<> send_order(const void* order, unsigned player);
    void end_match();
    [[nodiscard]] float alpha() const noexcept;
    [[nodiscard]] nanoseconds idle_time() const;

    const takt::net::client_options options;
    troubled_link link;
    follower game;
    takt::net::client_status status;
    signal<void(const event&)> events;
    std::string token;

private:
    struct waiting_order {
        unsigned player;
        std::string bytes;
    };
    struct upload {
        bulk_data data;
        bulk_sender sender;
    };
    /// All that starts afresh with each connection.
    struct visit {
        connection_id id = 0;
        std::unique_ptr<secure_connection> wire; ///< Null until it has opened.
        bool welcomed = false;
        nanoseconds heard_at{}, inputs_sent_at{}, receipt_sent_at{};
        std::unique_ptr<upload> sending;
        std::unique_ptr<bulk_data> download;
        std::optional<save_hash_message> download_hash;
        std::optional<desync_message> desync; ///< That this client has yet to recover from.
        std::uint64_t welcomed_at_tick = 0;
        std::uint64_t catching_up_from = 0;
        bool caught_up = false;
    };

    [[nodiscard]] bool is_over() const noexcept { return ended_ || !outcome_; }
    [[nodiscard]] bool is_in() const noexcept { return visit_ && visit_->welcomed; }
    [[nodiscard]] nanoseconds ping() const noexcept;
    void tell(event::kind what, std::uint64_t tick, std::string text, unsigned seat = 0);
    template <class Message>
    void send(const Message& message) {
        if (is_in()) visit_->wire->send(message);
    }

    // client_link.cpp
    void exchange_messages();
    void receive(channel on, std::string_view bytes);
    void take_greeting(std::string_view bytes);
    bool take(const welcome_message& message);
    bool take(const refusal_message& message);
    void hang_up(bool leaves);
    void lose_connection(const std::string& why);
    void give_up(std::string why);

    // client_core.cpp
    bool take(const ticks_message& message);
    bool take(const orders_taken_message& message);
    void play(input_reader read);
    bool read_inputs(input_reader read);
    void send_inputs();
    void finish_if_due();
    void publish_status();
    void seat_changed(unsigned seat, unsigned flags, std::uint64_t tick) override;
    void state_confirmed(std::uint64_t tick, std::uint64_t hash) override;
    bool has_time_for_a_tick() override;

    // client_saves.cpp
    bool take(const chunk_message& message);
    bool take(const chunk_receipt_message& message);
    bool take(const save_hash_message& message);
    bool take(const desync_message& message);
    bool take(const carry_on_message& message);
    void save_wanted() override;
    void exchange_saves();
    [[nodiscard]] std::optional<std::uint64_t> tick_of_ready_save() const noexcept;
    void load_ready_save();
    result<> load_checked(std::string_view save, std::uint64_t tick, std::uint64_t expected_hash) const;
    void report_desync(const result<std::string>& own_save, std::string_view right_save);

    time_source& time_;
    const nanoseconds born_;
    nanoseconds now_{}; ///< Since then.
    const program_outline program_;
    status_board& board_;
    app_listener board_alive_;
    pace pace_;
    std::unique_ptr<visit> visit_;
    nanoseconds dial_at_{};
    std::optional<nanoseconds> trying_since_; ///< To get in, or back in.
    bool was_refused_ = false;
    bool was_welcomed_ = false;
    bool has_played_ = false; ///< It has been present in its seat, so another would not do.
    bool wants_end_ = false;
    bool ended_ = false;
    bool updating_ = false;
    result<> outcome_;

    std::deque<waiting_order> orders_;
    std::optional<std::uint64_t> orders_taken_; ///< By the relay, before those.
    nanoseconds updated_until_{}, time_for_ticks_{};
    unsigned new_ticks_ = 0;
    bool ran_out_of_time_ = false;
    std::uint64_t bytes_sent_before_ = 0; ///< On earlier connections.
    std::vector<event> news_;
    std::string bytes_, runs_;
    std::vector<std::string_view> run_;
};

} // namespace takt::detail::net
