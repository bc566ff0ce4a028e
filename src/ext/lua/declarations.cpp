#include "declarations.hpp"

#include "interpreter.hpp"
#include "sandbox/library.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::scripting {
namespace {

constexpr std::size_t most_types = 1024, most_systems = 256, most_parameters = 32, longest_system_name = 256;

/// Its text is its user value.
struct declared_parameter {
    static constexpr const char* lua_name = "parameter";
    parameter_kind kind;
    int line;
};

declarations& open_for_declaring(lua_State* lua) {
    if (sandbox::of(lua).loaded())
        throw_error(lua, "types and systems are declared while the script loads, not in a tick");
    return interpreter::of(lua).declared;
}

/// Of the value on top, which it pops.
std::string take_string(lua_State* lua, std::string_view what) {
    if (lua_type(lua, -1) != LUA_TSTRING)
        throw_error(lua, std::string(what) + " must be a string, not a " + luaL_typename(lua, -1));
    sandbox::of(lua).hold_memory(lua, 128 + string_at(lua, -1).size());
    std::string text(string_at(lua, -1));
    lua_pop(lua, 1);
    return text;
}

std::string name_argument(lua_State* lua) {
    lua_pushvalue(lua, 1);
    return take_string(lua, "the name");
}

/// Calls `item()` for each element of the list in a table, and `option(name)` for each other key. The value is on top.
void read_entries(lua_State* lua, int table, function_ref<void()> item, function_ref<void(std::string_view)> option) {
    luaL_checktype(lua, table, LUA_TTABLE);
    const lua_Integer count = push_sorted_keys(lua, table);
    const int keys = lua_gettop(lua);
    for (lua_Integer i = 1; i <= count; ++i, lua_settop(lua, keys)) {
        const bool is_named = lua_rawgeti(lua, keys, i) == LUA_TSTRING;
        if (!is_named && lua_tointeger(lua, -1) != i)
            throw_error(lua, "entry " + std::to_string(i) + " of the list is nil");
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        is_named ? option(string_at(lua, keys + 1)) : item();
    }
    lua_pop(lua, 1);
}

[[noreturn]] void refuse_option(lua_State* lua, std::string_view name, std::string_view known) {
    throw_error(lua, in_quotes(name) + " is not an option; " + std::string(known));
}

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
}

field_definition read_field_line(lua_State* lua, std::string_view text) {
    const std::size_t colon = text.find(':'), equals = std::min(text.find('='), text.size());
    if (colon > equals)
        throw_error(lua, "write a field as \"name: type\" or \"name: type = value\", not " + in_quotes(text));
    std::string type = trimmed(text.substr(colon + 1, equals - colon - 1));
    std::string value = trimmed(text.substr(std::min(equals + 1, text.size())));
    if (type == "string" && value.size() >= 2 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0])
        value = value.substr(1, value.size() - 2);
    return {trimmed(text.substr(0, colon)), std::move(type), std::move(value)};
}

void read_old_names(lua_State* lua, type_definition& type) {
    const auto refuse = [&] { throw_error(lua, "write was = { new_name = \"old_name\" }"); };
    if (!lua_istable(lua, -1)) refuse();
    read_entries(lua, lua_gettop(lua), refuse, [&](std::string_view name) {
        const auto field = std::ranges::find(type.fields, name, &field_definition::name);
        if (field == type.fields.end()) throw_error(lua, "'was' names " + in_quotes(name) + ", which is not a field");
        field->was = take_string(lua, "an old name");
    });
}

void read_type_option(lua_State* lua, type_definition& type, std::string_view name) {
    if (name == "was") return read_old_names(lua, type);
    constexpr std::pair<std::string_view, trait> traits[] = {{"boxed", trait::boxed},
                                                             {"tracked", trait::tracked},
                                                             {"dies_with_target", trait::dies_with_target},
                                                             {"many_targets", trait::many_targets}};
    const auto* const found = std::ranges::find(traits, name, &std::pair<std::string_view, trait>::first);
    if (found == std::end(traits) || !lua_isboolean(lua, -1))
        refuse_option(lua, name,
                      "a type has fields such as \"x: f32 = 1\", the table 'was', and the booleans 'boxed', 'tracked', "
                      "'dies_with_target' and 'many_targets'");
    if (lua_toboolean(lua, -1) != 0) type.traits = type.traits | found->second;
}

int add_type(lua_State* lua, type_definition type) {
    declarations& all = open_for_declaring(lua);
    if (all.types.size() == most_types) throw_error(lua, "a script defines at most 1,024 types");
    if (std::ranges::count(all.types, type.name, &type_definition::name) != 0)
        throw_error(lua, in_quotes(type.name) + " is defined twice");
    all.types.push_back(std::move(type));
    all.type_lines.push_back(sandbox::current_line(lua));
    return 0;
}

