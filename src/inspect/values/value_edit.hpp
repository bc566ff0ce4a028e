#pragma once

// The edits that change a value's shape, and an edit that waits until the app is idle.
// Each function returns why it could not, and has then changed nothing.

#include <takt/base/detail/values/walk.hpp>

#include <functional>
#include <vector>

namespace takt::detail::inspector {

/// Adds a default element: at the end of a list, to an empty optional, or under the key that a text spells.
std::string add_element(mutable_value value, std::optional<std::string_view> key);
/// `index` counts in the order in which the elements are shown.
std::string erase_element(mutable_value value, std::size_t index);
/// Removes the first element of a set or map with the key that a text spells.
std::string erase_key(mutable_value value, std::string_view key);
std::string select_alternative(mutable_value value, std::string_view name);

/// A change to one part of a value. It names the part and does not point to it, as it is made later.
struct value_edit {
    /// Numbers of fields, elements and alternatives, which tell equal keys apart. In a map, it leads to the mapped
    /// value.
    std::vector<std::size_t> path;
    std::function<std::string(mutable_value part)> change;

    std::string operator()(mutable_value whole) const;
};

} // namespace takt::detail::inspector
