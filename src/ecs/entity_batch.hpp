#pragma once

#include <takt/ecs/world.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

// Entities, links and resources whose types are known only at run time, made aside and then added to a world at once.
// Scenes are loaded through it.
namespace takt::detail {

class entity_batch {
public:
    entity_batch();
    entity_batch(const entity_batch&) = delete;
    entity_batch& operator=(const entity_batch&) = delete;
    ~entity_batch();

    /// What a described entity field holds to mean the batch's entity at `position`, which may be added later.
    [[nodiscard]] static entity stand_in(std::size_t position) noexcept {
        return entity_maker::make(static_cast<std::uint32_t>(position), dead_bit - 1);
    }

    void add_entity();
    /// A default value for the entity that was added last, to be filled in. Observers run in the order of these calls.
    [[nodiscard]] void* add_component(const type_info& type);
    [[nodiscard]] void* add_resource(const type_info& type);
    /// Makes `source` the last source of `target`.
    void link(relation_types types, std::size_t source, std::size_t target);
    /// For a relation with many targets: the default data of a new link, to be filled in.
    [[nodiscard]] void* link_with_data(relation_types types, std::size_t source, std::size_t target);

    /// Converts the values whose types `target` has redefined. Returns why it would refuse a type, or nothing.
    [[nodiscard]] std::string fit_to(const world& target);

    /// Spawns the entities in order and sets the resources, all or nothing, and then runs the observers. Gives the
    /// entities by position, or nothing if the world has too few ids left. The values are moved from.
    [[nodiscard]] std::optional<std::vector<entity>> move_into(world& target);

private:
    std::unique_ptr<prefab_data> entities_;
    std::unique_ptr<prefab_data> resources_; ///< Only its parts.
};

} // namespace takt::detail
