// Which types have a spelling of their own in a scene file.
// The reader and the writer of values both ask here.
#pragma once

#include <takt/base/detail/values/walk.hpp>

namespace takt::detail::scenes {

/// A pair or a tuple is an array.
[[nodiscard]] inline bool is_tuple(const type_info& record) noexcept {
    const std::string_view name = record.id.name != nullptr ? record.id.name : "";
    return name == "std::pair<>" || name == "std::tuple<>";
}

/// A map with such keys can be an object.
[[nodiscard]] inline bool can_be_a_key(const type_info& type) {
    return walk_type(type, []<class View>(const View&) {
        return View::form == value_form::text || View::form == value_form::scalar;
    });
}

/// An optional is null or its element. If that could be null too, it stands in an array of one.
[[nodiscard]] inline bool can_be_null(const type_info& type) {
    return walk_type(type, [](const auto& view) {
        return view.type.kind == type_kind::optional || view.type.kind == type_kind::entity;
    });
}
[[nodiscard]] inline bool is_entity(const type_info& type) {
    return walk_type(type, [](const auto& view) { return view.type.kind == type_kind::entity; });
}

/// A NaN other than the usual quiet one is spelled with its bits: "nan(0xffc00000)".
inline constexpr std::string_view nan_opener = "nan(0x";

/// Whether a float of `size` bytes with these bits is a NaN. It holds under -ffast-math.
[[nodiscard]] constexpr bool is_nan(std::uint64_t bits, std::size_t size) noexcept {
    return size == 4 ? (bits & 0x7FFF'FFFFU) > 0x7F80'0000U : bits << 1U > 0xFFE0'0000'0000'0000U;
}

} // namespace takt::detail::scenes
