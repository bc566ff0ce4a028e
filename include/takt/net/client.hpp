#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/net/seats.hpp>
#include <takt/net/status.hpp>
#include <takt/net/transport.hpp>
#include <takt/state/save_schema.hpp>

#include <functional>
#include <memory>
#include <span>
#include <string>

/// \cond
namespace takt::detail::net {
class client_core;
struct no_order {};
TAKT_DESCRIBE_AS(no_order, "takt.no_order");
} // namespace takt::detail::net
/// \endcond

namespace takt::net {

// NOLINTBEGIN(readability-redundant-member-init): the braces let a designated initialiser leave a member out
struct client_options {
    std::string game{};   ///< Its name and version. Clients of another are refused. Up to 100 bytes, like the next two.
    std::string match{};  ///< The first player to name a match makes it, from the state of that player's app.
    std::string key{};    ///< If the match's first player gives one, only clients with the same get in.
    unsigned players = 1; ///< At this machine, up to 8. Zero watches.

    unsigned seats = 64;       ///< Up to 64. Like `hash_period`, the first player's counts.
    unsigned hash_period = 10; ///< States are compared after every so many ticks, up to 600.

    unsigned window = 16; ///< How many ticks may run on guesses, up to 128. Zero is lockstep.
    /// The input delay adapts between these, in ticks up to 64, to keep rollbacks within half the window. It goes
    /// higher only where the window could not cover the rest.
    unsigned min_input_delay = 1;
    unsigned max_input_delay = 6;

    std::uint64_t last_tick = ~std::uint64_t{0}; ///< The client leaves once the app's clock is here and confirmed.
    std::chrono::nanoseconds timeout = std::chrono::seconds(5);   ///< After this much silence it connects again.
    std::chrono::nanoseconds patience = std::chrono::seconds(30); ///< After trying for so long it fails.
    std::string token{}; ///< The `token()` of an earlier client, to take its seats.

    /// For the saves that are sent and loaded. Its memory limit also bounds a save when it is unpacked.
    save_schema schema = save_schema().limit_memory(std::size_t{256} << 20U);
    std::string desync_report = "takt-desync.txt"; ///< The file for it, or empty for none.
};
// NOLINTEND(readability-redundant-member-init)

/// What a `client` offers whatever its types.
class client_base {
public:
    client_base(client_base&& other) noexcept;
    client_base& operator=(client_base&& other) noexcept;
    /// Leaves the match, and gives up its seats.
    ~client_base();

    [[nodiscard]] const client_status& status() const;
    /// Whether the match is over for this client, with the app in the confirmed state of its last tick.
    [[nodiscard]] bool ended() const { return status().state == client_state::ended; }
    /// The seat of each player at this machine. Empty until the relay has given them.
    [[nodiscard]] std::span<const unsigned> local_seats() const;
    /// A secret with which a restarted program gets these seats back. Empty until the relay has given it.
    [[nodiscard]] std::string token() const;

    /// How far time has got towards the next tick, for `app.frame`.
    [[nodiscard]] float alpha() const;
    /// How long the caller may sleep before the next `update`.
    [[nodiscard]] std::chrono::nanoseconds idle_time() const;

    /// Asks for the match to end. Once more than half of the connected players' clients have, it ends for all at one
    /// tick. For a spectator it is a broken precondition.
    void end_match();

    /// The handler is called at the end of `update`. It may use the client, except to update, move or destroy it.
    connection on_event(std::function<void(const client_event&)> handler);

    void set_trouble(const link_trouble& trouble);

    /// \cond
protected:
    client_base(app_ref app, transport& link, time_source& time, client_options options, const type_info& inputs,
                const type_info& orders);
    result<> update(function_ref<void(unsigned player, void* input)> read);
    result<> send_order(const void* order, unsigned player);
    void set_predictor(std::function<void(void*)> change);

private:
    [[nodiscard]] detail::net::client_core& core() const;

    std::unique_ptr<detail::net::client_core> core_;
    /// \endcond
};

/// One machine in a match on a relay. It joins, predicts, rolls back, paces itself and reconnects.
///
///     takt::net::client<buttons> client(app, transport, time, {.game = "pong 1.0"});
///     while (client.update(read_buttons) && !client.ended()) app.frame(elapsed, client.alpha());
///
/// Add the app's systems first. From then on only the client steps, restores or loads the app. The app, the transport
/// and the time source must outlive it. `Input` and `Order` must be described, and take at most 128 and 1,024 bytes.
template <class Input, class Order = detail::net::no_order>
class client : public client_base {
public:
    client(app_ref app, transport& link, time_source& time, client_options options = {})
        : client_base(app, link, time, std::move(options), type_of<std::vector<Input>>(),
                      type_of<std::vector<std::vector<Order>>>()) {}

    /// Exchanges messages and runs the ticks that are due. Call it in every frame. For each tick that needs an input it
    /// calls `read()`, or `read(player)` with each player's place in `local_seats`.
    /// An error is final, and says why. If a system throws, the client cannot go on.
    template <class Read>
    result<> update(Read&& read) {
        return client_base::update([&]([[maybe_unused]] unsigned player, void* input) {
            if constexpr (std::is_invocable_v<Read&>)
                *static_cast<Input*>(input) = read();
            else
                *static_cast<Input*>(input) = read(player);
        });
    }

    /// Systems on all machines see the order in one tick, exactly once, also across a lost connection.
    /// It is an error, and nothing is sent, if the order is too large, 64 are waiting, or the match is over.
    result<> send_order(const Order& order, unsigned player = 0) {
        return client_base::send_order(__builtin_addressof(order), player);
    }

    /// A missing input is guessed to be that player's last known one, or `predict(last)` once this is called.
    template <class Predict>
    void predict_with(Predict predict) {
        set_predictor([guess = std::move(predict)](void* value) {
            Input& last = *static_cast<Input*>(value);
            last = guess(std::as_const(last));
        });
    }
};

} // namespace takt::net
