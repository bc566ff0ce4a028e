#pragma once

#include "event_buffer.hpp"

#include <takt/events/detail/bus_core.hpp>

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

// The topics, queues and handlers behind an `event_bus`.
// bus_topics.cpp connects and queues; bus_delivery.cpp delivers.
namespace takt::detail {

/// Is its own queue: the events that wait for the next dispatch.
struct event_topic : event_buffer {
    explicit event_topic(const type_info& type) noexcept : event_buffer(type), batch(type) {}

    slot_list single_handlers;
    slot_list span_handlers;
    event_buffer batch; ///< The events of the dispatch under way. Handlers queue elsewhere, so these never move.
    bus_writer* writer = nullptr; ///< Holds the true `end`, if not null.
    std::size_t delivered = 0;    ///< How many of the batch the handlers of single events have had.
    std::size_t users = 0;        ///< Publications under way.
    bool listed = false;          ///< In `bus_state::waiting`.
    bool in_round = false;        ///< In `bus_state::round`, and not yet done.
};

struct topic_key {
    event_kind* kind;
    event_kind* key_kind; ///< Stands for the type of the channel's key. Null without a channel.
    std::uint64_t bits;

    friend bool operator==(const topic_key&, const topic_key&) = default;
};

struct topic_key_hash {
    std::size_t operator()(const topic_key& key) const noexcept {
        const std::uint64_t kinds =
            reinterpret_cast<std::uintptr_t>(key.kind) * 31 + reinterpret_cast<std::uintptr_t>(key.key_kind);
        return static_cast<std::size_t>(kinds * 0x9e3779b97f4a7c15U + key.bits + (key.bits >> 32));
    }
};

/// Only searched, or walked where the order has no effect: its order depends on addresses.
using topic_map = std::unordered_map<topic_key, event_topic*, topic_key_hash>;

struct event_kind {
    explicit event_kind(const event_signature& of) noexcept : signature(of), inbox(*of.payload) {}

    const event_signature signature;

    // Under the mutex.
    event_buffer inbox;
    std::size_t taken = 0; ///< How many of the inbox have been moved to their queues.

    // For the bus's thread.
    event_topic* root = nullptr;             ///< The topic without a channel.
    std::vector<topic_map::node_type> spare; ///< Topics of channels that fell idle, with their memory.
    bool on_channels = false;
};

/// On the heap, so that it can outlive a bus that a handler destroys.
struct bus_state {
    static constexpr std::size_t first_prune = 64;

    event_topic* find_topic(const topic_key& key) const;
    event_topic& topic(const topic_key& key);
    void make_room(event_topic& topic);
    void take_posts();
    void start_round();
    std::size_t finish_round();

    mutable std::mutex mutex;
    // Under the mutex.
    event_kind& intern(const type_info& type);
    void post(event_kind& kind, channel_key channel, void* event);

    std::deque<event_kind> kinds;
    std::unordered_map<const type_info*, event_kind*> kinds_by_type;
    std::map<std::string, event_kind*, std::less<>> kinds_by_name;
    std::vector<topic_key> posts;
    std::size_t posts_taken = 0;

    // For the bus's thread.
    std::vector<bus_core::known_type> types = std::vector<bus_core::known_type>(16);
    std::size_t type_count = 0;
    std::deque<event_topic> topics;
    topic_map channel_topics;
    std::vector<event_kind*> channel_kinds;
    std::size_t prune_at = first_prune;
    std::vector<event_topic*> waiting; ///< Topics with queued events, in the order of their oldest.
    std::vector<event_topic*> round;   ///< Those of the dispatch under way, or of one that an exception cut short.
    std::size_t round_done = 0;
    std::size_t references = 1; ///< The bus, and each call under way that runs the user's code.
    bool dispatching = false;
    bool closed = false;
};

/// Keeps the state while the user's code runs.
class bus_pin {
public:
    explicit bus_pin(bus_state& state) noexcept : state_(state) { ++state.references; }
    bus_pin(const bus_pin&) = delete;
    bus_pin& operator=(const bus_pin&) = delete;
    ~bus_pin() {
        if (--state_.references == 0) delete &state_;
    }

private:
    bus_state& state_;
};

} // namespace takt::detail
