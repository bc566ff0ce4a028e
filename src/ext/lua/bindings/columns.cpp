// `query:columns()`: the matches a batch at a time, with each field as a plain Lua array.
// A field is copied in once the script asks for it, and what the script changed is copied back after each turn.

#include "array_cells.hpp"
#include "ecs/reflect/value_text.hpp"
#include "parameters.hpp"
#include "values.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

namespace takt::detail::scripting {
namespace {

constexpr std::size_t batch_size = 256;
constexpr const char* direct_cells_key = "takt.direct_cells";

/// Its user values are a list of its `batch_part`s, and a list of its `open_field`s.
struct column_loop {
    static constexpr const char* lua_name = "column loop";
    run_stamp stamp;
    match_cursor matches;
    bool direct; ///< `cells_of` may be used.
    std::size_t count = 0;
};

/// One term's values in the batch, or with no term the batch itself. Its user values are the loop and its arrays by
/// name.
struct batch_part {
    static constexpr const char* lua_name = "columns";
    run_stamp stamp;
    const query_term* term;
    std::byte* rows[batch_size];
    entity entities[batch_size];
};

/// Its user value is the array.
struct open_field {
    static constexpr const char* lua_name = "column";
    const batch_part* part;
    const type_info* type;
    const char* name;
    std::size_t offset;
    std::size_t filled = 0;
    std::uint64_t given[batch_size] = {}; ///< The bytes that were copied in, to tell what the script changed.

