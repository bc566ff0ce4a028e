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

/// The writing end of a topic's queue.
struct event_queue {
    std::byte* end = nullptr;
    std::byte* limit = nullptr;
};

/// Stands in for the queue of one type while events are being added, so that `enqueue` finds it at a fixed offset in
/// the bus. The queue's own `end` is out of date until the writer is flushed.
struct bus_writer : event_queue {
    const type_info* type = nullptr; ///< Null while it is free.
    event_queue* queue = nullptr;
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
    };

    static constexpr std::size_t writer_count = 64;
    static constexpr std::size_t writer_index(const type_info& type) noexcept { return type.id.bucket % writer_count; }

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

    /// The queue of a type without a channel, with room for one more event.
    TAKT_DETAIL_INLINE event_queue& open_queue(const type_info& type) {
        bus_writer& writer = writers_[writer_index(type)];
        if (TAKT_DETAIL_LIKELY(writer.type == &type) && TAKT_DETAIL_LIKELY(writer.end != writer.limit)) return writer;
        return open_writer(type);
    }

    slot_list& handlers(event_kind& kind, channel_key channel, bool of_spans);
    void unsubscribe_all(channel_key channel);
    void publish(event_kind& kind, channel_key channel, const void* event);
    /// The queue of a name, or of a type on a channel, with room for one more event.
    event_queue& open_queue(event_kind& kind, channel_key channel);
    std::size_t dispatch();
    void clear();
    [[nodiscard]] std::size_t queued() const;

    // Any thread may call the rest.

    event_kind& intern(std::string_view name, const event_signature& signature, std::source_location where);
    [[nodiscard]] bool accepts(std::string_view name, const event_signature& signature) const;
    /// Moves from `event`.
    void post(event_kind& kind, channel_key channel, void* event);
    void post(const type_info& type, channel_key channel, void* event);

private:
    static std::size_t hash(const type_info& type) noexcept {
        return static_cast<std::size_t>(
            (std::uint64_t{reinterpret_cast<std::uintptr_t>(&type)} * 0x9e3779b97f4a7c15U) >> 40);
    }

    TAKT_DETAIL_COLD const known_type& learn(const type_info& type);
    event_queue& open_writer(const type_info& type);
    TAKT_DETAIL_NOINLINE event_queue& assign_writer(const type_info& type);
    void flush(bus_writer& writer) const noexcept;
    void flush_writers() const noexcept;
    event_kind* key_kind(channel_key channel) { return channel.type != nullptr ? lookup(*channel.type).kind : nullptr; }

    bus_state* state_;
    const known_type* types_; ///< An open-addressed table in the state, at most a quarter full.
    std::size_t type_mask_;
    mutable std::uint64_t writers_in_use_ = 0; ///< One bit each.
    mutable bus_writer writers_[writer_count];
};

} // namespace takt::detail
