#pragma once

#include "memory.hpp"
#include "system_key.hpp"
#include <takt/ecs/detail/store.hpp>

#include <string>
#include <string_view>

// The storage of a resource, a local, an inbox, an input or a scratch value.
// Parts above ecs and app get slots from `world_view`, as const.
namespace takt::detail {

/// One value that belongs to no entity. Its address never changes.
class resource_slot : public value_slot {
public:
    resource_slot(std::pmr::memory_resource& memory, const type_info& of, slot_kind purpose, std::string_view called,
                  const system_key& owner, bool is_state, std::uint32_t position);
    /// Room for one value that belongs to no world.
    resource_slot(std::pmr::memory_resource& memory, const type_info& of)
        : resource_slot(memory, of, slot_kind::input, {}, {}, false, 0) {}
    resource_slot(const resource_slot&) = delete;
    resource_slot& operator=(const resource_slot&) = delete;
    ~resource_slot();

    const type_info& type;
    const slot_kind kind;
    const bool state;
    const bool plain_data; ///< Fully described, so nobody can tell how long a spare copy of it lives.
    const std::uint32_t number;
    const std::pmr::string name;
    const system_key key; ///< Of a local or an inbox.
    bool needed = false;  ///< A system uses it: where it would be absent, it gets its default value.

    void set(void* moved_from);
    void set_copy(const void* from);
    void set_default();
    /// The same for a scratch value, by assignment where that is safe: its vectors and strings then keep their
    /// capacity.
    void blank();
    void reset() noexcept;

    /// The two halves of a restore: the first copies aside and may fail, the second swaps the copy in.
    void stage(const void* from);
    void commit() noexcept;
    void unstage() noexcept;

private:
    [[nodiscard]] void* place(std::size_t which) const noexcept { return storage_ + which * type.size; }

    std::pmr::memory_resource* memory_;
    std::byte* storage_; ///< The value, the staged copy, and room to swap them.
    bool staged_ = false;
};

} // namespace takt::detail
