#pragma once

#include "snapshot/packed_column.hpp"
#include "world_view.hpp"

#include <takt/base/result.hpp>
#include <takt/ecs/detail/inbox.hpp>

// How a load makes a world: aside, page by page, and then moved into its target at once.
// It is the only way in which a part above ecs and app writes pages.
namespace takt::detail {

/// Set the ids, then fill columns and slots, then call `finish`. After that the world can be used as any other.
class world_builder {
public:
    /// An empty world with the memory and the id limit of `target`.
    explicit world_builder(const world& target);

    [[nodiscard]] world& built() noexcept { return world_; }

    void reserve_groups(std::size_t count);
    /// The number of the shape with these components, in any order.
    [[nodiscard]] std::uint32_t shape_for(std::span<const type_info* const> components);
    /// `shape` is zero exactly if nothing lives in the page.
    void set_ids(std::uint32_t page, std::span<const std::uint32_t, page_slots> generations, std::uint32_t shape);

    column& column_for(const type_info& type);
    column& marks_for(const system_key& key);
    resource_slot& resource_for(const type_info& type);
    /// A system's local or inbox if `key` has a part, and otherwise a value of the app's own.
    resource_slot& slot_named(std::string_view name, const system_key& key, const type_info& type);

    /// Fails if the links that were filled in do not hold together.
    [[nodiscard]] result<> finish();

    /// From now on, edits of a component reach these marks, as they would in an app with their system.
    void follow_changes(const type_info& component, const system_key& marks);
    /// Likewise for a slot that holds an `inbox<entity>`. Its removals are dated `tick`.
    void follow_removals(const type_info& component, resource_slot& removed, std::uint64_t tick);

    /// Replaces all the state of `target`; all or nothing.
    [[nodiscard]] result<> move_into(world& target, std::span<const packed_column> packed) const;

private:
    world world_;
};

} // namespace takt::detail
