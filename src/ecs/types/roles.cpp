#include "ecs/edit/name_index.hpp"
#include "ecs/registry.hpp"

namespace takt::detail {
namespace {

// A link also holds the source's siblings, and their coming and going is no change to it.
bool same_target(const void* a, const void* b) noexcept {
    return static_cast<const link_node*>(a)->target == static_cast<const link_node*>(b)->target;
}

} // namespace

void attach_role(registry& world, column& made) {
    if (made.type.id.role == 0) return;
    made.watch();
    switch (made.type.id.role) {
    case name_role:
        world.names = make_owned<name_index>(world.memory(), world.memory(), made);
        made.hooks.index = world.names.get();
        break;
    case link_role: {
        relation& kind = world.relations.of_column(made);
        kind.nodes = &made;
        made.hooks.same_value = kind.many ? nullptr : &same_target;
        made.hooks.kept_by_world = true;
        break;
    }
    case link_target_role:
        world.relations.of_column(made).lists = &made;
        made.hooks.kept_by_world = true;
        break;
    default: break;
    }
}

} // namespace takt::detail
