#include "labels.hpp"

#include <takt/base/detail/text.hpp>

#include <cstdio>

namespace takt::detail::inspector {

std::string grouped(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string with_decimals(double number, int decimals) {
    char digits[32];
    static_cast<void>(std::snprintf(digits, sizeof digits, "%.*f", decimals, number));
    return digits;
}

std::string byte_size(std::size_t bytes) {
    if (bytes < 1024) return std::to_string(bytes) + " B";
    auto amount = static_cast<double>(bytes) / 1024;
    const char* prefix = "KMGT";
    for (; amount >= 1024 && prefix[1] != '\0'; ++prefix) amount /= 1024;
    return with_decimals(amount, 1) + ' ' + *prefix + "iB";
}

std::string shortened(std::string_view words, std::size_t most) {
    std::string start(words.substr(0, valid_utf8_length(words.substr(0, most))));
    std::ranges::replace_if(start, [](unsigned char letter) { return letter < ' '; }, ' ');
    return start.size() < words.size() ? start + "..." : start;
}

std::string entity_label(const takt::world& world, entity e) {
    const std::string number = '#' + std::to_string(e.index());
    const name* called = world.get<name>(e);
    return called != nullptr ? number + ' ' + shortened(called->text) : number;
}

std::string joined(const std::vector<std::string>& items, const char* between) {
    std::string list;
    for (const std::string& item : items) list.append(list.empty() ? "" : between).append(item);
    return list;
}

std::string slot_label(const resource_slot& value) {
    if (value.kind == slot_kind::named) return std::string(value.name);
    return (value.kind == slot_kind::input ? value.type.sequence->element() : value.type).display_name();
}

std::vector<const column*> columns_by_name(const takt::world& world, function_ref<bool(const column&)> keep) {
    std::vector<std::pair<std::string, const column*>> named;
    for (const auto* values : world_view(world).columns())
        if (values->kind == column_kind::component && keep(*values))
            named.emplace_back(values->type.display_name(), values);
    std::ranges::sort(named, {}, [](const auto& each) { return std::tie(each.first, each.second->number); });
    std::vector<const column*> sorted(named.size());
    std::ranges::transform(named, sorted.begin(), [](const auto& each) { return each.second; });
    return sorted;
}

std::vector<const column*> components_of(const takt::world& world, entity e) {
    return columns_by_name(world, [&](const column& values) { return world.alive(e) && holds(values, e.index()); });
}

std::string component_list(const takt::world& world, entity e) {
    std::string list;
    for (const column* values : components_of(world, e))
        if (values->hooks.index == nullptr && !values->hooks.kept_by_world)
            list += (list.empty() ? "" : ", ") + values->type.display_name();
    return list;
}

} // namespace takt::detail::inspector
