#include "ecs/edit/edit.hpp"
#include "ecs/reflect/value_text.hpp"
#include "ecs/relations/link_lists.hpp"
#include "holder_types.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/ecs/by_name.hpp>

#include <algorithm>

namespace takt {
namespace detail {
namespace {

const type_info* type_or_null(const world& in, type_ref type) {
    return type.type != nullptr ? type.type : find_type(in, type.name);
}

/// A type that the world would take as a component or resource.
result<const type_info*> type_to_change(const world& in, type_ref wanted) {
    const type_info* const type = type_or_null(in, wanted);
    check_change(in.storage(), type);
    if (type == nullptr)
        return error{{}, {}, "there is no type " + in_quotes(wanted.name) + ": use define_type or declare_type"};
    if (std::string clash = registry_of(in).types.clash_of(*type); !clash.empty())
        return error{{}, {}, std::move(clash)};
    if (type->id.role == link_role || type->id.role == link_target_role)
        return error{{}, type->display_name(), "a relation is changed with link and unlink"};
    if (!type->life.trivial && type->life.move == nullptr)
        return error{{}, type->display_name(), "a component or resource can be moved"};
    return type;
}

/// Values that wait to be moved into a world.
class made_values {
public:
    explicit made_values(std::size_t most)
        : types_(most * sizeof(void*)), values_(most * sizeof(void*)), rooms_(most * sizeof(temporary_value)) {}
    made_values(const made_values&) = delete;
    made_values& operator=(const made_values&) = delete;
    ~made_values() { std::destroy_n(static_cast<temporary_value*>(rooms_.data()), count_); }

    result<> add(const world& in, const new_value& wanted) {
        const result<const type_info*> found = type_to_change(in, wanted.type);
        if (!found) return found.error();
        const type_info& type = **found;
        const auto refuse = [&](std::string cause) { return error{{}, type.display_name(), std::move(cause)}; };
        if (std::ranges::any_of(types(), [&](const type_info* other) { return same_type(*other, type); }))
            return refuse("it is given twice");
        if (wanted.copied != nullptr ? !type.life.copyable : type.life.construct == nullptr)
            return refuse(wanted.copied != nullptr ? "it cannot be copied" : "it has no default constructor");
        temporary_value& value = *::new (static_cast<temporary_value*>(rooms_.data()) + count_) temporary_value(type);
        static_cast<const type_info**>(types_.data())[count_] = &type;
        values()[count_++] = value.room();
        value.make([&](void* at) {
            wanted.copied != nullptr ? copy_construct(type, at, wanted.copied) : type.life.construct(at);
        });
        std::string problem = wanted.text.empty() ? std::string() : set_from_text(value.get(), wanted.text);
        return problem.empty() ? result<>() : refuse(std::move(problem));
    }

    [[nodiscard]] std::span<const type_info* const> types() const noexcept {
        return {static_cast<const type_info* const*>(types_.data()), count_};
    }
    [[nodiscard]] void** values() const noexcept { return static_cast<void**>(values_.data()); }

private:
    borrowed_memory types_, values_, rooms_;
    std::size_t count_ = 0;
};

error stale_entity() { return {{}, {}, "the entity is not alive"}; }

result<relation_types> relation_to_change(world& in, type_ref wanted) {
    const result<const type_info*> type = type_to_change(in, wanted);
    return type ? relation_types_of(in, **type) : type.error();
}

bool has_many_targets(relation_types types) noexcept {
    return has_trait(types.node->id.arguments[0].type().traits, trait::many_targets);
}

column* column_holding(const world& in, entity e, type_ref wanted) {
    const type_info* const type = type_or_null(in, wanted);
    column* const values = type != nullptr ? registry_of(in).types.find_column(*type) : nullptr;
    return values != nullptr && in.alive(e) && holds(*values, e.index()) ? values : nullptr;
}

value_slot* slot_of_resource(const world& in, type_ref wanted) {
    const type_info* const type = type_or_null(in, wanted);
    return type != nullptr ? find_resource(in.storage(), *type) : nullptr;
}

} // namespace
} // namespace detail

result<entity> spawn_entity(world& in, std::span<const new_value> components) {
    detail::made_values made(components.size());
    for (const new_value& each : components)
        if (const result<> added = made.add(in, each); !added) return added.error();
    return detail::spawn_values(in.storage(), made.types(), made.values());
}

result<> add_component(world& in, entity e, const new_value& component) {
    detail::made_values made(1);
    if (result<> added = made.add(in, component); !added) return added;
    if (!detail::add_value(in.storage(), e, *made.types()[0], made.values()[0])) return detail::stale_entity();
    return {};
}

result<bool> remove_component(world& in, entity e, type_ref type) {
    const result<const type_info*> found = detail::type_to_change(in, type);
    if (!found) return found.error();
    if (!in.alive(e)) return detail::stale_entity();
    return detail::remove_value(in.storage(), e, **found);
}

const void* get_component(const world& in, entity e, type_ref type) {
    const detail::column* const values = detail::column_holding(in, e, type);
    if (values == nullptr) return nullptr;
    detail::check_read(*values, values->type);
    return values->at(e.index());
}

void* edit_component(world& in, entity e, type_ref type) {
    detail::check_world_write(in.storage(), type.type);
    detail::column* const values = detail::column_holding(in, e, type);
    return values != nullptr && values->type.id.role == detail::ordinary_role ? values->edit(e.index()) : nullptr;
}

result<> set_resource(world& in, const new_value& resource) {
    detail::made_values made(1);
    if (result<> added = made.add(in, resource); !added) return added;
    detail::set_resource(in.storage(), *made.types()[0], made.values()[0]);
    return {};
}

result<bool> remove_resource(world& in, type_ref type) {
    const result<const type_info*> found = detail::type_to_change(in, type);
    if (!found) return found.error();
    return detail::remove_resource(in.storage(), **found);
}

const void* get_resource(const world& in, type_ref type) {
    const detail::value_slot* const slot = detail::slot_of_resource(in, type);
    return slot != nullptr ? slot->value : nullptr;
}

void* edit_resource(world& in, type_ref type) {
    detail::check_world_write(in.storage(), type.type);
    detail::value_slot* const slot = detail::slot_of_resource(in, type);
    if (slot == nullptr) return nullptr;
    slot->mark_dirty();
    return slot->value;
}

result<bool> link_entities(world& in, type_ref relation, entity source, entity target, const void* data) {
    const result<detail::relation_types> types = detail::relation_to_change(in, relation);
    if (!types) return types.error();
    if (!detail::has_many_targets(*types)) return detail::link(in.storage(), *types, source, target, {});
    const type_info& link = detail::link_item_type(*types->node);
    detail::temporary_value made(link);
    void* const entry = made.make_default().address;
    *static_cast<entity*>(entry) = target;
    if (data != nullptr) detail::assign_value(link.fields[1].type(), link.fields[1].of(entry), data);
    return detail::add_link(in.storage(), *types, source, entry, data != nullptr);
}

result<bool> unlink_entities(world& in, type_ref relation, entity source, entity target) {
    const result<detail::relation_types> types = detail::relation_to_change(in, relation);
    if (!types) return types.error();
    if (target && detail::has_many_targets(*types)) return detail::remove_link(in.storage(), *types, source, target);
    const auto* const node =
        target ? static_cast<const detail::link_node*>(get_component(in, source, *types->node)) : nullptr;
    return (!target || (node != nullptr && node->target == target)) && detail::unlink(in.storage(), *types, source);
}

} // namespace takt
