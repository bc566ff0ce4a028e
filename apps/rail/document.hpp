#pragma once

#include "field.hpp"

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

// What the readers of lines and trains share. YAML is read into the same kind of tree as JSON.
namespace rail {

/// JSON if it starts with a brace and `file` is not named as YAML; otherwise YAML. The text is UTF-8 or UTF-16.
takt::result<std::unique_ptr<tree>> parse_json_or_yaml(std::string_view bytes, std::string_view file);

// Like the members of `field`, these record a fault and carry on.

double number_within(const field& value, double low, double high, std::string_view unit);
/// The index of the string among `choices`.
std::size_t choice_of(const field& value, std::initializer_list<std::string_view> choices);
/// An array of `least` to `most` elements.
field array_of(const field& value, std::size_t least, std::size_t most = file_limits.values);
/// Checks a railtoolkit file's `schema` and `schema_version`.
void check_schema(const field& root, std::string_view name);

} // namespace rail