    [[nodiscard]] void* at(std::size_t row) const noexcept { return part->rows[row] + offset; }
    [[nodiscard]] bool writable() const noexcept { return part->term != nullptr && is_write(part->term->kind); }
};

/// Calls `use(T{})` for a plain number's type, and says whether it is one.
template <class Use>
bool with_number_type(const type_info& type, Use use) {
    const auto as = [&]<class T>(T sample, type_kind kind) {
        const bool is_it = type.kind == kind && type.size == sizeof(T) && type.enumerators.empty();
        if (is_it) use(sample);
        return is_it;
    };
    return as(float{}, type_kind::floating) || as(double{}, type_kind::floating) ||
           as(std::int32_t{}, type_kind::signed_integer) || as(std::uint32_t{}, type_kind::unsigned_integer) ||
           as(std::uint8_t{}, type_kind::unsigned_integer) || as(std::int64_t{}, type_kind::signed_integer);
}

template <class T>
void fill_cells(open_field& field, array_cell* cells, std::size_t count) noexcept {
    std::byte* const* const rows = field.part->rows;
    const std::size_t offset = field.offset;
    for (std::size_t i = 0; i != count; ++i) {
        T value;
        std::memcpy(&value, rows[i] + offset, sizeof value);
        std::memcpy(&field.given[i], &value, sizeof value);
        if constexpr (std::is_floating_point_v<T>)
            cells[i].number = value, cells[i].tag = array_cell::float_tag;
        else
            cells[i].integer = value, cells[i].tag = array_cell::integer_tag;
    }
}

/// Stops at the first that is not plainly a `T`, or is a change that is not allowed. Returns its row.
template <class T>
std::size_t store_cells(const open_field& field, const array_cell* cells, std::size_t row) noexcept {
    std::byte* const* const rows = field.part->rows;
    const std::size_t offset = field.offset, count = field.filled;
    const bool writable = field.writable();
    for (; row != count; ++row) {
        T value;
        if constexpr (std::is_floating_point_v<T>) {
            if (cells[row].tag != array_cell::float_tag) break;
            value = static_cast<T>(cells[row].number);
        } else {
            if (cells[row].tag != array_cell::integer_tag || !std::in_range<T>(cells[row].integer)) break;
            value = static_cast<T>(cells[row].integer);
        }
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero's sign counts, and a NaN is itself
        if (std::memcmp(&field.given[row], &value, sizeof value) == 0) continue;
        if (!writable) break;
        std::memcpy(rows[row] + offset, &value, sizeof value);
    }
    return row;
}

// These two have the field's array on top.

void copy_in(lua_State* lua, const column_loop& loop, open_field& field) {
    sandbox::of(lua).charge(lua, loop.count / 16);
    for (std::size_t i = loop.count; i < field.filled; ++i) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
    field.filled = loop.count;
    array_cell* const cells = loop.direct ? cells_of(lua, -1, loop.count) : nullptr;
    if (cells != nullptr && with_number_type(*field.type, [&]<class T>(T) { fill_cells<T>(field, cells, loop.count); }))
        return;
    for (std::size_t i = 0; i != loop.count; ++i) {
        std::memcpy(&field.given[i], field.at(i), field.type->size);
        push_scalar(lua, {field.type, &field.given[i]});
        lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
}

void copy_back(lua_State* lua, const column_loop& loop, const open_field& field) {
    const array_cell* const cells = loop.direct ? cells_of(lua, -1, field.filled) : nullptr;
    for (std::size_t row = 0; row != field.filled; ++row) {
        if (cells != nullptr)
            with_number_type(*field.type, [&]<class T>(T) { row = store_cells<T>(field, cells, row); });
        if (row == field.filled) return;
        std::uint64_t value = 0;
        lua_rawgeti(lua, -1, static_cast<lua_Integer>(row) + 1);
        write_scalar(lua, -1, {field.type, &value}, field.name);
        lua_pop(lua, 1);
        if (equal_values(*field.type, &value, &field.given[row])) continue;
        if (!field.writable())
            throw_error(lua, "cannot write to '" + std::string(field.name) + "': the system only reads it");
        std::memcpy(field.at(row), &value, field.type->size);
    }
}

/// Calls `use(object)` for each in one of the loop's lists, with that object on top.
template <class T, class Use>
void for_each_in_list(lua_State* lua, int loop, int list, Use use) {
    const int below = lua_gettop(lua);
    lua_getiuservalue(lua, loop, list);
    for (lua_Integer i = 1; lua_rawgeti(lua, below + 1, i) != LUA_TNIL; ++i, lua_settop(lua, below + 1))
        use(*static_cast<T*>(lua_touserdata(lua, -1)));
    lua_settop(lua, below);
}

/// The loop is the first argument.
void end_turn(lua_State* lua, column_loop& loop) {
    if (std::exchange(loop.count, 0) == 0) return;
    for_each_in_list<open_field>(lua, 1, 2, [&](const open_field& field) {
        lua_getiuservalue(lua, -1, 1);
        copy_back(lua, loop, field);
    });
}

void gather_rows(column_loop& loop, std::span<batch_part* const> parts) {
    match_cursor& at = loop.matches;
    const query_term* const terms = at.query->terms().data();
    while (loop.count != batch_size && at.find_match()) {
        const std::size_t in_a_row = at.page.full()
                                         ? at.page.size() - at.slot
                                         : static_cast<std::size_t>(std::countr_one(at.page.mask() >> at.slot));
        const std::size_t count = std::min(in_a_row, batch_size - loop.count);
        for (std::size_t i = 0; i != count; ++i) parts[0]->entities[loop.count + i] = at.page.entity_at(at.slot + i);
        for (batch_part* part : parts.subspan(1)) {
            const page_column column = at.page.columns()[static_cast<std::size_t>(part->term - terms)];
            std::byte* const first = static_cast<std::byte*>(column.data) + at.slot * column.stride;
            for (std::size_t i = 0; i != count; ++i) part->rows[loop.count + i] = first + i * column.stride;
        }
        at.slot += count;
        loop.count += count;
    }
}

int next_batch(lua_State* lua) {
    column_loop& loop = check_current<column_loop>(lua, 1);
    lua_settop(lua, 1);
    end_turn(lua, loop);
    luaL_checkstack(lua, max_terms + LUA_MINSTACK, nullptr);
    batch_part* parts[max_terms + 1];
    std::size_t count = 0;
    lua_getiuservalue(lua, 1, 1);
    for (; lua_rawgeti(lua, 2, static_cast<lua_Integer>(count) + 1) != LUA_TNIL; ++count)
        parts[count] = static_cast<batch_part*>(lua_touserdata(lua, -1));
    lua_pop(lua, 1);
    gather_rows(loop, {parts, count});
    if (loop.count == 0) return 0;
    for_each_in_list<open_field>(lua, 1, 2, [&](open_field& field) {
        lua_getiuservalue(lua, -1, 1);
        copy_in(lua, loop, field);
    });
    return static_cast<int>(count);
}

/// After `break` or `return`. An error, which is the second argument, drops the batch instead.
int close_column_loop(lua_State* lua) {
    column_loop& loop = check_current<column_loop>(lua, 1);
    if (!lua_isnil(lua, 2)) loop.count = 0;
    end_turn(lua, loop);
    return 0;
}

open_field field_named(lua_State* lua, const batch_part& part, std::string_view name) {
    if (part.term == nullptr) {
        if (name != "entities") throw_error(lua, "a batch has 'count' and 'entities'");
        return {&part, &type_of<entity>(), "entities", 0};
    }
    if (const type_info& whole = *part.term->type; whole.kind != type_kind::structure) {
        if (name == "value" && form_of(whole.kind) == value_form::scalar) return {&part, &whole, "value", 0};
        throw_error(lua, "'" + whole.display_name() +
                             "' is no struct: a number, bool, enum or entity has the one column 'value', and the rest "
                             "needs 'each'");
    }
    const const_record first{*part.term->type, part.rows[0]};
    const std::optional<std::size_t> found = first.find(name);
    if (!found) throw_error(lua, no_such_field(first.type, name));
    const auto offset =
        static_cast<std::size_t>(static_cast<const std::byte*>(first.address_of(*found)) - part.rows[0]);
    if (form_of(first.field_type(*found).kind) != value_form::scalar || offset >= first.type.size)
        throw_error(lua, "'" + std::string(name) + "' is no number, bool, enum or entity; reach it with 'each'");
    return {&part, &first.field_type(*found), first.name(*found), offset};
}

int read_batch_part(lua_State* lua) {
    const batch_part& part = check_current<batch_part>(lua, 1);
    const std::string_view name = check_string(lua, 2);
    constexpr int loop_index = 3, arrays = 4;
    lua_getiuservalue(lua, 1, 1);
    const auto& loop = *static_cast<const column_loop*>(lua_touserdata(lua, loop_index));
    if (loop.count == 0) throw_error(lua, "the loop that gave these columns has ended");
    if (part.term == nullptr && name == "count") {
        lua_pushinteger(lua, static_cast<lua_Integer>(loop.count));
        return 1;
    }
    lua_getiuservalue(lua, 1, 2);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, arrays) != LUA_TNIL) return 1;

