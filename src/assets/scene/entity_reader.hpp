// Reads one entity of a scene file with all that is written inside it, and weighs it against the limits.
// The outline uses it for entities, prefabs and resources, and finds the prefabs that it asks for.
#pragma once

#include "first_fault.hpp"
#include "scene_outline.hpp"

namespace takt::detail::scenes {

class entity_reader {
public:
    /// Gives the prefab that a value names, or null after a fault. `level` is that of its root.
    using prefab_finder = function_ref<const written_entity*(json_value name, std::size_t level)>;

    entity_reader(const scene_types& types, std::size_t memory_limit, first_fault& fault) noexcept
        : types_(types), memory_limit_(memory_limit), fault_(fault) {}

    /// Fills an entity that has only its `at`.
    bool read(written_entity& into, std::size_t level, prefab_finder find) { return read(into, level, find, false); }
    bool read_children(written_entity& parent, json_value list, std::size_t level, prefab_finder find);
    bool read_resources(std::vector<written_value>& into, json_value object, weight& total);

    /// Adds a part to `total`, and refuses `at` if that passes a limit.
    bool add(weight& total, const weight& part, json_value at);
    bool check_level(std::size_t level, json_value at);

private:
    bool read(written_entity& into, std::size_t level, prefab_finder find, bool is_override);
    bool read_member(written_entity& into, json_value member, std::size_t level, prefab_finder find);
    bool read_overrides(written_entity& into, json_value object, std::size_t level, prefab_finder find);
    bool read_component(written_entity& into, json_value member);
    bool read_link(written_entity& into, json_value member);
    bool try_targets(json_value targets, const type_info& data, weight& total);
    bool try_value(json_value from, const type_info& type, weight& total);
    bool fill(json_value from, const type_info& type, void* value, weight& total);
    bool refuse_type(json_value member, std::string_view what, nearest_name& nearest);

    const scene_types& types_;
    std::size_t memory_limit_;
    first_fault& fault_;
    weight written_; ///< Of the values that were tried, each once.
};

} // namespace takt::detail::scenes
