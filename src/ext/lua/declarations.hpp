#pragma once

// What a script's top level declares: its types and systems, as plain data that names no world.
// Each interpreter collects them, and a program binds them to an app.

#include "sandbox/stack.hpp"

#include <takt/app/dynamic_system.hpp>
#include <takt/ecs/runtime_type.hpp>

namespace takt::detail::scripting {

enum class parameter_kind : std::uint8_t {
    query,
    resource,
    system_local,
    event_reader,
    event_writer,
    removed,
    input,
    commands
};

struct parameter_declaration {
    parameter_kind kind;
    std::string text; ///< A query, or the name of a type.
    int line;
};

struct system_declaration {
    std::string name;
    phase when = phase::tick;
    int line = 0;
    std::vector<parameter_declaration> parameters = {};
    std::vector<std::string> after = {}, before = {};
    std::uint64_t period = 1, offset = 0;
};

struct declarations {
    std::vector<type_definition> types;
    std::vector<int> type_lines;
    /// The function of each is in the sandbox's kept table, at its position from 1.
    std::vector<system_declaration> systems;
};

/// Adds the functions that declare to the table on top. They fill in `interpreter::declared`.
void open_declarations(lua_State* lua);

} // namespace takt::detail::scripting
