#include "scene_types.hpp"

#include "ecs/runtime/holder_types.hpp"
#include <takt/ecs/name.hpp>
#include <takt/ecs/runtime_type.hpp>

namespace takt::detail::scenes {
namespace {

/// Returns what is wrong, if anything is.
std::string add_type(world& home, by_name<const type_info*>& to, const type_info& type) {
    if (std::string part = undescribed_part(type); !part.empty()) return part;
    if (std::string base = forgotten_base_in(type); !base.empty()) return base;
    if (const result<> declared = declare_type(home, type); !declared) return declared.error().cause;
    const std::string name = type.stable_name();
    if (same_type(*to.emplace(name, &type).first->second, type)) return {};
    return "two types of the schema are named '" + name + "': give one another name with TAKT_DESCRIBE_AS";
}

std::string add_value_type(world& home, by_name<const type_info*>& to, const type_info& type) {
    if (type.id.role == link_role || type.id.role == link_target_role)
        return '\'' + type.display_name() + "' is kept by the world: list its relation";
    if (type.life.construct == nullptr || (!type.life.trivial && type.life.move == nullptr))
        return '\'' + type.display_name() + "' needs a default constructor and must be movable to be in a scene";
    return add_type(home, to, type);
}

} // namespace

result<scene_types> types_of(const scene_rules& rules, std::string_view file) {
    scene_types types;
    world& home = *types.home;
    by_name<const type_info*> tags;
    std::string problem;
    for (const type_info* type : rules.components)
        if (problem.empty() && type->id.role != name_role) problem = add_value_type(home, types.components, *type);
    for (const type_info* type : rules.resources)
        if (problem.empty()) problem = add_value_type(home, types.resources, *type);
    std::vector<relation_types> relations = rules.relations;
    for (const type_info* tag : rules.relation_tags) {
        const result<relation_types> made = relation_types_of(home, *tag);
        if (!made) return error{std::string{file}, {}, made.error().cause};
        relations.push_back(*made);
    }
    for (const relation_types& relation : relations) {
        const type_info& tag = relation_of(*relation.node);
        if (!problem.empty() || same_type(tag, type_of<child_of>())) continue;
        problem = add_type(home, tags, tag);
        types.relations.emplace(tag.stable_name(), relation);
    }
    if (!problem.empty()) return error{std::string{file}, {}, problem};
    return types;
}

} // namespace takt::detail::scenes