int define_struct(lua_State* lua) {
    type_definition type{name_argument(lua)};
    if (!lua_isnoneornil(lua, 2))
        read_entries(
            lua, 2, [&] { type.fields.push_back(read_field_line(lua, take_string(lua, "a field"))); },
            [&](std::string_view name) { read_type_option(lua, type, name); });
    return add_type(lua, std::move(type));
}

int define_enum(lua_State* lua) {
    type_definition type{name_argument(lua)};
    read_entries(
        lua, 2, [&] { type.enumerators.push_back({take_string(lua, "an enumerator"), std::ssize(type.enumerators)}); },
        [&](std::string_view name) { refuse_option(lua, name, "an enum is a list of names"); });
    if (type.enumerators.empty()) throw_error(lua, "an enum needs at least one name");
    return add_type(lua, std::move(type));
}

template <parameter_kind Kind>
int make_parameter(lua_State* lua) {
    if (Kind != parameter_kind::commands) check_string(lua, 1);
    push_object(lua, declared_parameter{Kind, sandbox::current_line(lua)}, 1);
    Kind == parameter_kind::commands ? push_string(lua, "") : lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, 1);
    return 1;
}

void read_parameter(lua_State* lua, system_declaration& system) {
    const auto* const given = static_cast<declared_parameter*>(luaL_testudata(lua, -1, declared_parameter::lua_name));
    if (given == nullptr)
        throw_error(lua,
                    "parameter " + std::to_string(system.parameters.size() + 1) + " is a " + luaL_typename(lua, -1) +
                        ", and not what takt.query(...), takt.resource(...), takt.commands() or their like return");
    if (system.parameters.size() == most_parameters) throw_error(lua, "a system has at most 32 parameters");
    lua_getiuservalue(lua, -1, 1);
    system.parameters.push_back({given->kind, trimmed(take_string(lua, "a parameter")), given->line});
}

void read_system_option(lua_State* lua, system_declaration& system, std::string_view name) {
    if (name == "after" || name == "before") {
        std::vector<std::string>& others = name == "after" ? system.after : system.before;
        const auto add = [&] { others.push_back(take_string(lua, "the name of a system")); };
        lua_istable(lua, -1) ? read_entries(lua, lua_gettop(lua), add, [&](std::string_view) { add(); }) : add();
    } else if ((name == "every" || name == "offset") && system.when == phase::tick) {
        if (lua_isinteger(lua, -1) == 0 || lua_tointeger(lua, -1) < 0)
            throw_error(lua, "'" + std::string(name) + "' is a whole number of ticks");
        (name == "every" ? system.period : system.offset) = static_cast<std::uint64_t>(lua_tointeger(lua, -1));
    } else {
        refuse_option(lua, name, "a system has 'after' and 'before', and a tick system also 'every' and 'offset'");
    }
}

template <phase When>
int declare_system(lua_State* lua) {
    declarations& all = open_for_declaring(lua);
    system_declaration system{name_argument(lua), When, sandbox::current_line(lua)};
    luaL_checktype(lua, 3, LUA_TFUNCTION);
    read_entries(
        lua, 2, [&] { read_parameter(lua, system); },
        [&](std::string_view name) { read_system_option(lua, system, name); });
    if (system.name.empty() || system.name.size() > longest_system_name ||
        valid_utf8_length(system.name) != system.name.size() ||
        std::ranges::any_of(system.name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }))
        throw_error(lua, "a system's name is 1 to 256 bytes of UTF-8, without control characters");
    if (system.offset >= system.period) throw_error(lua, "'every' must be at least 1, and more than 'offset'");
    if (all.systems.size() == most_systems) throw_error(lua, "a script has at most 256 systems");
    if (std::ranges::count(all.systems, system.name, &system_declaration::name) != 0)
        throw_error(lua, "two systems are named " + in_quotes(system.name));
    all.systems.push_back(std::move(system));
    sandbox::push_kept(lua);
    lua_pushvalue(lua, 3);
    lua_rawseti(lua, -2, std::ssize(all.systems));
    return 0;
}

} // namespace

void open_declarations(lua_State* lua) {
    register_object<declared_parameter>(lua, {});
    set_functions(lua, {{"define", guarded<define_struct>},
                        {"define_enum", guarded<define_enum>},
                        {"on_start", guarded<declare_system<phase::start>>},
                        {"on_tick", guarded<declare_system<phase::tick>>},
                        {"query", make_parameter<parameter_kind::query>},
                        {"resource", make_parameter<parameter_kind::resource>},
                        {"system_local", make_parameter<parameter_kind::system_local>},
                        {"event_reader", make_parameter<parameter_kind::event_reader>},
                        {"event_writer", make_parameter<parameter_kind::event_writer>},
                        {"removed", make_parameter<parameter_kind::removed>},
                        {"input", make_parameter<parameter_kind::input>},
                        {"commands", make_parameter<parameter_kind::commands>}});
}

} // namespace takt::detail::scripting
