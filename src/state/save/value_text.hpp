#pragma once

#include "state/codec/type_table.hpp"

#include <span>

// Saved values as JSON. It is written as a stream, since a tree would take many times the memory of a large world.
namespace takt::detail::saves {

/// The index, "v" and the generation: "12v1".
[[nodiscard]] std::string entity_text(entity e);

/// A byte that is no part of valid UTF-8 is written as the character with its number.
void append_json_string(std::string_view text, std::string& out);
void append_json_strings(std::span<const std::string_view> texts, std::string& out);

/// On one line. It stops soon after `out` has grown past `limit` bytes.
void append_json(const type_table& types, std::uint32_t type, std::string_view bytes, std::string& out,
                 std::size_t limit);

} // namespace takt::detail::saves
