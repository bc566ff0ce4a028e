#pragma once

// Reaches a part of a value by a path, and sets it from text. Access by name is made of these.

#include <takt/base/detail/values/walk.hpp>

#include <string>
#include <string_view>

namespace takt::detail {

/// Sets a value from what `to_text` writes. Returns why it could not, and has then changed nothing.
[[nodiscard]] std::string set_from_text(mutable_value value, std::string_view text);
/// The same, but it takes the bytes of each element that it adds from `room`, and refuses text that needs more.
[[nodiscard]] std::string set_from_text(mutable_value value, std::string_view text, std::uint64_t& room);

/// Whether `path` starts with this whole name of a component or resource.
[[nodiscard]] inline bool starts_path(std::string_view path, std::string_view name) noexcept {
    const std::size_t end = name.size();
    return path.starts_with(name) && (end == path.size() || path[end] == '.' || path[end] == '[');
}

/// Lends `use` the part that `steps` such as `.path[3].cost` or `.bag["wood"]` lead to. Returns why there is none, or
/// else what `use` did. With `in_place`, a part of a converted type is refused, as it is only a copy.
[[nodiscard]] std::string with_part(const_value value, std::string_view steps, bool in_place,
                                    function_ref<std::string(const_value)> use);
[[nodiscard]] std::string with_part(mutable_value value, std::string_view steps,
                                    function_ref<std::string(mutable_value)> use);

/// Sets a default key from the start of `text`, and removes that and the `]` after it. Returns why it could not.
[[nodiscard]] std::string take_key(mutable_value key, std::string_view& text);

/// The alternative with the longest name that `text` starts with, before its end or one of `followers`.
[[nodiscard]] std::optional<std::size_t> alternative_at(const_choice choice, std::string_view text,
                                                        std::string_view followers);

/// The sentence for a field that a type lacks, which lists those that it has.
[[nodiscard]] std::string no_such_field(const type_info& type, std::string_view wanted);

} // namespace takt::detail
