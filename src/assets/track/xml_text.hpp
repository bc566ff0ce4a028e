#pragma once

#include <takt/base/result.hpp>

#include <string>
#include <string_view>

// XML cannot hold most control characters, even as references. They are spelled `_x0007_`, as in Office Open XML.
namespace takt::detail {

/// The names that a track file reserves. None is a C++ identifier, so none can be a field's.
inline constexpr const char* xml_item = "list-item";
inline constexpr const char* xml_null = "null-item";
inline constexpr std::string_view xml_text_key = "#text"; ///< The text of an element that also has fields.

/// Spells out what XML cannot hold. `&` and `<` are left to the XML writer.
std::string protect_controls(std::string_view text);
std::string restore_controls(std::string_view text);

/// Resolves references. pugixml can too, but it passes over unknown entities and ends the text at `&#0;`.
result<std::string> resolve_references(std::string_view text);

bool is_xml_name(std::string_view name);

} // namespace takt::detail
