#include "document.hpp"

#include "text.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace rail {

takt::result<json_document> parse_json_or_yaml(std::string_view bytes, std::string_view file) {
    if (bytes.size() > file_limits.bytes)
        return takt::error{std::string(file), {}, takt::detail::too_large(file_limits.bytes)};
    const takt::result<std::string> text = takt::detail::decode_text(bytes, file);
    if (!text) return text.error();
    const std::size_t first = text->find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return takt::error{std::string(file), {}, "is empty"};
    const bool named_yaml = file.ends_with(".yaml") || file.ends_with(".yml");
    if (file.ends_with(".json") || (!named_yaml && (*text)[first] == '{'))
        return takt::detail::parse_json(*text, file, file_limits);
    return parse_yaml(*text, file);
}

double number_within(json_value value, double low, double high, std::string_view unit) {
    const double number = value.number();
    if (number < low || number > high)
        value.expected("a number from " + rounded(low) + " to " + rounded(high) + (unit.empty() ? "" : " ") +
                       std::string(unit));
    return std::clamp(number, low, high);
}

std::size_t choice_of(json_value value, std::initializer_list<std::string_view> choices) {
    const auto* found = std::ranges::find(choices, value.string());
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    std::string listed;
    for (const std::string_view choice : choices)
        listed += (listed.empty() ? "" : " or ") + takt::detail::in_quotes(choice);
    value.expected(listed);
    return 0;
}

json_value array_of(json_value value, std::size_t least, std::size_t most) {
    const json_value array = value.array();
    if (array.size() < least || array.size() > most) {
        const std::string bound = least == most ? "exactly " : array.size() < least ? "at least " : "at most ";
        value.fail("has " + std::to_string(array.size()) + (array.size() == 1 ? " item" : " items") + ", but needs " +
                   bound + std::to_string(array.size() < least ? least : most));
    }
    return array;
}

void check_schema(json_value root, std::string_view name) {
    if (const json_value schema = root["schema"]; schema && schema.string().find(name) == std::string_view::npos)
        schema.expected("railtoolkit's " + std::string(name) + " schema");
    const json_value version = root["schema_version"];
    if (const std::string given = version.text(); given != "2022.05" && given != "2024.07")
        version.expected("version 2022.05 or 2024.07");
}

} // namespace rail
