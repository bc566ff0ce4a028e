#include "call.hpp"

#include "ecs/reflect/scalar_parse.hpp"
#include "inspect/labels.hpp"

#include <takt/base/detail/values/print.hpp>

namespace takt::detail::explore {
namespace {

[[noreturn]] void wrong(const char* name, const std::string& what) {
    throw rpc_error(fault::wrong_parameter, "the parameter \"" + std::string(name) + "\" must be " + what);
}

entity handle_in(std::string_view text, const char* name) {
    entity e;
    if (!parse_scalar(type_of<entity>(), text, &e)) wrong(name, "an entity, such as \"12v1\"");
    return e;
}

} // namespace

json entity_json(entity e) { return e ? json(entity_text(e.bits())) : json(); }

json entity_row(entity e, const name* called) {
    return {{"entity", entity_json(e)},
            {"name", called != nullptr ? json(inspector::shortened(called->text, inspector::brief_length)) : json()}};
}

json node_json(const takt::world& world, const inspector::value_node& node) {
    json out{{"name", node.name}, {"path", node.path}, {"type", node.type}, {"kind", node.kind}};
    out["editable"] = node.editable;
    if (node.text) out["text"] = *node.text;
    if (!node.options.empty() || node.kind == "variant") out["options"] = node.options;
    if (world.alive(node.target)) out["target"] = entity_row(node.target, world.get<name>(node.target));
    if (node.resizable) out["resizable"] = *node.resizable;
    if (!node.size) return out;
    out["size"] = *node.size;
    out["offset"] = node.offset;
    json& children = out["children"] = json::array();
    for (const inspector::value_node& child : node.children) children.push_back(node_json(world, child));
    return out;
}

bool call::has(const char* name) const {
    const auto found = parameters_.find(name);
    return found != parameters_.end() && !found->is_null();
}

const json& call::needed(const char* name, bool (json::*is_right)() const, const char* what) const {
    if (!has(name) || !(parameters_[name].*is_right)()) wrong(name, what);
    return parameters_[name];
}

std::string_view call::text(const char* name, std::size_t longest) const {
    const auto& value = needed(name, &json::is_string, "a string").get_ref<const std::string&>();
    if (value.size() > longest) wrong(name, "at most " + inspector::grouped(longest) + " bytes long");
    return value;
}

std::vector<std::string_view> call::texts(const char* name) const {
    std::vector<std::string_view> all;
    if (!has(name)) return all;
    constexpr const char* what = "a list of at most 1,000 strings";
    for (const json& each : needed(name, &json::is_array, what)) {
        if (!each.is_string() || all.size() == most_rows) wrong(name, what);
        all.emplace_back(each.get_ref<const std::string&>());
    }
    return all;
}

std::uint64_t call::whole(const char* name, std::uint64_t least, std::uint64_t most) const {
    const std::string what = "a whole number from " + std::to_string(least) +
                             (most < UINT32_MAX ? " to " + inspector::grouped(most) : std::string(" up"));
    const auto value = needed(name, &json::is_number_unsigned, what.c_str()).get<std::uint64_t>();
    if (value < least || value > most) wrong(name, what);
    return value;
}

std::size_t call::count(const char* name, std::size_t usual, std::size_t least, std::size_t most) const {
    return has(name) ? static_cast<std::size_t>(whole(name, least, most)) : usual;
}

bool call::flag(const char* name) const { return needed(name, &json::is_boolean, "true or false").get<bool>(); }

entity call::handle(const char* name) const { return handle_in(text(name), name); }

std::vector<entity> call::handles(const char* name) const {
    std::vector<entity> all;
    for (const std::string_view each : texts(name)) all.push_back(handle_in(each, name));
    return all;
}

entity call::living(const char* name) const {
    const entity e = handle(name);
    if (!world().alive(e)) throw rpc_error(fault::not_alive, "entity " + std::string(text(name)) + " is not alive");
    return e;
}

takt::world& call::world() const {
    const std::string_view which = has("world") ? text("world") : "simulation";
    if (which != "simulation" && which != "cosmetic") wrong("world", R"("simulation" or "cosmetic")");
    return which == "cosmetic" ? app.app.cosmetic_world() : app.app.world();
}

inspector::list_window call::window() const {
    return {count("offset", 0, 0, SIZE_MAX), count("limit", 100, 0, most_rows)};
}

inspector::place call::place() const {
    if (has("entity")) static_cast<void>(living("entity"));
    return past_place();
}

inspector::place call::past_place() const {
    const std::optional<entity> of = has("entity") ? std::optional(handle("entity")) : std::nullopt;
    inspector::place found = accepted(inspector::find_place(world(), of, text("path")));
    if (found.root.slot != nullptr && external_in(*found.root.slot) != nullptr)
        world_view(world()).read_externals(external_reading::all);
    return found;
}

} // namespace takt::detail::explore
