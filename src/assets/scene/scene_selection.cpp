#include "scene_selection.hpp"

#include "scene_format.hpp"

#include "ecs/world_view.hpp"
#include <takt/base/detail/text.hpp>
#include <takt/base/detail/values/print.hpp>

#include <algorithm>
#include <set>

namespace takt::detail::scenes {
namespace {

const type_info& listed_type(const named_type& entry) noexcept { return *entry.second; }
const type_info& listed_type(const named_relation& entry) noexcept { return relation_of(*entry.second.node); }

} // namespace

result<> scene_selection::choose(const std::vector<entity>* roots) {
    whole_world_ = roots == nullptr;
    if (whole_world_)
        world_.query<without<linked<child_of>>>().each([&](entity e) { roots_.push_back(e); });
    else
        roots_ = *roots;
    for (const entity root : roots_)
        if (result<> added = add(root, 1); !added) return added;
    find_unique_names();
    return {};
}

result<> scene_selection::add(entity e, std::size_t level) {
    const auto refuse = [&](std::string cause) { return error{{}, label_of(e), std::move(cause)}; };
    if (!world_.alive(e)) return refuse("is not alive");
    if (level > most_levels)
        return refuse("is nested deeper than the limit of " + std::to_string(most_levels) + " levels");
    if (chosen_.size() == most_entities)
        return refuse("is past the limit of " + std::to_string(most_entities) + " entities");
    if (!chosen_.emplace(e, chosen_entity{chosen_.size()}).second)
        return refuse("is listed twice, or together with an ancestor");
    for (const entity child : world_.sources<child_of>(e))
        if (result<> added = add(child, level + 1); !added) return added;
    return {};
}

void scene_selection::find_unique_names() {
    std::map<std::string_view, chosen_entity*> first_named;
    for (auto& [e, chosen] : chosen_) {
        const name* called = world_.get<name>(e);
        if (called == nullptr) continue;
        const std::string_view text = called->text;
        chosen.by_name = text.find_first_of("#.") != 0 && valid_utf8_length(text) == text.size();
        if (const auto [first, fresh] = first_named.emplace(text, &chosen); !fresh)
            first->second->by_name = chosen.by_name = false;
    }
}

result<> scene_selection::choose_types(scene_types& types, std::span<const type_info* const> left_out) const {
    const auto is_left_out = [&](const type_info& type) {
        return std::ranges::any_of(left_out, [&](const type_info* each) { return same_type(*each, type); });
    };
    const auto is_unwanted = [&](const auto& entry) { return is_left_out(listed_type(entry)); };
    std::erase_if(types.components, is_unwanted);
    std::erase_if(types.resources, is_unwanted);
    std::erase_if(types.relations, is_unwanted);

    std::set<std::string> unlisted;
    const auto check = [&](const type_info& type, const auto& listed) {
        const auto found = listed.find(type.stable_name());
        if (found != listed.end() && same_type(listed_type(*found), type)) return;
        if (!is_left_out(type) && !same_type(type, type_of<child_of>())) unlisted.insert(type.display_name());
    };
    const world_view view{world_};
    for (const column* values : view.columns()) {
        const auto has_one = [&](const auto& each) { return holds(*values, each.first.index()); };
        if (values->kind != column_kind::component || !values->state || std::ranges::none_of(chosen_, has_one))
            continue;
        if (values->type.id.role == ordinary_role) check(values->type, types.components);
        if (values->type.id.role == link_role) check(relation_of(values->type), types.relations);
    }
    for (const resource_slot* slot : view.resources()) {
        if (!whole_world_ || slot->kind != slot_kind::resource || !slot->state || slot->value == nullptr) continue;
        // The mode that an app has entered is its own note, which follows the user's resource.
        if (!slot->name.starts_with("takt.entered<")) check(slot->type, types.resources);
    }
    if (unlisted.empty()) return {};

    std::string names;
    for (const std::string& each : unlisted) names += (names.empty() ? "'" : ", '") + each + "'";
    return error{{},
                 {},
                 "the schema does not list " + names +
                     ". Add each to its components, resources or relations, or to leave_out"};
}

std::optional<std::size_t> scene_selection::position_of(entity e) const {
    const auto found = chosen_.find(e);
    return found != chosen_.end() ? std::optional{found->second.position} : std::nullopt;
}

result<std::optional<std::string>> scene_selection::refer(entity to) {
    if (!world_.alive(to)) return std::optional<std::string>{};
    const auto found = chosen_.find(to);
    if (found == chosen_.end())
        return error{{}, {}, "refers to " + label_of(to) + ", which is not among those written"};
    if (found->second.by_name) return std::optional{world_.get<name>(to)->text};
    found->second.has_id = uses_ids_ = true;
    return std::optional{"#" + std::to_string(found->second.position)};
}

std::optional<std::string> scene_selection::id_of(entity e) const {
    const chosen_entity& chosen = chosen_.at(e);
    return chosen.has_id ? std::optional{std::to_string(chosen.position)} : std::nullopt;
}

std::string scene_selection::label_of(entity e) const {
    const name* called = world_.get<name>(e);
    return "entity " + (called != nullptr ? in_quotes(called->text) : entity_text(e.bits()));
}

} // namespace takt::detail::scenes
