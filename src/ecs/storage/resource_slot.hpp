#pragma once

#include "memory.hpp"
#include "system_key.hpp"

#include <takt/ecs/detail/store.hpp>

#include <string>
#include <string_view>

// The storage of a resource, a local, an inbox, an input or a scratch value.
// Parts above ecs and app get slots from `world_view`, as const.
namespace takt::detail {

/// One value that belongs to no entity. A new value is first made aside, which may fail, and then takes the old one's
/// place, which cannot. A resource or local keeps that one's address too, unless moving it might throw.
class resource_slot : public value_slot {
public:
    resource_slot(std::pmr::memory_resource& memory, const type_info& of, slot_kind purpose, std::string_view called,
                  const system_key& owner, bool is_state, std::uint32_t position);
    /// Room for one value that belongs to no world.
    resource_slot(std::pmr::memory_resource& memory, const type_info& of)
        : resource_slot(memory, of, slot_kind::input, {}, {}, false, 0) {}
    resource_slot(resource_slot&& other) noexcept;
    resource_slot& operator=(const resource_slot&) = delete;
    ~resource_slot();

    const type_info& type;
    const slot_kind kind;
    bool state;            ///< Only `type_directory::release_name` changes it.
    const bool plain_data; ///< Fully described, so nobody can tell how long a spare copy of it lives.
    const std::uint32_t number;
    std::pmr::string name;
    system_key key;         ///< Of a local or an inbox.
    bool needed = false;    ///< A system uses it: where it would be absent, it gets its default value.
    bool abandoned = false; ///< Its system was removed.

    void set(void* moved_from);
    void set_copy(const void* from);
    void set_default();
    void reset() noexcept;
    /// Neither value moves. Both slots are of one type and one memory resource, and neither is state.
    void trade_values(resource_slot& other) noexcept;

    // The two halves, for a restore.
    void stage_copy(const void* from);
    void stage_move(void* from);
    void stage_default();
    void commit() noexcept;
    void unstage() noexcept;

    /// For a redefined type: becomes `fresh`, and keeps its address and its name.
    void take_over(resource_slot&& fresh) noexcept;

    /// As for a `group`.
    void flush_dirty(open_writes mode) noexcept;
    [[nodiscard]] bool pending(follower who) const noexcept {
        return (pending_ & bit_at(static_cast<unsigned>(who))) != 0;
    }
    void drop_pending(follower who) noexcept { pending_ &= ~bit_at(static_cast<unsigned>(who)); }

private:
    [[nodiscard]] void* place(std::size_t which) const noexcept { return storage_ + which * type.size; }
    [[nodiscard]] bool moves_safely() const noexcept { return type.life.trivial || type.life.moves_without_throwing; }
    [[nodiscard]] bool keeps_spare() const noexcept { return state && plain_data && !type.life.trivial; }
    [[nodiscard]] std::size_t storage_size() const noexcept {
        return (keeps_spare() ? 3U : 2U) * std::size_t{type.size};
    }
    /// Ends what is aside, and returns room for a value there.
    void* clear_aside() noexcept;

    std::pmr::memory_resource* memory_;
    std::byte* storage_;    ///< Room for the value, for the one aside, and to swap them.
    void* aside_ = nullptr; ///< What is staged. Between restores: an old value, kept for its capacity.
    std::uint64_t pending_ = all_bits;
};

} // namespace takt::detail
