#pragma once

#include "ecs/storage/column.hpp"

#include <takt/ecs/relation.hpp>

// One relation with many targets. Each link is an item in its source's list and an entity in its target's, and an
// entity has a list exactly while it is not empty. Only this class changes them: for edits, destroying and prefabs.
namespace takt::detail {

/// The type of the items in a column of a relation with many targets.
[[nodiscard]] inline const type_info& link_item_type(const type_info& lists) noexcept {
    return lists.fields[0].type().sequence->element();
}
[[nodiscard]] inline const type_info& link_item_type(const column& lists) noexcept {
    return link_item_type(lists.type);
}

/// A living entity's list in such a column. It is empty where the entity has none.
[[nodiscard]] inline link_array links_in(const column& lists, entity e) noexcept {
    const auto* list = lookup<const link_array>(lists, e.index());
    return list != nullptr ? *list : link_array{};
}

class link_lists {
public:
    link_lists(registry& world, column& targets, column& sources) noexcept
        : world_(world), targets_(targets), sources_(sources), entry_(link_item_type(targets)) {}

    /// Adds a link between two living entities that have none, and gives its `link_entry`; all or nothing.
    void* add(entity source, entity target, const value_source& entry);
    /// The entry of a link from a living source, for writing; or null.
    [[nodiscard]] void* edit(entity source, entity target) noexcept;
    /// If the column of targets is tracked, these need `prepare_removals` for each source that they may leave bare.
    void remove(entity source, entity target) noexcept;
    void remove_targets(entity source) noexcept;
    /// Takes back links that nobody has seen.
    void undo_targets(entity source) noexcept;
    /// Takes an entity out of the lists of all others. Its own are left empty, for the caller to erase.
    void cut(entity e) noexcept;

private:
    link_array& open_list(column& lists, entity owner);
    void empty_list(column& lists, entity owner) noexcept;
    void take_out(column& lists, const type_info& item, entity owner, entity other) noexcept;
    void leave_targets(entity source, entity spared) noexcept;

    registry& world_;
    column& targets_;
    column& sources_;
    const type_info& entry_;
};

} // namespace takt::detail
