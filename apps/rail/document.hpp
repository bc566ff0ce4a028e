#pragma once

#include <takt/assets/detail/json.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

// What the readers of lines and trains share. YAML is read into the same kind of document as JSON.
namespace rail {

using takt::detail::json_document;
using takt::detail::json_kind;
using takt::detail::json_value;

inline constexpr takt::detail::json_limits file_limits{.bytes = 64U << 20U, .depth = 64, .values = 4'000'000};
/// Lower, since yaml-cpp needs some hundred bytes for each token. Aliases count as what they stand for.
inline constexpr takt::detail::json_limits yaml_limits{.bytes = 8U << 20U, .depth = 64, .values = 500'000};

/// `text` is valid UTF-8.
takt::result<json_document> parse_yaml(const std::string& text, std::string_view file);

/// JSON if it starts with a brace and `file` is not named as YAML; otherwise YAML.
takt::result<json_document> parse_json_or_yaml(std::string_view bytes, std::string_view file);

// Like the members of `json_value`, these record a fault and carry on.

double number_within(json_value value, double low, double high, std::string_view unit);
/// The index of the string among `choices`.
std::size_t choice_of(json_value value, std::initializer_list<std::string_view> choices);
/// An array of `least` to `most` elements.
json_value array_of(json_value value, std::size_t least, std::size_t most = file_limits.values);
/// Checks a railtoolkit file's `schema` and `schema_version`.
void check_schema(json_value root, std::string_view name);

} // namespace rail
