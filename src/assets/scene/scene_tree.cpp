#include "scene_tree.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::scenes {

bool scene_tree::expand(std::span<const written_entity> entities, first_fault& fault) {
    nodes_.push_back({no_node, nullptr});
    scope_roots_.push_back(top);
    for (const written_entity& each : entities)
        if (!add_child(top, each, 0, fault)) return false;
    put_in_order();
    return true;
}

bool scene_tree::add_child(node_index parent, const written_entity& written, std::uint32_t scope, first_fault& fault) {
    const auto node = static_cast<node_index>(nodes_.size());
    nodes_.push_back({parent, &written});
    nodes_[parent].children.push_back(node);
    if (!apply(node, written, scope, fault)) return false;
    if (const std::string* name = nodes_[node].name) enter(children_, parent, *name, node);
    return true;
}

bool scene_tree::apply(node_index node, const written_entity& written, std::uint32_t scope, first_fault& fault) {
    if (written.prefab != nullptr) {
        scope_roots_.push_back(node);
        if (!apply(node, *written.prefab, static_cast<std::uint32_t>(scope_roots_.size() - 1), fault)) return false;
    }
    if (written.name) nodes_[node].name = &*written.name;
    if (const std::string* name = nodes_[node].name) enter(names_, scope, *name, node);
    return apply_own(node, written, scope, fault);
}

bool scene_tree::apply_own(node_index node, const written_entity& written, std::uint32_t scope, first_fault& fault) {
    if (written.id) {
        const auto [entry, fresh] = ids_.try_emplace({scope, written.id->string()}, namesakes{node});
        if (!fresh)
            return fault.fail(*written.id, "another entity already has the id " + in_quotes(written.id->string()));
    }
    for (const written_value& component : written.components) {
        auto& values = nodes_[node].components;
        const auto type_name = [](const auto& each) { return std::string_view{each.written->type->first}; };
        if (component.value)
            values.insert(std::ranges::upper_bound(values, std::string_view{component.type->first}, {}, type_name),
                          {&component, scope});
        else if (std::erase_if(values, [&](const auto& each) { return each.written->type == component.type; }) == 0)
            return fault.fail(component.value, "null takes a component of a prefab away, but there is no such one to "
                                               "take. To add one with its default values, write {}");
    }
    for (const written_link& link : written.links) {
        std::erase_if(nodes_[node].links, [&](const auto& each) { return each.written->relation == link.relation; });
        if (link.target) nodes_[node].links.push_back({&link, scope});
    }
    return std::ranges::all_of(
               written.overrides,
               [&](const written_entity& change) { return apply_override(node, change, scope, fault); }) &&
           std::ranges::all_of(written.children,
                               [&](const written_entity& child) { return add_child(node, child, scope, fault); });
}

bool scene_tree::apply_override(node_index node, const written_entity& change, std::uint32_t scope,
                                first_fault& fault) {
    const std::optional<node_index> found = follow(node, change.at.key(), node, change.at, fault);
    if (!found) return false;
    if (*found == node) return fault.fail(change.at, R"(this is the entity itself: use its own "components")");
    for (node_index at = *found; at != node; at = nodes_[at].parent)
        if (nodes_[at].removed) return fault.fail(change.at, "another override has taken this child away");
    if (change.at) return apply_own(*found, change, scope, fault);
    nodes_[*found].removed = true;
    return true;
}

void scene_tree::put_in_order() {
    for (std::vector<node_index> waiting{top}; !waiting.empty();) {
        const node_index index = waiting.back();
        waiting.pop_back();
        scene_node& node = nodes_[index];
        if (node.removed) continue;
        waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
        if (index == top) continue;
        node.position = static_cast<node_index>(order_.size());
        order_.push_back(index);
    }
}

void scene_tree::enter(name_table& table, std::uint32_t owner, std::string_view name, node_index node) {
    namesakes& entry = table.try_emplace({owner, name}, namesakes{node}).first->second;
    if (entry.first == node) return;
    // A child may take the name of one that an override has taken away.
    if (nodes_[entry.first].removed)
        entry.first = node;
    else if (entry.second == no_node)
        entry.second = node;
}

std::optional<node_index> scene_tree::look_up(const name_table& table, std::uint32_t owner, std::string_view name,
                                              json_value at, first_fault& fault) const {
    if (const auto found = table.find({owner, name}); found != table.end()) {
        const auto [first, second] = found->second;
        if (second == no_node) return first;
        const auto line_of = [&](node_index node) { return std::to_string(nodes_[node].written->at.line()); };
        fault.fail(at, "several entities are named " + in_quotes(name) + ", as on lines " + line_of(first) + " and " +
                           line_of(second) + ". Rename one" +
                           (&table == &names_ ? R"(, or use a path such as "parent/child" or an "id")" : ""));
        return std::nullopt;
    }
    nearest_name nearest{name};
    for (auto each = table.lower_bound({owner, {}}); each != table.end() && each->first.first == owner; ++each)
        nearest.offer(each->first.second);
    if (&table == &children_) {
        const std::string* parent = nodes_[owner].name;
        fault.fail(at, nearest.complaint("child", parent != nullptr ? "in " + in_quotes(*parent) : "there"));
    } else {
        fault.fail(
            at, nearest.complaint(&table == &ids_ ? "id" : "entity", owner == 0 ? "in this file" : "in this prefab"));
    }
    return std::nullopt;
}

std::optional<node_index> scene_tree::follow(node_index from, std::string_view path, node_index highest, json_value at,
                                             first_fault& fault) const {
    if (children_.contains({from, path})) return look_up(children_, from, path, at, fault);
    std::optional<node_index> node = from;
    while (node && !path.empty()) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), step.size() + 1));
        if (step == ".." && node == highest)
            return fault.fail(at, "the path leads out of its file or prefab"), std::nullopt;
        if (step == "..")
            node = nodes_[*node].parent;
        else if (step != ".")
            node = look_up(children_, *node, step, at, fault);
    }
    return node;
}

std::optional<node_index> scene_tree::resolve(json_value at, std::string_view text, std::uint32_t scope,
                                              node_index self, first_fault& fault) const {
    const std::string_view start = text.substr(0, text.find('/'));
    std::string_view rest = text.substr(std::min(text.size(), start.size() + 1));
    std::optional<node_index> node;
    if (start == "." || start == "..") {
        node = self;
        rest = text;
    } else if (start.starts_with('#') && (ids_.contains({scope, start.substr(1)}) || !names_.contains({scope, text}))) {
        node = look_up(ids_, scope, start.substr(1), at, fault);
    } else {
        if (names_.contains({scope, text})) return look_up(names_, scope, text, at, fault);
        node = look_up(names_, scope, start, at, fault);
    }
    if (node && !rest.empty()) node = follow(*node, rest, scope_roots_[scope], at, fault);
    if (node == top) return fault.fail(at, "the path leads to the file, and not to an entity"), std::nullopt;
    return node;
}

} // namespace takt::detail::scenes
