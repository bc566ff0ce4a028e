#include "document.hpp"

#include "text.hpp"

#include <common/quoting.hpp>

#include <algorithm>
#include <filesystem>

namespace rail {
namespace {

/// Without a byte-order mark. Both formats allow UTF-16, which a mark or the zero byte of a first ASCII letter shows.
takt::result<std::string> as_utf8(std::string_view bytes, std::string_view file) {
    const bool marked = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (!marked && (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0'))) {
        while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
        return std::string(bytes);
    }
    const takt::error invalid{std::string(file), {}, "invalid UTF-16: it holds half of a character"};
    if (bytes.size() % 2 != 0) return invalid;
    const std::size_t high = bytes[0] == (marked ? '\xFE' : '\0') ? 0 : 1;
    std::u16string units;
    for (std::size_t i = marked ? 2 : 0; i != bytes.size(); i += 2)
        units += static_cast<char16_t>((static_cast<unsigned char>(bytes[i + high]) << 8U) |
                                       static_cast<unsigned char>(bytes[i + 1 - high]));
    try {
        const std::u8string text = std::filesystem::path(units).u8string(); // the standard library's one converter
        return std::string(text.begin(), text.end());
    } catch (const std::system_error&) {
        return invalid;
    }
}

} // namespace

takt::result<std::unique_ptr<tree>> parse_json_or_yaml(std::string_view bytes, std::string_view file) {
    if (bytes.size() > file_limits.bytes()) return takt::error{std::string(file), {}, file_limits.too_large()};
    const takt::result<std::string> text = as_utf8(bytes, file);
    if (!text) return text.error();
    const std::size_t first = text->find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return takt::error{std::string(file), {}, "is empty"};
    const bool named_yaml = file.ends_with(".yaml") || file.ends_with(".yml");
    const bool is_json = file.ends_with(".json") || (!named_yaml && (*text)[first] == '{');

    auto read = std::make_unique<tree>(file, is_json ? file_limits : yaml_limits);
    if (const auto zero = std::ranges::find(*text, '\0'); zero != text->end()) {
        read->line += static_cast<std::uint32_t>(std::count(text->begin(), zero, '\n'));
        read->fail_here("holds a null character, so it is not text in UTF-8 or UTF-16");
    } else {
        (is_json ? parse_json : parse_yaml)(*text, *read);
    }
    if (read->fault()) return *read->fault();
    return read;
}

double number_within(const field& value, double low, double high, std::string_view unit) {
    const double number = value.number();
    if (number < low || number > high)
        value.expected("a number from " + rounded(low) + " to " + rounded(high) + (unit.empty() ? "" : " ") +
                       std::string(unit));
    return std::clamp(number, low, high);
}

std::size_t choice_of(const field& value, std::initializer_list<std::string_view> choices) {
    const auto* found = std::ranges::find(choices, value.string());
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    std::string listed;
    for (const std::string_view choice : choices)
        listed += (listed.empty() ? "" : " or ") + programs::in_quotes(choice);
    value.expected(listed);
    return 0;
}

field array_of(const field& value, std::size_t least, std::size_t most) {
    const field array = value.array();
    if (array.size() < least || array.size() > most) {
        const std::string bound = least == most ? "exactly " : array.size() < least ? "at least " : "at most ";
        value.fail("has " + std::to_string(array.size()) + (array.size() == 1 ? " item" : " items") + ", but needs " +
                   bound + std::to_string(array.size() < least ? least : most));
    }
    return array;
}

void check_schema(const field& root, std::string_view name) {
    if (const field schema = root["schema"]; schema && schema.string().find(name) == std::string_view::npos)
        schema.expected("railtoolkit's " + std::string(name) + " schema");
    const field version = root["schema_version"];
    if (const std::string given = version.text(); given != "2022.05" && given != "2024.07")
        version.expected("version 2022.05 or 2024.07");
}

} // namespace rail
