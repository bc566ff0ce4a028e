#include "prefab_data.hpp"

namespace takt::detail {

void retain(prefab_data& data) noexcept { data.references.fetch_add(1, std::memory_order_relaxed); }

void release(prefab_data& data) noexcept {
    if (data.references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete &data;
}

namespace {

prefab_data::part copy_part(const type_info& type, const void* from, prefab_data& into) {
    into.types.keep(type);
    void* value = into.values.allocate(type.size, type.alignment);
    copy_construct(type, value, from);
    bool has_entities = false;
    auto note = [&](entity& field) { has_entities = has_entities || into.position_of(field) != into.nodes.size(); };
    for_each_entity_field(type, value, note);
    return {&type, value, has_entities};
}

void copy_components(registry& world, entity e, prefab_data& into) {
    const std::size_t first = into.parts.size();
    world.for_each_column_on(e.index() / page_slots, [&](const column& values) {
        const type_info& type = values.type;
        if (!holds(values, e.index()) || values.hooks.kept_by_world) return;
        if (!type.life.copyable)
            fail("a prefab or clone copies every component, but '" + type.display_name() + "' cannot be copied");
        make_room(into.parts);
        into.parts.push_back(copy_part(type, values.at(e.index()), into));
    });
    // Observers run in this order, which must not be that of first use.
    std::sort(into.parts.begin() + static_cast<std::ptrdiff_t>(first), into.parts.end(),
              [&](const auto& a, const auto& b) {
                  const column& left = *world.types.find_column(*a.type);
                  const column& right = *world.types.find_column(*b.type);
                  return std::tie(left.name, left.number) < std::tie(right.name, right.number);
              });
}

void copy_data_links(const relation& kind, prefab_data& into) {
    const type_info& entry = link_item_type(*kind.nodes);
    for (std::size_t i = 0; i != into.nodes.size(); ++i) {
        const link_array targets = links_in(*kind.nodes, into.nodes[i].original);
        make_room(into.data_edges, targets.count);
        for (std::size_t at = 0; at != targets.count; ++at)
            into.data_edges.push_back(
                {{&kind.nodes->type, &kind.lists->type}, i, copy_part(entry, targets.at(entry.size, at), into)});
    }
}

void copy_links(const registry& world, const relation& kind, prefab_data& into) {
    if (!kind.has_columns()) return;
    into.types.keep(kind.nodes->type);
    into.types.keep(kind.lists->type);
    if (kind.many) return copy_data_links(kind, into);
    const relation_types types{&kind.nodes->type, &kind.lists->type};
    for (std::size_t i = 0; i != into.nodes.size(); ++i) {
        const entity e = into.nodes[i].original;
        for (const entity source : source_range(world, *kind.nodes, *kind.lists, e))
            if (const std::size_t at = into.position_of(source); at != into.nodes.size())
                into.edges.push_back({types, at, e, false});
        const auto* up = lookup<const link_node>(*kind.nodes, e.index());
        if (up != nullptr && into.position_of(up->target) == into.nodes.size())
            into.edges.push_back({types, i, up->target, kind.is_hierarchy});
    }
}

void copy_prefab(const prefab_data& from, prefab_data& into) {
    into.nodes = from.nodes;
    into.edges = from.edges;
    into.by_entity = from.by_entity;
    into.parts.reserve(from.parts.size());
    for (const prefab_data::part& part : from.parts) into.parts.push_back(copy_part(*part.type, part.value, into));
    into.data_edges.reserve(from.data_edges.size());
    for (const auto& [types, source, entry] : from.data_edges)
        into.data_edges.push_back({types, source, copy_part(*entry.type, entry.value, into)});
}

class instance {
public:
    instance(registry& world, const prefab_data& from, std::span<const type_info* const> types, void* const* values)
        : world_(world), from_(from), override_types_(types), override_values_(values), made_(world.work.entities) {}

    entity copy(bool keep_parent) {
        scope_guard undo{[&] { take_back(); }};
        for (std::size_t i = 0; i != from_.nodes.size(); ++i) spawn_node(i, shape_of(i));
        connect(keep_parent);
        undo.dismiss();
        announce();
        return made_[0];
    }

    /// `data_edges` are those of the nodes.
    bool move(std::span<prefab_data::data_edge> data_edges, function_ref<void(std::span<const entity>)> last_step) {
        moves_ = true;
        scope_guard undo{[&] { take_back(); }};
        for (std::size_t i = 0; i != from_.nodes.size(); ++i) {
            const std::uint32_t shape = shape_of(i);
            if (!world_.ids.has_room(shape)) return false;
            spawn_node(i, shape);
        }
        // In this order each link goes at the end of both its lists.
        std::ranges::sort(data_edges, {}, [&](const prefab_data::data_edge& edge) {
            return std::pair{made_[edge.source], mapped(*static_cast<const entity*>(edge.entry.value))};
        });
        connect(false);
        last_step(made_.items());
        undo.dismiss();
        announce();
        return true;
    }

private:
    void connect(bool keep_parent) {
        for (std::size_t i = 0; i != from_.nodes.size(); ++i) remap_fields(i);
        for (const prefab_data::edge& edge : from_.edges)
            if (keep_parent || !edge.is_own_parent)
                world_.relations.link(edge.types, made_[edge.source], mapped(edge.target), {});
        for (const prefab_data::data_edge& edge : from_.data_edges) add_data_link(edge);
    }

    void announce() {
        for (std::size_t i = 0; i != from_.nodes.size(); ++i)
            for_each_value(i, [&](column& values, const value_source&) { world_.observers.added(values, made_[i]); });
    }

    [[nodiscard]] bool overridden(std::size_t node, const type_info& type) const {
        return node == 0 && std::any_of(override_types_.begin(), override_types_.end(),
                                        [&](const type_info* other) { return same_type(*other, type); });
    }
    [[nodiscard]] entity mapped(entity original) const noexcept {
        const std::size_t at = from_.position_of(original);
        return at != from_.nodes.size() ? made_[at] : original;
    }

    template <class Visit>
    void for_each_value(std::size_t node, Visit visit) {
        for (const prefab_data::part& part : from_.parts_of(node))
            if (!overridden(node, *part.type))
                visit(world_.types.column_for(*part.type), value_source{part.value, moves_});
        for (std::size_t i = 0; node == 0 && i != override_types_.size(); ++i)
            visit(world_.types.column_for(*override_types_[i]), value_source{override_values_[i], true});
    }

    std::uint32_t shape_of(std::size_t node) {
        const work_scope numbers(world_.work.numbers);
        for_each_value(node, [&](column& values, const value_source&) {
            if (values.state) numbers.push(values.number);
        });
        std::sort(numbers.items().begin(), numbers.items().end());
        return world_.ids.shape_for(numbers.items());
    }

    void spawn_node(std::size_t node, std::uint32_t shape) {
        make_room(world_.work.entities);
        const page_slots_ref where = world_.ids.next_slots(shape, 1);
        world_.ids.claim(where, shape);
        world_.note_change();
        made_.push(world_.entity_at(where.page * page_slots + lowest_bit(where.slot_bits)));
        for_each_value(node, [&](column& values, const value_source& from) {
            insert_components(world_, values, where, from, cause::lifecycle);
        });
    }

    void remap_fields(std::size_t node) {
        auto remap = [&](entity& field) { field = mapped(field); };
        for (const prefab_data::part& part : from_.parts_of(node))
            if (part.has_entities && !overridden(node, *part.type))
                for_each_entity_field(*part.type, world_.types.column_for(*part.type).at(made_[node].index()), remap);
    }

    // In another world a target outside the prefab may be dead, or have the handle of one of the copies.
    void add_data_link(const prefab_data::data_edge& edge) {
        const entity source = made_[edge.source];
        const entity target = mapped(*static_cast<const entity*>(edge.entry.value));
        column& targets = world_.types.column_for(*edge.types.node);
        link_lists lists(world_, targets, world_.types.column_for(*edge.types.list));
        if (!world_.alive(target) || lists.edit(source, target) != nullptr) return;
        void* const entry = lists.add(source, target, {edge.entry.value});
        if (!edge.entry.has_entities) return;
        for_each_entity_field(*edge.entry.type, entry, [&](entity& field) {
            if (&field != entry) field = mapped(field);
        });
    }

    void take_back() noexcept {
        for (const entity e : made_.items()) world_.relations.undo_links(e);
        for (std::size_t i = made_.size(); i != 0; --i) {
            const page_slots_ref where = slot_of(made_[i - 1]);
            world_.for_each_column_on(where.page,
                                      [&](column& values) { undo_insert(world_, values, where, cause::lifecycle); });
            world_.ids.undo_claim(where);
        }
    }

    registry& world_;
    const prefab_data& from_;
    std::span<const type_info* const> override_types_;
    void* const* override_values_;
    work_scope<std::pmr::vector<entity>> made_;
    bool moves_ = false;
};

} // namespace

prefab capture_prefab(const store& from, entity root) {
    registry& world = registry_of(from);
    if (!world.alive(root)) return {};
    auto* data = new prefab_data;
    prefab made(data);
    const page_table& nodes = *table_of<linked<child_of>>(world);
    const page_table& lists = *table_of<link_sources<child_of>>(world);
    data->nodes.push_back({root, 0});
    for (std::size_t i = 0; i != data->nodes.size(); ++i) {
        const entity e = data->nodes[i].original;
        data->by_entity.emplace_back(e, i);
        for (const entity child : source_range(world, nodes, lists, e)) data->nodes.push_back({child, 0});
    }
    std::sort(data->by_entity.begin(), data->by_entity.end());
    for (prefab_data::node& each : data->nodes) {
        copy_components(world, each.original, *data);
        each.parts_end = data->parts.size();
    }
    for (const relation& kind : world.relations.all()) copy_links(world, kind, *data);
    return made;
}

entity instantiate(store& world, const prefab& from, std::span<const type_info* const> override_types,
                   void* const* override_values, bool keep_parent) {
    check_change(world);
    if (from.data() == nullptr) return {};
    registry& into = registry_of(world);
    const type_catalog* const catalog = into.types.find_catalog();
    if (catalog == nullptr || !is_outdated(*catalog, *from.data()))
        return instance(into, *from.data(), override_types, override_values).copy(keep_parent);
    prefab_data converted;
    copy_prefab(*from.data(), converted);
    bring_up_to_date(*catalog, converted);
    return instance(into, converted, override_types, override_values).copy(keep_parent);
}

bool move_nodes(registry& world, prefab_data& from, function_ref<void(std::span<const entity>)> last_step) {
    return instance(world, from, {}, nullptr).move(from.data_edges, last_step);
}

} // namespace takt::detail

takt::prefab::prefab(const world& from, entity root) : prefab(detail::capture_prefab(from.storage(), root)) {}
