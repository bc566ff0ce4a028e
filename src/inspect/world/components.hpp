#pragma once

// Which components an entity has and could get, and which types a world has.
// Both inspectors list them. They add, remove and spawn through <takt/ecs/by_name.hpp>.

#include "ecs/world_view.hpp"

#include <takt/base/result.hpp>

#include <string>
#include <vector>

namespace takt::detail::inspector {

/// Links change only through `link` and `unlink`.
[[nodiscard]] inline bool is_editable(const column& values) noexcept { return !values.hooks.kept_by_world; }
[[nodiscard]] inline bool is_addable(const column& values) noexcept {
    return is_editable(values) && values.type.life.construct != nullptr;
}
/// Whether an entity's summary names it: its name and its links show in other ways.
[[nodiscard]] inline bool is_listed(const column& values) noexcept {
    return values.hooks.index == nullptr && is_editable(values);
}

/// The component columns for which `keep` is true.
[[nodiscard]] std::vector<const column*> columns_by_name(const takt::world& world,
                                                         function_ref<bool(const column&)> keep);
/// Those in which a living entity has a value.
[[nodiscard]] std::vector<const column*> components_of(const takt::world& world, entity e);
/// The names of those that are listed.
[[nodiscard]] std::vector<std::string> component_names(const takt::world& world, entity e);

struct type_row {
    const type_info* type;
    bool is_resource;
    std::size_t count;
    bool addable;
};

/// By name. A type that was defined at run time and has no use yet counts as a component.
[[nodiscard]] std::vector<type_row> types_of(const takt::world& world);
/// The component that is shown under this name. Unlike `takt::find_type`, it also knows those that are not described.
result<const type_info*> component_named(const takt::world& world, std::string_view name);

} // namespace takt::detail::inspector
