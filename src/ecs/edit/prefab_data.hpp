#pragma once

#include "edit.hpp"

#include <algorithm>
#include <atomic>

// Entities with their values and links, kept outside any world.
// A prefab is copied from it many times, and an `entity_batch` is moved out of it once.
namespace takt::detail {

struct prefab_data {
    struct part {
        const type_info* type;
        void* value;
        bool has_entities;
    };
    struct node {
        entity original;
        std::size_t parts_end;
    };
    struct edge {
        relation_types types;
        std::size_t source;
        entity target;
        bool is_own_parent; ///< The root's link into the hierarchy outside.
    };

    /// A link of a relation with many targets.
    struct data_edge {
        relation_types types;
        std::size_t source;
        part entry;
    };

    prefab_data() = default;
    prefab_data(const prefab_data&) = delete;
    prefab_data& operator=(const prefab_data&) = delete;
    ~prefab_data() {
        for (const part& each : parts) destroy_value(*each.type, each.value);
        for (const data_edge& each : data_edges) destroy_value(*each.entry.type, each.entry.value);
    }

    /// The position of an entity among the nodes, or their count.
    [[nodiscard]] std::size_t position_of(entity original) const noexcept {
        const auto at = std::lower_bound(by_entity.begin(), by_entity.end(), std::pair{original, std::size_t{0}});
        return at != by_entity.end() && at->first == original ? at->second : nodes.size();
    }
    [[nodiscard]] std::span<const part> parts_of(std::size_t i) const noexcept {
        const std::size_t first = i == 0 ? 0 : nodes[i - 1].parts_end;
        return std::span(parts).subspan(first, nodes[i].parts_end - first);
    }

    std::atomic<std::size_t> references{1};
    type_keeper types;
    std::pmr::monotonic_buffer_resource values{std::pmr::new_delete_resource()};
    std::vector<node> nodes; ///< In the order of spawning. A prefab's go level by level.
    std::vector<part> parts;
    std::vector<edge> edges;
    std::vector<data_edge> data_edges;
    std::vector<std::pair<entity, std::size_t>> by_entity;
};

/// Whether a world has redefined the type of one of the parts.
[[nodiscard]] bool is_outdated(const type_catalog& catalog, const prefab_data& data);
/// Converts those parts.
void bring_up_to_date(const type_catalog& catalog, prefab_data& data);

/// Spawns every node and moves its values. `last_step` gets the new entities before any observer runs; if it throws,
/// they are taken back. False, with no effect, if the world has too few ids left.
[[nodiscard]] bool move_nodes(registry& world, prefab_data& from,
                              function_ref<void(std::span<const entity>)> last_step);

} // namespace takt::detail
