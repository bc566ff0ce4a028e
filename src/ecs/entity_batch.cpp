#include "entity_batch.hpp"

#include "edit/prefab_data.hpp"
#include "relations/link_lists.hpp"

#include <set>

namespace takt::detail {
namespace {

void* add_default(prefab_data& into, const type_info& type) {
    make_room(into.parts);
    void* value = into.values.allocate(type.size, type.alignment);
    type.life.construct(value);
    into.parts.push_back({&type, value, true});
    return value;
}

void set_resources(registry& world, const prefab_data& from, function_ref<void(entity&)> remap) {
    std::vector<resource_slot*> slots;
    slots.reserve(from.parts.size());
    for (const prefab_data::part& part : from.parts)
        slots.push_back(&world.types.slot_for(*part.type, slot_kind::resource));

    const guard_scope user_code({access_guard::kind::lifetime, &world});
    scope_guard undo{[&] {
        for (resource_slot* slot : slots) slot->unstage();
    }};
    for (std::size_t i = 0; i != slots.size(); ++i) {
        for_each_entity_field(*from.parts[i].type, from.parts[i].value, remap);
        slots[i]->stage_move(from.parts[i].value);
    }
    undo.dismiss();
    for (resource_slot* slot : slots) slot->commit();
}

} // namespace

entity_batch::entity_batch()
    : entities_(std::make_unique<prefab_data>()), resources_(std::make_unique<prefab_data>()) {}
entity_batch::~entity_batch() = default;

void entity_batch::add_entity() {
    const std::size_t position = entities_->nodes.size();
    entities_->nodes.push_back({stand_in(position), entities_->parts.size()});
    entities_->by_entity.emplace_back(stand_in(position), position);
}

void* entity_batch::add_component(const type_info& type) {
    void* value = add_default(*entities_, type);
    ++entities_->nodes.back().parts_end;
    return value;
}

void* entity_batch::add_resource(const type_info& type) { return add_default(*resources_, type); }

void entity_batch::link(relation_types types, std::size_t source, std::size_t target) {
    entities_->edges.push_back({types, source, stand_in(target), false});
}

void* entity_batch::link_with_data(relation_types types, std::size_t source, std::size_t target) {
    const type_info& type = link_item_type(*types.node);
    make_room(entities_->data_edges);
    void* entry = entities_->values.allocate(type.size, type.alignment);
    type.life.construct(entry);
    entities_->data_edges.push_back({types, source, {&type, entry, true}});
    *static_cast<entity*>(entry) = stand_in(target);
    return type.fields[1].of(entry);
}

std::string entity_batch::fit_to(const world& target) {
    const type_directory& types = registry_of(target).types;
    std::set<const type_info*> used;
    for (prefab_data* data : {entities_.get(), resources_.get()}) {
        if (types.find_catalog() != nullptr) bring_up_to_date(*types.find_catalog(), *data);
        for (const prefab_data::part& part : data->parts) used.insert(part.type);
    }
    for (const prefab_data::edge& edge : entities_->edges) used.insert(edge.types.node);
    for (const prefab_data::data_edge& edge : entities_->data_edges) used.insert(edge.types.node);
    std::set<std::string> clashes; // sorted, so that addresses do not choose the message
    for (const type_info* type : used)
        if (std::string clash = types.clash_of(*type); !clash.empty()) clashes.insert(std::move(clash));
    return clashes.empty() ? std::string() : *clashes.begin();
}

std::optional<std::vector<entity>> entity_batch::move_into(world& target) {
    check_change(target.storage());
    registry& self = registry_of(target);
    std::vector<entity> made;
    const auto finish = [&](std::span<const entity> spawned) {
        made.assign(spawned.begin(), spawned.end());
        set_resources(self, *resources_, [&](entity& field) {
            if (const std::size_t at = entities_->position_of(field); at != made.size()) field = made[at];
        });
    };
    if (!move_nodes(self, *entities_, finish)) return std::nullopt;
    return made;
}

} // namespace takt::detail
