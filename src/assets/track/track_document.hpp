#pragma once

#include <takt/assets/detail/json.hpp>
#include <takt/base/type_info.hpp>

#include <string>
#include <string_view>

// A track file of either format is read into, and written from, a document in the shape of the JSON format.
namespace takt::detail {

inline constexpr json_limits track_limits{
    .bytes = std::size_t{64} << 20U, .depth = 64, .values = 4'000'000, .relaxed = true};
inline constexpr const char* track_format_name = "takt-track";
inline constexpr int track_format_version = 1;

/// The key of a property's field in an entry, where "at" is the position.
inline std::string_view entry_key(std::string_view field) { return field == "at" ? "field-at" : field; }

inline std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(space) + 1 - first);
}

/// `text` is valid UTF-8.
result<json_document> parse_track_xml(std::string_view text, std::string_view file);
result<std::string> print_track_xml(json_value root);

/// Appends `value`. The outer `levels` are written with one child to a line.
void print_json(json_value value, std::string& out, std::size_t levels = 0);

} // namespace takt::detail
