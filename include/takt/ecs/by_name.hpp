#pragma once

#include <takt/ecs/reflect.hpp>
#include <takt/ecs/runtime_type.hpp>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

// The world's operations for callers that know a type only by its name, whether it is a C++ type or a run-time one.
//
//     takt::result<takt::entity> wolf = takt::spawn_entity(world, {{"position", "{x: 3}"}, {"hungry"}});
//     takt::add_component(world, *wolf, {"health", "{points: 40}"});
//
// Each does what the world's member does: the same ids, observers and change detection, and the same rules inside
// systems and loops. An unknown name, a wrong text or a stale entity is an error, and changes nothing.
namespace takt {

/// A type by its stable name, or by what `find_type` or `type_of` gave, which spares the search. It owns nothing.
struct type_ref {
    type_ref(const type_info& known) noexcept : type(&known) {}
    type_ref(std::string_view called) noexcept : name(called) {}
    type_ref(const std::string& called) noexcept : name(called) {}
    type_ref(const char* called) noexcept : name(called) {}

    const type_info* type = nullptr;
    std::string_view name;
};

/// A value to be made. It owns nothing.
struct new_value {
    /// The type's default value, changed by a text as `write_field` takes it.
    new_value(type_ref of, std::string_view changes = {}) noexcept : type(of), text(changes) {}
    /// A copy, or with a null address the default value.
    new_value(value_view original) noexcept : type(*original.type), copied(original.value) {}

    type_ref type;
    std::string_view text;
    const void* copied = nullptr;
};

result<entity> spawn_entity(world& in, std::span<const new_value> components);
inline result<entity> spawn_entity(world& in, std::initializer_list<new_value> components) {
    return spawn_entity(in, std::span(components.begin(), components.size()));
}

/// Adds the component, or replaces the one that is there.
result<> add_component(world& in, entity e, const new_value& component);
/// Whether the entity had one.
result<bool> remove_component(world& in, entity e, type_ref type);

/// Null if `e` is stale or has none, or the type is unknown. `find_type(...)->offset_of` says where the fields are.
[[nodiscard]] const void* get_component(const world& in, entity e, type_ref type);
/// The same for writing, as `world::get<T>`. Null also for links and `takt::name`, which only the world changes.
[[nodiscard]] void* edit_component(world& in, entity e, type_ref type);

result<> set_resource(world& in, const new_value& resource);
/// Whether there was one.
result<bool> remove_resource(world& in, type_ref type);
[[nodiscard]] const void* get_resource(const world& in, type_ref type);
[[nodiscard]] void* edit_resource(world& in, type_ref type);

/// As `world::link`, for a relation that is a tag or has `trait::many_targets`. False if the world refuses the link, as
/// it does for a stale entity. With many targets, `data` is null or a value of the relation, which the link gets a copy
/// of.
result<bool> link_entities(world& in, type_ref relation, entity source, entity target, const void* data = nullptr);
/// Ends the link to `target`, or with a null one every link from `source`. Whether there was any.
result<bool> unlink_entities(world& in, type_ref relation, entity source, entity target = {});

} // namespace takt
