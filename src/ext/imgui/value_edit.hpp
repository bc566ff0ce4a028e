#pragma once

// What the user did to a value. The value editor makes these while it draws, and the panels apply them once the app is
// idle.

#include <takt/base/detail/values/walk.hpp>

#include <functional>
#include <vector>

namespace takt::detail::inspector {

/// A change to one part of a value. It names the part and does not point to it, as it is made later.
struct value_edit {
    std::vector<std::size_t>
        path; ///< Numbers of fields, elements and alternatives. In a map, it leads to the mapped value.
    std::function<void(mutable_value part)> change;

    /// No effect if the part has gone.
    void apply(const type_info& type, void* value) const;
};

/// An edit that a converted type refuses has no effect.
inline void ignore_refusal(const std::string& /*cause*/) noexcept {}

/// Adds an element under the key that `text` spells, or removes the first with it. Text that is no key does nothing.
void change_key(mutable_list list, const std::string& text, bool add);

} // namespace takt::detail::inspector
