// A schema's types by stable name, once they are known to be fit for a scene.
// The reader looks names up here, and the writer takes its order from here.
#pragma once

#include <takt/assets/scene_schema.hpp>
#include <takt/base/result.hpp>
#include <takt/ecs/world.hpp>

#include <functional>
#include <map>
#include <string>

namespace takt::detail::scenes {

template <class Entry>
using by_name = std::map<std::string, Entry, std::less<>>;

/// Without `takt::name` and `child_of`, which have keys of their own.
struct scene_types {
    /// A world without entities to which the types are declared. It keeps them alive, and makes the relations' own.
    std::shared_ptr<world> home = std::make_shared<world>();
    by_name<const type_info*> components;
    by_name<const type_info*> resources;
    by_name<relation_types> relations;
};

using named_type = by_name<const type_info*>::value_type;
using named_relation = by_name<relation_types>::value_type;

/// An error if a type is not fully described, or two have one name.
result<scene_types> types_of(const scene_rules& rules, std::string_view file);

/// The `R` of a `linked<R>`.
[[nodiscard]] inline const type_info& relation_of(const type_info& link) noexcept {
    return link.id.arguments[0].type();
}
[[nodiscard]] inline bool has_many_targets(relation_types types) noexcept {
    return has_trait(relation_of(*types.node).traits, trait::many_targets);
}

} // namespace takt::detail::scenes
