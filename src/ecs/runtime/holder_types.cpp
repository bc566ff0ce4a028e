#include "holder_types.hpp"

#include "ecs/registry.hpp"
#include "ecs/types/type_catalog.hpp"

#include <takt/ecs/detail/inbox.hpp>
#include <takt/ecs/dynamic_relation.hpp>
#include <takt/ecs/runtime_type.hpp>

namespace takt::detail {
namespace {

made_type& add_template(type_set& into, std::string_view name, const type_info& argument,
                        std::vector<made_part> fields) {
    const std::string inner = argument.stable_name();
    made_type& made = into.add(type_kind::structure, made_storage::fields,
                               inner.empty() ? std::string() : std::string(name) + '<' + inner + '>');
    made.element = &argument;
    made.parts = std::move(fields);
    return made;
}

const type_info* links_of(type_set& into, const type_info& item) {
    return &into.add_list(type_kind::vector, made_storage::links, item).info;
}

made_part linked_field(type_set& into, const type_info& relation) {
    if (!has_trait(relation.traits, trait::many_targets)) return {"node", &type_of<link_node>()};
    const std::vector<made_part> fields{{"target", &type_of<entity>()}, {"data", &relation}};
    return {"targets", links_of(into, add_template(into, "takt.link", relation, fields).info)};
}

} // namespace

const type_info& add_holder(type_set& into, holder form, const type_info& held) {
    if (form == holder::vector) {
        if (&held == &type_of<bool>() || (held.kind == type_kind::boolean && held.stable_name() == "bool"))
            return type_of<std::vector<bool>>();
        return into.add_list(type_kind::vector, made_storage::vector, held).info;
    }
    if (form == holder::inbox)
        return add_template(into, "takt.inbox", held,
                            {{"items", &add_holder(into, holder::vector, held)},
                             {"batches", &type_of<std::vector<inbox_batch>>()},
                             {"missed", &type_of<std::uint64_t>()}})
            .info;
    if (form == holder::linked) {
        type_info& made = add_template(into, "takt.linked", held, {linked_field(into, held)}).info;
        made.traits = trait::tracked;
        made.id.role = link_role;
        return made;
    }
    const type_info* const list =
        has_trait(held.traits, trait::many_targets) ? links_of(into, type_of<entity>()) : &type_of<link_list>();
    type_info& made = add_template(into, "takt.sources", held, {{"list", list}}).info;
    made.id.role = link_target_role;
    return made;
}

result<const type_info*> holder_type(world& in, holder form, const type_info& held) {
    type_catalog& catalog = registry_of(in).types.catalog();
    if (const auto known = catalog.holders.find({form, &held}); known != catalog.holders.end()) return known->second;
    if (std::string clash = catalog.clash_of(held, false); !clash.empty()) return error{{}, {}, std::move(clash)};
    const auto made = std::make_shared<type_set>();
    const type_info& type = add_holder(*made, form, held);
    if (std::string problem = made->finish(UINT32_MAX); !problem.empty()) return error{{}, {}, std::move(problem)};
    catalog.meet(held, false);
    catalog.meet(type, false);
    return catalog.holders[{form, &held}] = &type;
}

const type_info& current_type(const store& world, const type_info& type) noexcept {
    const type_catalog* const catalog = registry_of(world).types.find_catalog();
    return catalog != nullptr && type.id.made != nullptr ? catalog->last_successor(type) : type;
}

result<relation_types> relation_types_of(world& in, const type_info& relation) {
    if (same_type(relation, type_of<child_of>())) return types_of_relation<child_of>();
    const lifetime& life = relation.life;
    if (relation.kind != type_kind::structure || relation.stable_name().empty() ||
        (has_trait(relation.traits, trait::many_targets)
             ? life.construct == nullptr || !life.copyable || !(life.trivial || life.moves_without_throwing)
             : !relation.fields.empty()))
        return error{{},
                     {},
                     '\'' + relation.display_name() +
                         "' is no relation: that is a named tag, or a copyable struct with trait::many_targets"};
    const result<const type_info*> node = holder_type(in, holder::linked, relation);
    if (!node) return node.error();
    const result<const type_info*> list = holder_type(in, holder::sources, relation);
    if (!list) return list.error();
    return relation_types{*node, *list};
}

std::string_view relation_in(std::string_view name) noexcept {
    for (const std::string_view front : {"takt.linked<", "takt.sources<"})
        if (name.starts_with(front) && name.ends_with('>'))
            return name.substr(front.size(), name.size() - front.size() - 1);
    return name;
}

const type_info* find_link_type(const store& in, std::string_view name) {
    if (relation_in(name) == name) return nullptr;
    world& front = *registry_of(in).front;
    const type_info* const relation = find_type(front, relation_in(name));
    if (relation == nullptr || !is_relation(*relation)) return nullptr;
    const result<relation_types> types = relation_types_of(front, *relation);
    if (!types) return nullptr;
    return types->node->stable_name() == name ? types->node : types->list;
}

} // namespace takt::detail
