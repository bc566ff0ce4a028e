#pragma once

// A script's declarations, with their names looked up in one world.
// A program keeps one for its app, and a rehearsal makes one for its stand-in.

#include "declarations.hpp"

#include <map>

namespace takt::detail::scripting {

/// The types that a script may name, by stable name.
using type_table = std::map<std::string, const type_info*, std::less<>>;

struct bound_parameter {
    parameter_kind kind;
    std::size_t position; ///< In the queries or the uses of the system's access.
};

struct bound_system {
    system_access access;
    std::vector<bound_parameter> parameters;
};

struct binding {
    const store* world = nullptr;
    type_table types; ///< As they were. Another script or the app may redefine them: see `current_type`.
    std::vector<bound_system> systems; ///< In the order declared.
};

/// The world has the script's types already.
result<binding> bind_to_world(const world& in, const declarations& declared);

/// Adds a system to the app, or replaces the one of its name, and applies its options.
void put_system(app_ref app, const system_declaration& system, const system_access& access, system_body body);

/// Such as "line 12, system 'move'".
[[nodiscard]] std::string place_in_system(std::string line_place, const system_declaration& system);

/// A `violation_handler` that throws the rule as a `std::runtime_error`.
[[noreturn]] void throw_violation(const violation& broken);

} // namespace takt::detail::scripting
