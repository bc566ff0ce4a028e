#pragma once

#include <takt/base/type_info.hpp>

#include <string>
#include <string_view>

namespace takt::detail {

/// Sets a value from what `to_text` writes. Returns why it could not, and has then changed nothing.
[[nodiscard]] std::string set_from_text(const type_info& type, void* value, std::string_view text);

/// Null if the type has no such field.
[[nodiscard]] const field_info* field_named(const type_info& type, std::string_view wanted) noexcept;
/// The sentence for that case, which lists the fields that it has.
[[nodiscard]] std::string no_such_field(const type_info& type, std::string_view wanted);

} // namespace takt::detail
