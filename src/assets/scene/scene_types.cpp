#include "scene_types.hpp"

#include <takt/ecs/name.hpp>

namespace takt::detail::scenes {
namespace {

/// Returns what is wrong, if anything is.
std::string add_type(by_name<const type_info*>& to, const type_info& type) {
    if (std::string part = undescribed_part(type); !part.empty()) return part;
    if (std::string base = forgotten_base_in(type); !base.empty()) return base;
    const std::string name = type.stable_name();
    if (name.empty()) return missing_name(type);
    if (same_type(*to.emplace(name, &type).first->second, type)) return {};
    return "two types of the schema are named '" + name + "': give one another name with TAKT_DESCRIBE_AS";
}

} // namespace

result<scene_types> types_of(const scene_rules& rules, std::string_view file) {
    scene_types types;
    by_name<const type_info*> tags;
    std::string problem;
    for (const type_info* type : rules.components)
        if (problem.empty() && type->id.role != name_role) problem = add_type(types.components, *type);
    for (const type_info* type : rules.resources)
        if (problem.empty()) problem = add_type(types.resources, *type);
    for (const relation_types& relation : rules.relations) {
        const type_info& tag = relation_of(*relation.node);
        if (!problem.empty() || same_type(tag, type_of<child_of>())) continue;
        problem = add_type(tags, tag);
        types.relations.emplace(tag.stable_name(), relation);
    }
    if (!problem.empty()) return error{std::string{file}, {}, problem};
    return types;
}

} // namespace takt::detail::scenes
