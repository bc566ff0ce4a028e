#pragma once

#include <takt/base/detail/number_at.hpp>
#include <takt/ecs/detail/plain_commands.hpp>

// Reads the records of a journal of commands, and keeps the place up to which they have been applied.
// `apply_commands` and `command_batch` share one cursor.
namespace takt::detail {

struct command_cursor {
    explicit command_cursor(chunk* start) noexcept : current(start), at(start != nullptr ? start->begin() : nullptr) {}

    /// Applies the rest of the chunk one by one, or with a null world drops it, and moves to the next.
    void finish_chunk(store* world) {
        while (at != current->cursor) kind_at(at)->run(world, at, current->cursor);
        *this = command_cursor(current->next);
    }

    chunk* current;
    std::byte* at;
};

inline std::size_t bytes_in(chunk& recorded) noexcept {
    return static_cast<std::size_t>(recorded.cursor - recorded.begin());
}

// For records that are not opaque.
inline entity target_of(const std::byte* record) noexcept {
    const std::byte* const target = record + command_target_offset;
    return kind_at(record)->on_pending ? resolve(number_at<const entity*>(target)) : number_at<entity>(target);
}

inline void set_spawned(std::byte* record, entity made) noexcept {
    std::memcpy(record + command_target_offset, &made, sizeof made);
}

inline void apply_one(store& world, std::byte* record) {
    const command_kind& kind = *kind_at(record);
    kind.run(&world, record, record + kind.size);
}

} // namespace takt::detail
