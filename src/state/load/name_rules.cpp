#include "name_rules.hpp"

#include "ecs/storage/system_key.hpp"

#include <algorithm>

namespace takt::detail::saves {
namespace {

constexpr std::string_view delimiters = "<>,";

// Where `part` stands in `name` as the whole of it, a template or a template argument.
std::size_t find_whole(std::string_view name, std::string_view part, std::size_t from = 0) noexcept {
    const auto ends_a_name = [&](std::size_t at) {
        return at >= name.size() || delimiters.find(name[at]) != std::string_view::npos;
    };
    std::size_t at = name.find(part, from);
    while (at != std::string_view::npos && !((at == 0 || ends_a_name(at - 1)) && ends_a_name(at + part.size())))
        at = name.find(part, at + 1);
    return at;
}

} // namespace

bool name_rules::drops(std::string_view saved) const noexcept {
    return std::ranges::any_of(rules_.dropped,
                               [&](const auto& rule) { return version_ < rule.version && rule.name == saved; });
}

std::string name_rules::of_type(std::string_view saved) const {
    std::string name(saved);
    for (const schema_rules::renaming& rule : rules_.type_names) {
        if (version_ >= rule.version) continue;
        for (std::size_t at = find_whole(name, rule.from); at != std::string::npos;
             at = find_whole(name, rule.from, at + rule.to.size()))
            name.replace(at, rule.from.size(), rule.to);
    }
    return name;
}

std::string name_rules::of_system(std::string_view saved) const {
    for (const schema_rules::renaming& rule : rules_.system_names)
        if (version_ < rule.version && saved == rule.from) saved = rule.to;
    return std::string(saved);
}

std::string name_rules::with_todays_system(std::string_view saved) const {
    const std::optional<system_key> key = system_key::of_slot(saved);
    return key ? of_system(key->system).append(saved.substr(key->system.size())) : std::string(saved);
}

std::optional<std::string> name_rules::moved(std::string_view saved) const {
    bool ruled = false;
    for (const schema_rules::renaming& rule : rules_.type_names)
        if (version_ < rule.version && (rule.from == saved || rule.from == with_todays_system(saved))) {
            saved = rule.to;
            ruled = true;
        }
    return ruled ? std::optional(with_todays_system(saved)) : std::nullopt;
}

} // namespace takt::detail::saves
