#pragma once

#include "link_lists.hpp"
#include "spare_arrays.hpp"

#include <takt/base/function_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/ecs/relation.hpp>

#include <span>

// The relations that a world has met, and the linked lists that hold together those with one target.
// `link`, `unlink`, destroying and prefabs change links only through it, or through `link_lists`.
namespace takt::detail {

/// The two columns of a relation. Either may be null until something is linked.
struct relation {
    const type_info* tag;
    column* nodes;
    column* lists;
    bool is_hierarchy;
    bool many; ///< A source may have many targets, and both columns hold a `link_array`.

    [[nodiscard]] bool has_columns() const noexcept { return nodes != nullptr && lists != nullptr; }
};

class relation_table {
public:
    explicit relation_table(registry& world);

    /// By name, which is the order in which dependants die.
    [[nodiscard]] std::span<const relation> all() const noexcept { return relations_; }
    /// The relation that a new column of links or lists belongs to.
    relation& of_column(const column& made);

    bool link(relation_types types, entity source, entity target, entity before);
    bool unlink(relation_types types, entity source);
    /// Takes back the links from an entity, which nobody has seen.
    void undo_links(entity source) noexcept;
    /// Takes an entity out of its targets' lists and unlinks its sources; all or nothing. It keeps its own components.
    void cut(entity e);

    /// The first entity that dies with `e` and is not to be skipped, or null.
    [[nodiscard]] entity first_dependant(entity e, function_ref<bool(entity)> skip) const;

    /// Whether both directions of every link agree, and the hierarchy has no cycle.
    [[nodiscard]] result<> check() const;

    spare_arrays spares;

private:
    void detach(column& nodes, column& lists, entity source) noexcept;

    registry& world_;
    std::pmr::vector<relation> relations_;
};

} // namespace takt::detail
