#pragma once

// Turns `type_definition`s into types, and back. It changes no world: `define_type` and `redefine_types` do that.

#include "made_type.hpp"

#include <map>

namespace takt::detail {

inline constexpr std::size_t largest_defined_size = std::size_t{16} << 20;

struct defined_types {
    std::shared_ptr<type_set> owner;
    std::map<std::string, const type_info*, std::less<>> by_name;
};

/// Names that are not among the definitions are looked up in `known`. An error's place is the type or the field.
result<defined_types> make_types(std::span<const type_definition> definitions, const world& known);

/// The type was made from a definition.
[[nodiscard]] type_definition definition_of(const made_type& type);

} // namespace takt::detail
