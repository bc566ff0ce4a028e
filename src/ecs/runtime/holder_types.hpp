#pragma once

// The run-time forms of the templates in which Takt keeps values: inputs, inboxes of events, and links.
// Each has the name and the layout of its C++ form, so systems of both sorts share a slot or a column.

#include "made_type.hpp"

#include <takt/ecs/relation.hpp>

namespace takt::detail {

enum class holder : std::uint8_t {
    vector,  ///< `std::vector<T>`
    inbox,   ///< `inbox<T>`
    linked,  ///< `linked<T>`
    sources, ///< `link_sources<T>`
};

/// Adds a holder of `held` to a set that is yet to be finished. A struct has its name and traits already.
const type_info& add_holder(type_set& into, holder form, const type_info& held);

/// The world's holder of any type, C++ or not. It lasts as long as the world, and only the first call allocates.
/// After a redefinition of `held`, ask again.
result<const type_info*> holder_type(world& in, holder form, const type_info& held);

/// What a type of this world has become through redefinitions: itself, if none has changed it. Any thread may ask.
[[nodiscard]] const type_info& current_type(const store& world, const type_info& type) noexcept;

/// The two components of a relation. An error for a type that cannot be one.
result<relation_types> relation_types_of(world& in, const type_info& relation);

/// The relation of "takt.linked<owns>" or "takt.sources<owns>", or else the name itself.
[[nodiscard]] std::string_view relation_in(std::string_view name) noexcept;

/// The component that a name such as "takt.linked<likes>" means, also before the first link. Null unless the world
/// knows that relation. It changes no state.
[[nodiscard]] const type_info* find_link_type(const store& in, std::string_view name);

} // namespace takt::detail
