#include "entity_reader.hpp"

#include "scene_format.hpp"
#include "values/value_read.hpp"

#include "ecs/entity_batch.hpp"
#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <array>

namespace takt::detail::scenes {
namespace {

// What keeping track of an entity and of a value takes, roughly. Counting them also bounds the time that a load takes.
constexpr std::uint64_t bytes_per_entity = 256;
constexpr std::uint64_t bytes_per_value = 32;

constexpr std::array<std::string_view, 7> entity_keys{"name",      "id",        "prefab",  "components",
                                                      "relations", "overrides", "children"};

std::uint64_t bytes_of_text(json_value value) {
    std::uint64_t bytes = bytes_per_value + value.key().size();
    if (value.is(json_kind::string)) bytes += value.string().size();
    if (value.is(json_kind::number)) bytes += value.text().size();
    for (const json_value inner : value) bytes += bytes_of_text(inner);
    return bytes;
}

weight one_level_down(weight part) noexcept {
    ++part.levels;
    return part;
}

} // namespace

bool entity_reader::check_level(std::size_t level, json_value at) {
    return level <= most_levels || fault_.fail(at, "children and prefabs are nested deeper than the limit of " +
                                                       std::to_string(most_levels) + " levels");
}

bool entity_reader::add(weight& total, const weight& part, json_value at) {
    total = {total.entities + part.entities, total.bytes + part.bytes, std::max(total.levels, part.levels)};
    if (total.entities > most_entities)
        return fault_.fail(at, "with every copy of its prefabs, the scene has more than the limit of " +
                                   std::to_string(most_entities) + " entities");
    if (total.bytes > memory_limit_)
        return fault_.fail(at, "with every copy of its prefabs, the scene " + too_large(memory_limit_) +
                                   " in memory. scene_schema::limit_memory raises it");
    return check_level(total.levels, at);
}

bool entity_reader::fill(json_value from, const type_info& type, void* value, weight& total) {
    std::size_t references = 0;
    const auto spend = [&](json_value at, std::uint64_t bytes) {
        return add(total, {0, bytes}, at) && add(written_, {0, bytes}, at);
    };
    // References are followed later. Here each stands for another entity.
    const auto pretend = [&](json_value, std::string_view) {
        return std::optional{entity_batch::stand_in(references++)};
    };
    return spend(from, type.size + bytes_of_text(from)) &&
           read_value(from, {&type, value}, {fault_, pretend, spend, true});
}

bool entity_reader::try_value(json_value from, const type_info& type, weight& total) {
    temporary_value trial{type};
    return fill(from, type, trial.make_default().address, total);
}

bool entity_reader::refuse_type(json_value member, std::string_view what, nearest_name& nearest) {
    const std::string_view key = member.key();
    const auto belongs = [&](std::string_view section) {
        return fault_.fail(member,
                           in_quotes(key) + " is no " + std::string{what} + ": it belongs under " + in_quotes(section));
    };
    if (types_.components.contains(key)) return belongs("components");
    if (types_.resources.contains(key)) return belongs("resources");
    if (types_.relations.contains(key)) return belongs("relations");
    if (key == "takt.name" || key == "name") return fault_.fail(member, R"(a name is the entity's own key "name")");
    if (key == "takt.child_of" || key == "child_of")
        return fault_.fail(member, R"(a child is written among the "children" of its parent)");
    if (what != "key") return fault_.fail(member, nearest.complaint(what, "in the schema"));
    return fault_.fail(member, nearest.complaint(what, "in an entity") +
                                   (nearest.is_close() ? "" : ". A note's key starts with $"));
}

bool entity_reader::read_resources(std::vector<written_value>& into, json_value object, weight& total) {
    return fault_.each_member(object, "an object of resources by name", [&](json_value member) {
        const auto type = types_.resources.find(member.key());
        if (type == types_.resources.end())
            return refuse_type(member, "resource", nearest_name{member.key()}.offer_keys(types_.resources));
        into.push_back({&*type, member});
        return try_value(member, *type->second, total);
    });
}

bool entity_reader::read_component(written_entity& into, json_value member) {
    const auto type = types_.components.find(member.key());
    if (type == types_.components.end())
        return refuse_type(member, "component", nearest_name{member.key()}.offer_keys(types_.components));
    into.components.push_back({&*type, member});
    return member ? try_value(member, *type->second, into.total) : add(into.total, {0, bytes_per_value}, member);
}

bool entity_reader::try_targets(json_value targets, const type_info& data, weight& total) {
    const bool with_data = targets.is(json_kind::object);
    if (!with_data && !targets.is(json_kind::array))
        return fault_.expected(targets, "an array of targets, or an object of each link's data by its target");
    for (const json_value each : targets) {
        if (!with_data && !each.is(json_kind::string)) return fault_.expected(each, "the name of an entity");
        if (!(with_data ? try_value(each, data, total) : add(total, {0, data.size + bytes_of_text(each)}, each)))
            return false;
    }
    return add(total, {0, bytes_per_value}, targets);
}

bool entity_reader::read_link(written_entity& into, json_value member) {
    const auto relation = types_.relations.find(member.key());
    if (relation == types_.relations.end())
        return refuse_type(member, "relation", nearest_name{member.key()}.offer_keys(types_.relations));
    written_link& link = into.links.emplace_back(written_link{&*relation, member});
    if (has_many_targets(relation->second) && member)
        return try_targets(member, relation_of(*relation->second.node), into.total);
    const auto read_part = [&](json_value part) {
        if (part.key() == "order") return fill(part, type_of<std::int64_t>(), &link.order, into.total);
        if (part.key() == "target") return link.target = part, true;
        return fault_.fail(part, nearest_name{part.key()}.offer("target").offer("order").complaint("key", "in a link"));
    };
    if (member.is(json_kind::object) && !fault_.each_member(member, {}, read_part)) return false;
    return try_value(link.target, type_of<entity>(), into.total);
}

bool entity_reader::read_children(written_entity& parent, json_value list, std::size_t level, prefab_finder find) {
    if (!list.is(json_kind::array)) return fault_.expected(list, "an array of entities");
    if (weight least; !add(least, {list.size(), list.size() * bytes_per_entity}, list)) return false;
    parent.children.reserve(list.size());
    for (const json_value each : list) {
        written_entity& child = parent.children.emplace_back(written_entity{each});
        if (!read(child, level + 1, find) || !add(parent.total, one_level_down(child.total), each)) return false;
    }
    return true;
}

bool entity_reader::read_overrides(written_entity& into, json_value object, std::size_t level, prefab_finder find) {
    const auto read_one = [&](json_value member) {
        written_entity& change = into.overrides.emplace_back(written_entity{member});
        if (member && !read(change, level + 1, find, true)) return false;
        change.total.levels += static_cast<std::size_t>(std::ranges::count(member.key(), '/'));
        change.total.bytes += bytes_per_value + member.key().size();
        return add(into.total, one_level_down(change.total), member);
    };
    if (!fault_.each_member(object, "an object of overrides by the paths of children", read_one, dollar_keys::data))
        return false;
    std::ranges::sort(into.overrides, {}, [](const written_entity& change) { return change.at.key(); });
    return true;
}

bool entity_reader::read_member(written_entity& into, json_value member, std::size_t level, prefab_finder find) {
    const std::string_view key = member.key();
    if (key == "name") return fill(member, type_of<std::string>(), &into.name.emplace(), into.total);
    if (key == "children") return read_children(into, member, level, find);
    if (key == "overrides") return read_overrides(into, member, level, find);
    if (key == "components")
        return fault_.each_member(member, "an object of components by name",
                                  [&](json_value each) { return read_component(into, each); });
    if (key == "relations")
        return fault_.each_member(member, "an object of relations by name",
                                  [&](json_value each) { return read_link(into, each); });
    if (!member.is(json_kind::string)) return fault_.expected(member, "a string");
    if (key == "id") return into.id = member, add(into.total, {0, bytes_of_text(member)}, member);

    into.prefab = find(member, level + 1);
    if (into.prefab == nullptr) return false;
    --into.total.entities; // the prefab's root is this entity
    return add(into.total, one_level_down(into.prefab->total), member);
}

bool entity_reader::read(written_entity& into, std::size_t level, prefab_finder find, bool is_override) {
    if (!check_level(level, into.at)) return false;
    if (!is_override) into.total = {1, bytes_per_entity};
    const bool whole = fault_.each_member(into.at, "an entity, which is an object", [&](json_value member) {
        const std::string_view key = member.key();
        if (std::ranges::find(entity_keys, key) == entity_keys.end()) {
            nearest_name nearest{key};
            for (const std::string_view known : entity_keys) nearest.offer(known);
            return refuse_type(member, "key", nearest);
        }
        if (is_override && (key == "name" || key == "prefab"))
            return fault_.fail(member, "an override cannot change the " + std::string{key} +
                                           R"(: take the child away with null, and add another under "children")");
        return !member || read_member(into, member, level, find);
    });
    if (!whole || is_override || into.prefab != nullptr || into.overrides.empty()) return whole;
    return fault_.fail(into.overrides[0].at,
                       R"(overrides change the children of a prefab, but this entity has no "prefab")");
}

} // namespace takt::detail::scenes
