#pragma once

#include <takt/base/type_info.hpp>

#include <string>
#include <string_view>

// Reads single words of text as values.
// Setting a field by name and reading a scene use it.
namespace takt::detail {

/// Reads one word as a boolean, number, enumerator or entity, into `type.size` bytes at `to`.
[[nodiscard]] bool parse_scalar(const type_info& type, std::string_view word, void* to);

/// What such a word has to be, for a message: "a whole number from 0 to 255".
[[nodiscard]] std::string scalar_forms(const type_info& type);

} // namespace takt::detail
