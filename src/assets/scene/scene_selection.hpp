// The entities and types of a world that go into a scene file, and how the file refers to each entity.
// The writer asks it, and it refuses whatever would be lost unseen.
#pragma once

#include "scene_types.hpp"

#include <takt/ecs/world.hpp>

#include <optional>
#include <span>

namespace takt::detail::scenes {

class scene_selection {
public:
    explicit scene_selection(const world& of) noexcept : world_(of) {}

    /// These entities and their descendants, or with null the whole world. Call it once.
    result<> choose(const std::vector<entity>* roots);
    /// Takes those that are left out from `types`. State that is in neither is an error.
    result<> choose_types(scene_types& types, std::span<const type_info* const> left_out) const;

    [[nodiscard]] bool is_whole_world() const noexcept { return whole_world_; }
    [[nodiscard]] std::span<const entity> roots() const noexcept { return roots_; }
    /// In the file. Nothing for an entity that is not written.
    [[nodiscard]] std::optional<std::size_t> position_of(entity e) const;

    /// Nothing for a null or stale handle. An entity that its name does not single out gets an id.
    result<std::optional<std::string>> refer(entity to);
    [[nodiscard]] std::optional<std::string> id_of(entity e) const;
    [[nodiscard]] bool uses_ids() const noexcept { return uses_ids_; }

    /// Such as `entity "boss"`, for messages.
    [[nodiscard]] std::string label_of(entity e) const;

private:
    struct chosen_entity {
        std::size_t position;
        bool by_name = false; ///< Its name is a reference that means no other.
        bool has_id = false;
    };

    result<> add(entity e, std::size_t level);
    void find_unique_names();

    const world& world_;
    std::vector<entity> roots_;
    std::map<entity, chosen_entity> chosen_;
    bool whole_world_ = false;
    bool uses_ids_ = false;
};

} // namespace takt::detail::scenes
