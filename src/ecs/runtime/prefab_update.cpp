#include "ecs/edit/prefab_data.hpp"
#include "ecs/types/type_catalog.hpp"

// Lets a prefab or a scene from before a redefinition be used after it.
namespace takt::detail {

bool is_outdated(const type_catalog& catalog, const prefab_data& data) {
    return std::ranges::any_of(
        data.parts, [&](const prefab_data::part& part) { return &catalog.current(*part.type) != part.type; });
}

void bring_up_to_date(const type_catalog& catalog, prefab_data& data) {
    for (prefab_data::part& part : data.parts) {
        const type_info& now = catalog.current(*part.type);
        if (&now == part.type) continue;
        void* const value = data.values.allocate(now.size, now.alignment);
        catalog.construct_current(value, {part.type, part.value});
        destroy_value(*part.type, part.value);
        part = {&now, value, part.has_entities};
    }
}

} // namespace takt::detail
