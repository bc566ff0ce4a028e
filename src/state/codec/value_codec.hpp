#pragma once

#include <takt/base/type_info.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// One described value as portable bytes, without names: see "Types and values" in docs/formats.md.
namespace takt::detail {

/// How many structures and sequences may lie inside each other in one value.
inline constexpr unsigned deepest_value = 200;

/// Empty if values of `type` can be encoded and decoded. Otherwise a sentence that names the part that cannot.
[[nodiscard]] std::string codec_obstacle(const type_info& type);

/// Appends at least one byte. Values that `equal_values` calls equal give the same bytes.
/// False if the value is nested too deeply, holds a sequence of 2^32 elements or more, or `holds_no_alternative`.
bool encode_value(const type_info& type, const void* value, std::string& out);

/// Overwrites the described fields of `value` from the front of `bytes`, which may hold anything, and removes what it
/// read. Its memory is in proportion to the bytes. After false, `value` is valid but unspecified.
[[nodiscard]] bool decode_value(const type_info& type, void* value, std::string_view& bytes);

/// Covers the names, order and kinds of all fields: two programs that agree on it agree on the encoding.
[[nodiscard]] std::uint64_t layout_hash(const type_info& type);

} // namespace takt::detail
