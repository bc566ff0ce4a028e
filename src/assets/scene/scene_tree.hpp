// The entities of a scene, with each copy of a prefab laid out and its overrides applied, and how names lead to them.
// It is the second step of reading. A scene keeps it, and builds its values from it each time that it is added.
#pragma once

#include "first_fault.hpp"
#include "scene_outline.hpp"

#include <span>

namespace takt::detail {
class entity_batch;
} // namespace takt::detail

namespace takt::detail::scenes {

using node_index = std::uint32_t;
inline constexpr node_index no_node = ~node_index{0};

/// Something written, and the file or copy of a prefab whose names it uses.
template <class Written>
struct scoped {
    const Written* written;
    std::uint32_t scope;
};

struct scene_node {
    node_index parent;
    const written_entity* written;
    const std::string* name = nullptr;
    /// By type name. Those of one type are read over each other, the innermost prefab's first.
    std::vector<scoped<written_value>> components{};
    std::vector<scoped<written_link>> links{};
    std::vector<node_index> children{};
    bool removed = false;
    node_index position = no_node; ///< In the order of spawning. None if it or an ancestor was removed.
};

class scene_tree {
public:
    /// Stands for the file, and is no entity.
    static constexpr node_index top = 0;

    /// Lays out these top-level entities. Call it once.
    bool expand(std::span<const written_entity> entities, first_fault& fault);

    [[nodiscard]] const scene_node& operator[](node_index index) const noexcept { return nodes_[index]; }
    /// Depth first.
    [[nodiscard]] std::span<const node_index> in_order() const noexcept { return order_; }

    /// The node that a reference means, where it is written for the node `self`. Nothing after a fault.
    std::optional<node_index> resolve(json_value at, std::string_view text, std::uint32_t scope, node_index self,
                                      first_fault& fault) const;

private:
    struct namesakes {
        node_index first;
        node_index second = no_node;
    };
    /// By the scope or the parent, and the name.
    using name_table = std::map<std::pair<std::uint32_t, std::string_view>, namesakes>;

    bool add_child(node_index parent, const written_entity& written, std::uint32_t scope, first_fault& fault);
    bool apply(node_index node, const written_entity& written, std::uint32_t scope, first_fault& fault);
    bool apply_own(node_index node, const written_entity& written, std::uint32_t scope, first_fault& fault);
    bool apply_override(node_index node, const written_entity& change, std::uint32_t scope, first_fault& fault);
    void put_in_order();

    void enter(name_table& table, std::uint32_t owner, std::string_view name, node_index node);
    std::optional<node_index> look_up(const name_table& table, std::uint32_t owner, std::string_view name,
                                      json_value at, first_fault& fault) const;
    std::optional<node_index> follow(node_index from, std::string_view path, node_index highest, json_value at,
                                     first_fault& fault) const;

    std::vector<scene_node> nodes_;
    std::vector<node_index> order_;
    std::vector<node_index> scope_roots_;
    name_table names_;
    name_table ids_;
    name_table children_;
};

/// Reads the values of a tree and of some resources into a batch, and links its entities.
bool build(const scene_tree& tree, std::span<const written_value> resources, entity_batch& into, first_fault& fault);

} // namespace takt::detail::scenes