    lua_getiuservalue(lua, loop_index, 2);
    open_field& field = push_object(lua, field_named(lua, part, name), 1);
    lua_createtable(lua, static_cast<int>(loop.count), 0);
    copy_in(lua, loop, field);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, arrays);
    lua_copy(lua, -1, 1);
    lua_setiuservalue(lua, -2, 1);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
    lua_settop(lua, 1);
    return 1;
}

int refuse_whole_column(lua_State* lua) { throw_error(lua, "a column is written an element at a time: x[i] = 1"); }

/// The loop is at 2, and its list of parts on top.
void add_batch_part(lua_State* lua, const query_term* term) {
    batch_part& part = push_object(lua, batch_part{run_stamp(lua), term, {}, {}}, 2);
    for (std::size_t i = 0; term == nullptr && i != batch_size; ++i)
        part.rows[i] = reinterpret_cast<std::byte*>(&part.entities[i]);
    lua_pushvalue(lua, 2);
    lua_setiuservalue(lua, -2, 1);
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, 2);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
}

} // namespace

int start_column_loop(lua_State* lua) {
    const dynamic_query& query = *check_current<query_object>(lua, 1).query;
    sandbox::of(lua).charge(lua, 50);
    const bool direct =
        lua_getfield(lua, LUA_REGISTRYINDEX, direct_cells_key) != LUA_TNIL && lua_toboolean(lua, -1) != 0;
    lua_settop(lua, 0);
    lua_pushcfunction(lua, guarded<next_batch>);
    push_object(lua, column_loop{run_stamp(lua), {&query}, direct}, 2);
    lua_newtable(lua);
    lua_setiuservalue(lua, 2, 2);
    lua_newtable(lua);
    add_batch_part(lua, nullptr);
    for (const query_term& term : query.terms()) {
        if (term.kind == term_kind::optional_read || term.kind == term_kind::optional_write)
            throw_error(lua, "a query with an optional term has no columns; use 'each'");
        if (has_values(term.kind)) add_batch_part(lua, &term);
    }
    lua_setiuservalue(lua, 2, 1);
    lua_pushnil(lua);
    lua_pushvalue(lua, 2); // for the loop to close
    return 4;
}

void open_columns(lua_State* lua) {
    lua_pushboolean(lua, static_cast<int>(can_reach_cells(lua)));
    lua_setfield(lua, LUA_REGISTRYINDEX, direct_cells_key);
    register_object<column_loop>(lua, {{"__close", guarded<close_column_loop>}});
    register_object<open_field>(lua, {});
    register_object<batch_part>(lua,
                                {{"__index", guarded<read_batch_part>}, {"__newindex", guarded<refuse_whole_column>}});
}

} // namespace takt::detail::scripting
