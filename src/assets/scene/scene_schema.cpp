#include <takt/assets/scene_schema.hpp>

#include "ecs/runtime/made_type.hpp"
#include <takt/ecs/dynamic_relation.hpp>

namespace takt {

scene_schema& scene_schema::list(std::vector<const type_info*>& in, const type_info& type) {
    if (type.id.made != nullptr) rules_.owners.push_back(type.id.made->owner.lock());
    in.push_back(&type);
    return *this;
}

scene_schema& scene_schema::types_of(const world& known) {
    for (const type_info* type : list_types(known)) {
        if (type->life.construct == nullptr || type->stable_name().starts_with("takt.") ||
            !detail::undescribed_part(*type).empty() || !detail::forgotten_base_in(*type).empty())
            continue;
        components(*type).resources(*type);
        if (is_relation(*type)) relations(*type);
    }
    return *this;
}

} // namespace takt
