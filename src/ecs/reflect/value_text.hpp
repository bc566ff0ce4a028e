#pragma once

// Reaches a part of a value by a path, and sets it from text. Access by name is made of these.

#include <takt/base/detail/values/walk.hpp>

#include <string>
#include <string_view>

namespace takt::detail {

/// Sets a value from what `to_text` writes. Returns why it could not, and has then changed nothing.
[[nodiscard]] std::string set_from_text(mutable_value value, std::string_view text);

/// Lends `use` the part that `steps` such as ".path[3].cost" lead to. Returns why there is none, or else what `use`
/// did.
[[nodiscard]] std::string with_part(const_value value, std::string_view steps,
                                    function_ref<std::string(const_value)> use);
[[nodiscard]] std::string with_part(mutable_value value, std::string_view steps,
                                    function_ref<std::string(mutable_value)> use);

/// The sentence for a field that a type lacks, which lists those that it has.
[[nodiscard]] std::string no_such_field(const type_info& type, std::string_view wanted);

} // namespace takt::detail
