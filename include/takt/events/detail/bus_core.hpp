#pragma once

#include <takt/base/type_info.hpp>
#include <takt/events/detail/slot_list.hpp>

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <span>
#include <string_view>

// The part of an event bus that does not depend on event types. A *kind* is an event type or name. A *topic* is a kind
// on one channel, with its handlers and its queue.
namespace takt::detail {

struct bus_state;
struct event_kind;

/// The writing end of a topic's queue. `limit` equals `end` until the topic is listed for the next dispatch, so one
/// test covers both that and a full buffer.
struct event_queue {
    std::byte* end = nullptr;
    std::byte* limit = nullptr;
};

struct channel_key {
    const type_info* type = nullptr; ///< Null for the bus itself.
    std::uint64_t bits = 0;
};

struct event_signature {
    const type_info* payload; ///< Holds the arguments.
    std::span<const type_info* const> parameters;
};

using single_handler = void (*)(slot_node& node, const void* event);
using span_handler = void (*)(slot_node& node, const void* events, std::size_t count);

class bus_core {
public:
    struct known_type {
        const type_info* type = nullptr;
        event_kind* kind = nullptr;
        event_queue* queue = nullptr; ///< Without a channel.
    };

    bus_core();
    bus_core(const bus_core&) = delete;
    bus_core& operator=(const bus_core&) = delete;
    ~bus_core();

    /// The reference is valid until the next lookup.
    TAKT_DETAIL_INLINE const known_type& lookup(const type_info& type) {
        for (std::size_t at = hash(type);; ++at) {
            const known_type& entry = types_[at & type_mask_];
            if (entry.type == &type) [[likely]]
                return entry;
            if (entry.type == nullptr) return learn(type);
        }
    }

    slot_list& handlers(event_kind& kind, channel_key channel, bool of_spans);
    void unsubscribe_all(channel_key channel);
    void publish(event_kind& kind, channel_key channel, const void* event);
    event_queue& queue(event_kind& kind, channel_key channel);
    /// Afterwards one more event fits.
    void make_room(event_queue& queue);
    std::size_t dispatch();
    void clear();
    [[nodiscard]] std::size_t queued() const;

    // Any thread may call the rest.

    event_kind& intern(const type_info& type);
    event_kind& intern(std::string_view name, const event_signature& signature, std::source_location where);
    [[nodiscard]] bool accepts(std::string_view name, const event_signature& signature) const;
    /// Moves from `event`.
    void post(event_kind& kind, channel_key channel, void* event);

private:
    static std::size_t hash(const type_info& type) noexcept {
        return static_cast<std::size_t>(
            (std::uint64_t{reinterpret_cast<std::uintptr_t>(&type)} * 0x9e3779b97f4a7c15U) >> 40);
    }

    TAKT_DETAIL_COLD const known_type& learn(const type_info& type);
    event_kind* key_kind(channel_key channel) { return channel.type != nullptr ? lookup(*channel.type).kind : nullptr; }

    bus_state* state_;
    const known_type* types_; ///< An open-addressed table in the state, at most a quarter full.
    std::size_t type_mask_;
};

} // namespace takt::detail
