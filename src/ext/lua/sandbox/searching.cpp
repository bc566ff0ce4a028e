// `string.find`, `match`, `gmatch` and `gsub`.

#include "frozen.hpp"
#include "library.hpp"
#include "pattern.hpp"
#include "sandbox.hpp"

#include <algorithm>

namespace takt::detail::scripting {
namespace {

/// The offset that the third argument names. It is past the size if that is.
std::size_t start_of_search(lua_State* lua, std::string_view subject) {
    const lua_Integer given = luaL_optinteger(lua, 3, 1), size = static_cast<lua_Integer>(subject.size());
    const lua_Integer offset = given < 0 ? size + std::max(given, -size) : std::max<lua_Integer>(given, 1) - 1;
    return static_cast<std::size_t>(std::min(offset, size + 1));
}

std::optional<pattern::range> find_plain(lua_State* lua, std::string_view subject, std::string_view wanted,
                                         std::size_t at) {
    for (; at + wanted.size() <= subject.size(); ++at) {
        const std::size_t next = wanted.empty() ? at : std::min(subject.find(wanted[0], at), subject.size());
        sandbox::of(lua).charge_text(lua, 16 + next - at + wanted.size());
        at = next;
        if (subject.substr(at).starts_with(wanted)) return pattern::range{at, at + wanted.size()};
    }
    return std::nullopt;
}

int push_nothing_found(lua_State* lua) {
    luaL_pushfail(lua);
    return 1;
}

int push_ends(lua_State* lua, pattern::range found) {
    lua_pushinteger(lua, static_cast<lua_Integer>(found.begin) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(found.end));
    return 2;
}

int string_find(lua_State* lua) {
    const std::string_view subject = check_text(lua, 1), text = check_text(lua, 2);
    const std::size_t from = start_of_search(lua, subject);
    sandbox::of(lua).charge_text(lua, text.size());
    if (lua_toboolean(lua, 4) != 0 || text.find_first_of("^$*+?.([%-") == std::string_view::npos) {
        const auto found = find_plain(lua, subject, text, from);
        return found ? push_ends(lua, *found) : push_nothing_found(lua);
    }
    pattern wanted(lua, text, true);
    const auto found = wanted.search(subject, from);
    if (!found) return push_nothing_found(lua);
    const int ends = push_ends(lua, *found);
    return ends + (wanted.captures() != 0 ? wanted.push_captures() : 0);
}

int string_match(lua_State* lua) {
    const std::string_view subject = check_text(lua, 1);
    pattern wanted(lua, check_text(lua, 2), true);
    return wanted.search(subject, start_of_search(lua, subject)) ? wanted.push_captures() : push_nothing_found(lua);
}

struct match_position {
    std::size_t from;
    std::size_t last_end;
    bool made_after_loading;
};

int next_match(lua_State* lua) {
    auto& position = *static_cast<match_position*>(lua_touserdata(lua, lua_upvalueindex(3)));
    refuse_if_kept(lua, position.made_after_loading, "iterator");
    pattern wanted(lua, string_at(lua, lua_upvalueindex(2)), false);
    const auto found = wanted.search(string_at(lua, lua_upvalueindex(1)), position.from, position.last_end);
    if (!found) return 0;
    position.from = position.last_end = found->end;
    return wanted.push_captures();
}

int string_gmatch(lua_State* lua) {
    const std::size_t from = start_of_search(lua, check_text(lua, 1));
    check_text(lua, 2);
    lua_settop(lua, 2);
    new (lua_newuserdatauv(lua, sizeof(match_position), 0))
        match_position{from, std::string_view::npos, sandbox::of(lua).loaded()};
    lua_pushcclosure(lua, guarded<next_match>, 3);
    return 1;
}

void append_within_limits(lua_State* lua, std::string& out, std::string_view more) {
    sandbox::of(lua).expect_memory(lua, out.size() + more.size());
    sandbox::of(lua).charge_text(lua, 16 + more.size());
    out += more;
}

void append_template(lua_State* lua, std::string& out, const pattern& wanted, std::string_view matched) {
    for (std::string_view rest = string_at(lua, 3);; rest.remove_prefix(2)) {
        const std::string_view plain = rest.substr(0, rest.find('%'));
        append_within_limits(lua, out, plain);
        rest.remove_prefix(plain.size());
        if (rest.empty()) return;
        const char code = rest.size() > 1 ? rest[1] : ' ';
        if (code == '%' || code == '0') {
            append_within_limits(lua, out, code == '%' ? "%" : matched);
            continue;
        }
        if (code < '1' || code > '9') throw_error(lua, "invalid use of '%' in replacement string");
        const auto index = static_cast<std::size_t>(code - '1');
        if (index != 0 && index >= wanted.captures())
            throw_error(lua, std::string("invalid capture index %") + code + " in replacement string");
        wanted.push_capture(index);
        append_within_limits(lua, out, check_text(lua, lua_gettop(lua)));
        lua_pop(lua, 1);
    }
}

void append_replacement(lua_State* lua, std::string& out, const pattern& wanted, std::string_view matched) {
    if (lua_type(lua, 3) == LUA_TSTRING) return append_template(lua, out, wanted, matched);
    if (lua_istable(lua, 3)) {
        wanted.push_capture(0);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, wanted.push_captures(), 1);
    }
    const bool keeps = lua_toboolean(lua, -1) == 0;
    if (!keeps && lua_isstring(lua, -1) == 0)
        throw_error(lua, std::string("invalid replacement value (a ") + luaL_typename(lua, -1) + ")");
    append_within_limits(lua, out, keeps ? matched : check_text(lua, lua_gettop(lua)));
    lua_pop(lua, 1);
}

int string_gsub(lua_State* lua) {
    const std::string_view subject = check_text(lua, 1);
    pattern wanted(lua, check_text(lua, 2), true);
    if (!lua_istable(lua, 3) && !lua_isfunction(lua, 3)) check_text(lua, 3);
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    std::string out;
    lua_Integer count = 0;
    std::size_t copied = 0;
    for (; count < most && (count == 0 || !wanted.anchored()); ++count) {
        const auto found = wanted.search(subject, copied, count == 0 ? std::string_view::npos : copied);
        if (!found) break;
        append_within_limits(lua, out, subject.substr(copied, found->begin - copied));
        append_replacement(lua, out, wanted, subject.substr(found->begin, found->end - found->begin));
        copied = found->end;
    }
    append_within_limits(lua, out, subject.substr(copied));
    push_string(lua, out);
    lua_pushinteger(lua, count);
    return 2;
}

} // namespace

void open_patterns(lua_State* lua) {
    set_functions(lua, {{"find", guarded<string_find>},
                        {"gmatch", guarded<string_gmatch>},
                        {"gsub", guarded<string_gsub>},
                        {"match", guarded<string_match>}});
}

} // namespace takt::detail::scripting
