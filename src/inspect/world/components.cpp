#include "components.hpp"

#include "inspect/figures/memory_use.hpp"
#include "inspect/labels.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/ecs/runtime_type.hpp>

#include <algorithm>

namespace takt::detail::inspector {

std::vector<const column*> columns_by_name(const takt::world& world, function_ref<bool(const column&)> keep) {
    std::vector<const column*> kept;
    for (const auto* values : world_view(world).columns())
        if (values->kind == column_kind::component && keep(*values)) kept.push_back(values);
    sort_by_name(kept, [](const column* values) { return values->type.display_name(); });
    return kept;
}

std::vector<const column*> components_of(const takt::world& world, entity e) {
    return columns_by_name(world, [&](const column& values) { return world.alive(e) && holds(values, e.index()); });
}

std::vector<std::string> component_names(const takt::world& world, entity e) {
    std::vector<std::string> names;
    for (const column* values : components_of(world, e))
        if (is_listed(*values)) names.push_back(values->type.display_name());
    return names;
}

std::vector<type_row> types_of(const takt::world& world) {
    const world_view all(world);
    std::vector<type_row> rows;
    for (const auto* values : all.columns())
        if (values->kind == column_kind::component)
            rows.push_back({&values->type, false, use_of(all, *values).values, is_addable(*values)});
    for (const auto* slot : all.resources())
        if (slot->kind == slot_kind::resource)
            rows.push_back({&slot->type, true, slot->value != nullptr ? 1U : 0U, false});
    for (const type_info* type : list_types(world))
        if (type->id.made != nullptr && type->id.role == 0 && type->kind == type_kind::structure &&
            all.find_column(*type) == nullptr && all.find_slot(*type, slot_kind::resource) == nullptr)
            rows.push_back({type, false, 0, true});
    sort_by_name(rows, [](const type_row& row) { return row.type->display_name(); });
    return rows;
}

result<const type_info*> component_named(const takt::world& world, std::string_view name) {
    for (const auto* values : world_view(world).columns())
        if (values->kind == column_kind::component && values->type.display_name() == name) return &values->type;
    if (const type_info* known = find_type(world, name)) return known;
    return refusal("there is no component " + in_quotes(name));
}

} // namespace takt::detail::inspector
