#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/result.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace takt {

/// No message of a `rollback_session` is longer, so each fits into one datagram.
inline constexpr std::size_t max_peer_message_size = 1200;

/// `players`, `match` and `hash_period` must be the same for all peers. The others may differ.
struct rollback_options {
    unsigned players = 2; ///< From 1 to 64, one for each peer.
    unsigned local_player = 0;
    /// A local input takes effect this many ticks later, which hides that much latency. At most 64.
    unsigned input_delay = 2;
    /// How many ticks may run on guessed inputs before the session stalls. At most 128. Zero is lockstep, and needs
    /// an input delay.
    unsigned window = 8;
    unsigned hash_period = 10; ///< States are compared after every so many ticks. At least 1.
    std::uint64_t match = 0;   ///< Any number that the peers agree on. Messages of another match are refused.
};

/// The first confirmed state that was found to differ from a peer's.
struct desync {
    unsigned player;
    std::uint64_t tick; ///< The clock's count. The states agreed `hash_period` ticks earlier.
    std::uint64_t local_hash;
    std::uint64_t remote_hash;
};

struct rollback_counts {
    std::uint64_t rollbacks = 0;
    std::uint64_t ticks_run_again = 0;
    std::uint64_t longest_rollback = 0; ///< In ticks.
    std::uint64_t stalls = 0;           ///< Calls of `advance` that ran no new tick.
};

/// \cond
namespace detail {
class rollback_core;
} // namespace detail
/// \endcond

/// What a `rollback_session` offers whatever its type of input: enough for the code that moves its messages.
class rollback_peer {
public:
    rollback_peer(rollback_peer&& other) noexcept;
    rollback_peer& operator=(rollback_peer&& other) noexcept;
    ~rollback_peer();

    /// What to send to another player now: all that this player has not acknowledged. Send one in each frame, also
    /// during a stall. Messages may be lost, repeated or reordered. The bytes are valid until the next call.
    [[nodiscard]] std::span<const std::byte> message_for(unsigned player);

    /// Takes in a message that the transport got from `player`. Any bytes are safe: what is damaged, impossible or
    /// from a peer with another setup gives an error and changes nothing. It runs no tick.
    result<> receive(unsigned player, std::span<const std::byte> message);

    /// Rewinds and runs ticks again if a received input differs from its guess. `advance` does this first, so call
    /// it only while you do not advance, as at the end of a match. Once the peers that are behind have stood still for
    /// 60 messages, it also takes back the ticks that they never played, until anyone advances again.
    void settle();

    /// The state after this many ticks is final, and rests on no guess.
    [[nodiscard]] std::uint64_t confirmed_tick() const;

    /// How far this peer runs ahead of the slowest other, with latency taken out; negative if it is behind them all.
    /// The peer that is ahead does most of the rewinding, so skip an `advance` now and then while this is 1 or more.
    [[nodiscard]] std::int64_t ticks_ahead() const;

    /// Whether the session is stalled for want of a message from this player.
    [[nodiscard]] bool waits_for(unsigned player) const;

    /// Set once a peer's hash of a confirmed tick has differed. The session goes on.
    [[nodiscard]] std::optional<desync> first_desync() const;
    /// All peers' hashes have been found equal up to this tick.
    [[nodiscard]] std::uint64_t verified_tick() const;

    [[nodiscard]] rollback_counts counts() const;

    /// \cond
protected:
    rollback_peer(app_ref app, const rollback_options& options, const type_info& vector_type);
    bool advance(const void* input);
    void set_predictor(std::function<void(void*)> change);

private:
    [[nodiscard]] detail::rollback_core& core() const;

    std::unique_ptr<detail::rollback_core> core_;
    /// \endcond
};

/// One peer of a peer-to-peer game, over any transport. It guesses the inputs that have not arrived, and runs ticks
/// again when a guess was wrong. Systems read `takt::input<Input>`.
///
///     takt::rollback_session<buttons> session(app, {.players = 2, .local_player = me});
///     // In each tick of real time:
///     while (auto bytes = link.poll()) report(session.receive(other, *bytes));
///     session.advance(read_buttons());
///     link.send(session.message_for(other));
///
/// All peers must begin in the same state, with their systems added. From then on only the session steps or restores
/// the app, which must outlive it. `Input` must be described, and take at most 900 bytes in a message.
template <class Input>
class rollback_session : public rollback_peer {
public:
    rollback_session(app_ref app, const rollback_options& options)
        : rollback_peer(app, options, type_of<std::vector<Input>>()) {}

    /// Runs one new tick, and schedules `local` for `input_delay` ticks later. In a stall it does neither and returns
    /// false. If a system throws, the exception reaches the caller and the session cannot go on.
    bool advance(const Input& local) { return rollback_peer::advance(__builtin_addressof(local)); }

    /// A missing input is guessed to be that player's last known one, or `predict(last)` once this is called.
    template <class Predict>
    void predict_with(Predict predict) {
        set_predictor([guess = std::move(predict)](void* value) {
            Input& last = *static_cast<Input*>(value);
            last = guess(std::as_const(last));
        });
    }
};

} // namespace takt
