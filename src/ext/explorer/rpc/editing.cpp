#include "methods.hpp"

#include "ecs/reflect/value_text.hpp"
#include "inspect/values/value_edit.hpp"
#include "inspect/world/components.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/ecs/by_name.hpp>

namespace takt::detail::explore {
namespace {

/// The limit of a request's body comes first.
constexpr std::size_t any_length = SIZE_MAX;

json change_value(const call& asked, inspector::value_change how) {
    const inspector::place where = asked.place();
    accepted(where.change(asked.world(), how));
    // An observer may have taken the value away.
    const result<inspector::value_node> now = inspector::tree_of(asked.world(), where, true);
    return now ? node_json(asked.world(), *now) : json();
}

json set_value(const call& asked) {
    const std::string_view text = asked.text("text", any_length);
    return change_value(asked, [&](mutable_value part) { return set_from_text(part, text); });
}

json insert_part(const call& asked) {
    const auto key = asked.has("key") ? std::optional(asked.text("key")) : std::nullopt;
    return change_value(asked, [&](mutable_value part) { return inspector::add_element(part, key); });
}

json erase_part(const call& asked) {
    const auto index = static_cast<std::size_t>(asked.whole("index", 0, SIZE_MAX));
    return change_value(asked, [&](mutable_value part) { return inspector::erase_element(part, index); });
}

json select_part(const call& asked) {
    const std::string_view alternative = asked.text("alternative");
    return change_value(asked, [&](mutable_value part) { return inspector::select_alternative(part, alternative); });
}

const type_info& component_in(const call& asked, std::string_view name) {
    return *accepted(inspector::component_named(asked.world(), name));
}

json add_to_entity(const call& asked) {
    const entity e = asked.living("entity");
    const type_info& type = component_in(asked, asked.text("component"));
    if (get_component(asked.world(), e, type) != nullptr)
        throw rpc_error(fault::refused, "the entity already has " + in_quotes(type.display_name()));
    accepted(add_component(asked.world(), e, {type, asked.has("text") ? asked.text("text", any_length) : ""}));
    return json::object();
}

json remove_from_entity(const call& asked) {
    const entity e = asked.living("entity");
    const type_info& type = component_in(asked, asked.text("component"));
    if (!accepted(remove_component(asked.world(), e, type)))
        throw rpc_error(fault::refused, "the entity has no " + in_quotes(type.display_name()));
    return json::object();
}

json spawn_named(const call& asked) {
    const entity parent = asked.has("parent") ? asked.living("parent") : entity{};
    const name called{std::string(asked.has("name") ? asked.text("name") : "")};
    std::vector<new_value> components;
    for (const std::string_view each : asked.texts("components")) components.emplace_back(component_in(asked, each));
    if (asked.has("name")) components.emplace_back(value_view{&type_of<name>(), &called});
    const entity e = accepted(spawn_entity(asked.world(), components));
    if (parent) asked.world().link<child_of>(e, parent);
    return {{"entity", entity_json(e)}};
}

json destroy_entity(const call& asked) {
    asked.world().destroy(asked.living("entity"));
    return json::object();
}

json end_link(const call& asked) {
    const entity source = asked.living("entity");
    const entity target = asked.living("target");
    if (!accepted(unlink_entities(asked.world(), asked.text("relation"), source, target)))
        throw rpc_error(fault::refused, "there is no such link");
    return json::object();
}

json enable_system(const call& asked) {
    const std::string_view name = asked.text("system");
    const std::vector<system_info> systems = list_systems(asked.app.app);
    const auto found = std::ranges::find(systems, name, &system_info::name);
    if (found == systems.end()) throw rpc_error(fault::refused, "there is no system " + in_quotes(name));
    asked.app.app.set_enabled(name, asked.flag("enabled"));
    asked.app.edited(found->when != phase::frame);
    return json::object();
}

} // namespace

std::span<const method> editing_methods() noexcept {
    constexpr auto edits = method::access::edits;
    static constexpr method all[] = {
        {"set", "entity path text world", edits, set_value},
        {"insert", "entity path key world", edits, insert_part},
        {"erase", "entity path index world", edits, erase_part},
        {"select", "entity path alternative world", edits, select_part},
        {"add", "entity component text world", edits, add_to_entity},
        {"remove", "entity component world", edits, remove_from_entity},
        {"spawn", "components name parent world", edits, spawn_named},
        {"destroy", "entity world", edits, destroy_entity},
        {"unlink", "entity relation target world", edits, end_link},
        {"enable", "system enabled", method::access::controls, enable_system},
    };
    return all;
}

} // namespace takt::detail::explore
