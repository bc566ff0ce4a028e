#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/detail/byte_range.hpp>
#include <takt/base/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace takt {

/// One place where two states differ.
struct difference {
    entity who; ///< Null for what belongs to no entity.
    /// The stable name of a component or resource; "<system>/local" and the like for a system's own state; or
    /// "takt.ids" for the id allocator, which says whether an entity lives.
    std::string component;
    std::string field; ///< Such as "x" or "path[3].cost". Empty for the whole value.
    std::string left;  ///< The value as JSON, cut short if long, or "absent".
    std::string right;

    /// Such as "entity 12v1: position.x: 1.5 != 2".
    [[nodiscard]] std::string message() const;
};

/// The first `limit` differences in all that `takt::hash` covers: the id allocator, then components by name and entity,
/// then the rest. It is empty exactly when the states are equal. A value of a type that is neither described nor
/// transient is a broken precondition.
[[nodiscard]] std::vector<difference> diff(const world& left, const world& right, std::size_t limit = 100);
[[nodiscard]] std::vector<difference> diff(const snapshot& left, const snapshot& right, std::size_t limit = 100);
[[nodiscard]] inline std::vector<difference> diff(const app_ref& left, const app_ref& right, std::size_t limit = 100) {
    return diff(left.world(), right.world(), limit);
}

/// The same for the bytes of two saves, such as those of two peers. It needs none of the saved types.
result<std::vector<difference>> diff_saves(std::string_view left, std::string_view right, std::size_t limit = 100);
template <detail::byte_range Left, detail::byte_range Right>
result<std::vector<difference>> diff_saves(const Left& left, const Right& right, std::size_t limit = 100) {
    return diff_saves(detail::as_chars(left), detail::as_chars(right), limit);
}

} // namespace takt
