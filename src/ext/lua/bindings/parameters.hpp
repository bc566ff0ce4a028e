#pragma once

// What a script's system is called with, and the functions of the table `takt` that ask the world.
// The interpreter opens them once, and pushes the parameters for each run.

#include "ecs/dynamic/term_kinds.hpp"
#include "ext/lua/interpreter.hpp"

namespace takt::detail::scripting {

// These register metatables.
void open_queries(lua_State* lua);
void open_columns(lua_State* lua);
void open_parameters(lua_State* lua);
/// Adds to the table on top.
void open_world_functions(lua_State* lua);

void push_parameter(lua_State* lua, const bound_parameter& parameter);

/// The type that the string at `index` names.
[[nodiscard]] const type_info& check_type(lua_State* lua, int index);

/// Notes the run that an object belongs to. Freezing lets no object outlive its run; this keeps one that did harmless.
struct run_stamp {
    explicit run_stamp(lua_State* lua) noexcept : number(interpreter::of(lua).run_number()) {}
    std::uint64_t number;
};

/// For a `T` with a `stamp`.
template <class T>
T& check_current(lua_State* lua, int index) {
    T& object = check_object<T>(lua, index);
    if (object.stamp.number != interpreter::of(lua).run_number()) throw_error(lua, "this belongs to an earlier run");
    return object;
}

struct query_object {
    static constexpr const char* lua_name = "query";
    run_stamp stamp;
    const dynamic_query* query;
};

/// Goes through the matches of a query, a slot at a time. Where the pages' runs end depends on the allocator, so
/// no script may notice that, not even by its steps.
struct match_cursor {
    const dynamic_query* query;
    query_cursor pages = {};
    dynamic_page page = {};
    std::size_t slot = 0;

    /// Moves `slot` on to a match, if it is not at one. False at the end.
    bool find_match() {
        for (;; ++slot) {
            if (slot >= page.size()) {
                if (!query->next(pages, page)) return false;
                slot = 0;
            }
            if (((page.mask() >> (slot % 64)) & 1) != 0) return true;
        }
    }
};

/// `query:columns()`.
int start_column_loop(lua_State* lua);

} // namespace takt::detail::scripting
