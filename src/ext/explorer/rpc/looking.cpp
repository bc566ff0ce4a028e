#include "methods.hpp"

#include "inspect/labels.hpp"
#include "inspect/world/components.hpp"
#include "inspect/world/links.hpp"
#include "inspect/world/matches.hpp"
#include "inspect/world/resources.hpp"

#include <takt/base/detail/text.hpp>

#include <charconv>

namespace takt::detail::explore {
namespace {

json row_in(const takt::world& world, entity e) { return entity_row(e, world.get<name>(e)); }

json leaf_json(const std::string& root, const inspector::leaf& of) {
    return {{"path", root + of.steps}, {"type", of.type}, {"kind", of.kind}};
}

json tree_json(const call& asked, const inspector::place& where, std::optional<inspector::list_window> window = {}) {
    const bool may_edit = asked.app.read_only_reason().empty();
    return node_json(asked.world(), accepted(inspector::tree_of(asked.world(), where, may_edit, window)));
}

/// A new list is made whole. After that, work that has to visit entities is spread over calls.
const inspector::entity_rows& rows_for(const call& asked) {
    const takt::world& world = asked.world();
    const std::string_view search = asked.has("search") ? asked.text("search") : "";
    std::vector<entity> open = asked.handles("open");
    std::optional<service::listing>& last = asked.app.last_listing;
    if (!last || last->world != &world || last->search != search || last->open != open) {
        inspector::entity_rows rows;
        rows.search(search);
        if (rows.word_count() > 16) throw rpc_error(fault::wrong_parameter, "a search has at most 16 words");
        for (const entity e : open) rows.set_open(e, true);
        rows.scan_all_names(world);
        last = {&world, std::string(search), std::move(open), std::move(rows)};
    }
    last->rows.update(world);
    return last->rows;
}

json list_entities(const call& asked) {
    const takt::world& world = asked.world();
    const inspector::entity_rows& all = rows_for(asked);
    inspector::list_window window = asked.window();
    if (asked.has("reveal"))
        if (const auto found = all.find(asked.handle("reveal")); found && world.alive(asked.handle("reveal")))
            window.offset = *found - std::min({*found, std::size_t{3}, window.limit / 2});
    json rows = json::array();
    for (std::size_t i = window.begin(all.size()); i != window.end(all.size()); ++i) {
        const auto [who, depth] = all.at(world, i);
        json& row = rows.emplace_back(row_in(world, who));
        row["depth"] = depth;
        row["children"] = world.sources<child_of>(who).size();
        row["components"] = inspector::component_names(world, who);
    }
    return {{"total", all.size()}, {"offset", window.begin(all.size())}, {"rows", std::move(rows)}};
}

json links_json(const takt::world& world, const inspector::link_side& side) {
    json rows = json::array();
    for (const inspector::link_side::row& link : side.rows)
        rows.emplace_back(row_in(world, side.outgoing ? link.target : link.source))["text"] =
            link.data != nullptr ? json(inspector::brief_text({&side.relation, link.data})) : json();
    return {{"relation", side.relation.display_name()},
            {"outgoing", side.outgoing},
            {"total", side.total},
            {"rows", std::move(rows)}};
}

json show_entity(const call& asked) {
    const takt::world& world = asked.world();
    const entity e = asked.living("entity");
    json out = row_in(world, e);
    out["ancestors"] = out["components"] = out["links"] = json::array();
    for (entity above = e; (above = world.target<child_of>(above)) && out["ancestors"].size() != call::most_rows;)
        out["ancestors"].push_back(entity_json(above));
    for (const column* values : inspector::components_of(world, e)) {
        if (inspector::holds_many_links(*values))
            out["links"].push_back(links_json(world, inspector::links_of(world, e, *values)));
        else
            out["components"].emplace_back(tree_json(asked, {{values, e, nullptr}, {}}))["removable"] =
                inspector::is_editable(*values) && asked.app.read_only_reason().empty();
    }
    return out;
}

json list_slots(const call& asked) {
    json nodes = json::array();
    for (const resource_slot* slot : inspector::slots_of(asked.world())) {
        json& node = nodes.emplace_back(tree_json(asked, {{nullptr, {}, slot}, {}}));
        node["name"] = inspector::slot_label(*slot);
        node["group"] = inspector::name_of(inspector::group_of(*slot));
    }
    return {{"resources", std::move(nodes)}};
}

json show_value(const call& asked) { return tree_json(asked, asked.place(), asked.window()); }

json list_world_types(const call& asked) {
    json types = json::array();
    for (const inspector::type_row& row : inspector::types_of(asked.world())) {
        const std::string name = row.type->display_name();
        json fields = json::array();
        for (const inspector::leaf& each : inspector::leaves_of(*row.type)) fields.push_back(leaf_json(name, each));
        types.push_back({{"name", name},
                         {"role", row.is_resource ? "resource" : "component"},
                         {"count", row.count},
                         {"size", row.type->life.empty ? 0 : row.type->size},
                         {"addable", row.addable},
                         {"fields", std::move(fields)}});
    }
    return {{"types", std::move(types)}};
}

/// The page shows components that a query cannot name, so "no such type" would be a riddle.
std::string explained(const takt::world& world, const std::string& cause) {
    for (const column* values : world_view(world).columns())
        if (const std::string name = values->type.display_name();
            cause.find("no type named " + in_quotes(name)) != std::string::npos)
            return in_quotes(name) + " needs a TAKT_DESCRIBE before a query can name it";
    return cause;
}

dynamic_query query_in(const call& asked) {
    result<dynamic_query> query = make_query(std::as_const(asked.world()), asked.text("text"));
    if (query) return *std::move(query);
    const std::string& place = query.error().place; // "column N"
    std::size_t column = 1;
    std::from_chars(place.data() + (place.rfind(' ') + 1), place.data() + place.size(), column);
    throw rpc_error(fault::bad_query, explained(asked.world(), query.error().cause), column);
}

json run_query(const call& asked) {
    const inspector::match_table table = inspector::table_of(asked.world(), query_in(asked), asked.window());
    json columns = json::array();
    for (const auto& [where, of] : table.headings) columns.push_back(leaf_json(where.root.path(), of));
    json rows = json::array();
    for (const inspector::match_table::row& row : table.rows) {
        json& cells = rows.emplace_back(row_in(asked.world(), row.who))["cells"] = json::array();
        for (const auto& text : row.cells) cells.push_back(or_null(text));
    }
    return {{"total", table.total},
            {"offset", asked.window().begin(table.total)},
            {"columns", std::move(columns)},
            {"rows", std::move(rows)}};
}

json take_sample(const call& asked) {
    const dynamic_query query = query_in(asked);
    const std::vector<inspector::match_table::row> first = inspector::table_of(asked.world(), query, {0, 1}).rows;
    const auto axis = [&](const char* name) {
        return accepted(
            inspector::find_place(asked.world(), first.empty() ? entity{} : first[0].who, asked.text(name)));
    };
    const inspector::match_sample sample = accepted(
        inspector::sample_of(asked.world(), query, axis("x"), axis("y"), asked.count("limit", 2000, 1, 20'000)));
    json entities = json::array();
    for (const entity e : sample.entities) entities.push_back(entity_json(e));
    return {{"total", sample.total}, {"entities", std::move(entities)}, {"x", sample.x}, {"y", sample.y}};
}

} // namespace

std::span<const method> looking_methods() noexcept {
    constexpr auto looks = method::access::looks;
    static constexpr method all[] = {
        {"entities", "search open reveal offset limit world", looks, list_entities},
        {"entity", "entity world", looks, show_entity},
        {"resources", "world", looks, list_slots},
        {"value", "entity path offset limit world", looks, show_value},
        {"types", "world", looks, list_world_types},
        {"query", "text offset limit world", looks, run_query},
        {"sample", "text x y limit world", looks, take_sample},
    };
    return all;
}

} // namespace takt::detail::explore
