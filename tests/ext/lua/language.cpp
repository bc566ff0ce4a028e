// The sandbox rewrites scripts and has library functions of its own. Stock Lua is the model for both.

#include "host.hpp"

#include <lua.hpp>

namespace lua_test::language {

std::string in_stock_lua(const std::string& source) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), &lua_close);
    luaL_openlibs(lua.get());
    const std::string whole = "local lines = {} function print(...) local all = table.pack(...) "
                              "for i = 1, all.n do all[i] = tostring(all[i]) end "
                              "lines[#lines + 1] = table.concat(all, '\\t') end (function(...) " +
                              source + "\nend)() return table.concat(lines, '\\n')";
    EXPECT_EQ(luaL_dostring(lua.get(), whole.c_str()), LUA_OK) << lua_tostring(lua.get(), -1);
    std::size_t size = 0;
    const char* text = lua_tolstring(lua.get(), -1, &size);
    return {text, size};
}

void expect_like_stock_lua(const std::string& source) {
    const std::string wanted = in_stock_lua(source);
    EXPECT_EQ(host().play(source, 0), wanted) << "while loading";
    EXPECT_EQ(host().play("takt.on_tick('test', {}, function(...) " + source + "\nend)"), wanted) << "in a tick";
}

template <std::size_t Count>
std::string one_of(takt::rng& dice, const char* const (&choices)[Count]) {
    return choices[dice.below(Count)];
}

TEST(lua_language, every_form_of_statement_and_token_keeps_its_meaning) {
    expect_like_stock_lua(R"lua(
        --[==[ # a ^ b .. ]] ]==] print(#"a\"#^" .. 'b\'..', #[[
x^]], [=[]]..]=] .. 0x1p+2 .. 1e-1 .. 0xE+1, "\z
           #") -- #t ^ 2
        local t <const> = { 1, 2; n = #"abc", [2^3] = "a" .. "b", f = function(...) return #{...}, select("#", ...) end }
        print(t.n, t[8], t.f(1, 2), -2^2, 2^-1, 2^3^2, -#t, not#t, 1 .. 2 == "12", #t + 1 .. "", t.f"x", t.f{})
        local function two() return "a", "b" end
        print("x" .. two()) print(#two()) print((two()) .. two(), 7 // 2, -7 % 3, 7.5 % -2, 1 << 3 ~ ~5)
        local object = { inner = { count = 0 } }
        function object.inner:add(n) self.count = self.count + n return self end
        object.inner:add(1):add(2); (print)(object.inner.count)
        local total, other = 0, 1
        local function bump() total, other = total + 1, total end
        for i = 1, 5 do if i % 2 == 0 then goto next elseif i == 5 then break else bump() end ::next:: end
        repeat local done = total > 3; bump() until done
        while true do do break end end
        do local total = 9; (function() total = 10 end)() print(total) end
        local function replaced() return 1 end
        ;(function() function replaced() return 2 end end)()
        do local guard <close> = setmetatable({}, { __close = function() print "closed" end }) end
        print(total, other, replaced())
        local square = total ^ 2
        (print)(square) local label = square .. "m"
        (print)(label)
        return;
    )lua");
}

TEST(lua_language, metamethods_errors_and_coroutines_work) {
    expect_like_stock_lua(R"lua(
        local meta = { __len = function() return "long" end, __pow = function(a, b) return type(a) .. type(b) end,
                       __concat = function(a, b) return type(a) .. "+" .. type(b) end,
                       __tostring = function() return "thing" end }
        local thing = setmetatable({}, meta)
        print(#thing, thing ^ 1, 1 ^ thing, 1 .. thing, "a" .. "b" .. thing .. 1 .. 2, ("%s"):format(thing))
        print(getmetatable(thing) == meta, getmetatable(setmetatable({}, { __metatable = "mine" })))
        print(pcall(error, "plain", 0)) print(pcall(function(...) return ... end, 1, nil, 3))
        print(xpcall(error, function(e) return e.code end, { code = 7 })) print(xpcall(math.max, print, 1, 2))
        local co = coroutine.wrap(function(a) print(pcall(function() error(coroutine.yield(a + 1), 0) end)) return "end" end)
        print(co(1)) print(co("thrown"))
        local held = coroutine.create(function() coroutine.yield() end)
        print(coroutine.resume(held), coroutine.close(held), coroutine.status(held))
    )lua");
}

TEST(lua_language, the_libraries_give_what_stock_lua_gives) {
    expect_like_stock_lua(R"lua(
        local list = { 5, 3, 9 }
        table.insert(list, 1) table.insert(list, 2, 8) print(table.concat(list, ","), table.remove(list, 1), #list)
        table.sort(list) print(table.unpack(list)) table.sort(list, function(a, b) return a > b end)
        print(table.remove(list), table.remove({}), table.unpack(table.move(list, 1, 3, 2), 2, 5))
        print(table.concat({ 1.5, "a", 2 }, 0, 2), (pcall(table.insert, list, 9, 1)), rawlen(list), next({}))
        print(1e15, 1e14, -0.0, 1e100, 0.1 + 0.2, 1 / 0, -1 / 0, 2^53, 2^-3, 10^15, 16^0.5, math.mininteger, 1e-7)
        print(("%5.2f|%-4d|%x|%5s|%q|%%|%g"):format(1.005, 3, 255, true, "a\n", 1e20), ("ab"):rep(3, "-"), (""):rep(9))
        print(("abc"):byte(1, -1)) print(("aBc"):upper():reverse():sub(2), string.len(12.5), tonumber("0x10"), tonumber("z", 36))
        print(utf8.char(228, 8364), utf8.len("ä€"), utf8.codepoint("€"), math.log(1000, 10), math.log(8, 2), math.fmod(-7, 2))
        print(("a.b"):gsub("%w", { a = 1 })) print(("abc"):gsub(".", function(c) return c ~= "b" and c:upper() end, 2))
        print(("a+b"):find("+", 1, true)) print(("ab"):find("", 3)) print(("ab"):find("", 4)) print(("a)"):find(")"))
    )lua");
}

std::string random_expression(takt::rng& dice, unsigned depth) {
    if (depth == 0) return one_of(dice, {"a", "b", "f()", "t.x", "(c)", "t[1]"});
    if (dice.chance(0.25F)) {
        const std::string unary = one_of(dice, {"#", "- ", "~", "# "});
        return unary + random_expression(dice, depth - 1);
    }
    std::string joined = random_expression(dice, depth - 1);
    joined += one_of(dice, {"^", "^", "..", " .. ", "+", "*", "//", "%", "<<", "&", "|", "~", " and ", " or "});
    joined += random_expression(dice, dice.below(depth));
    return dice.chance(0.2F) ? "(" + joined + ")" : joined;
}

// Each operator prints its operands in brackets, which shows how the expression was grouped.
TEST(lua_language, random_expressions_are_grouped_as_lua_groups_them) {
    std::string source = R"lua(
        local meta = { __tostring = function(self) return self.text end }
        local function term(text) return setmetatable({ text = text }, meta) end
        for _, name in ipairs { "pow", "concat", "add", "mul", "idiv", "mod", "shl", "band", "bor", "bxor", "len", "unm", "bnot" } do
          meta["__" .. name] = function(x, y) return term(("(%s %s %s)"):format(name, x, y)) end
        end
        local a, b, c, t = term "a", term "b", term "c", { term "first", x = term "x" }
        local function f() return term "f", term "extra" end
    )lua";
    takt::rng dice(1);
    for (int i = 0; i != 300; ++i) source += "print(" + random_expression(dice, 4) + ")\n";
    expect_like_stock_lua(source);
}

std::string random_pattern(takt::rng& dice, unsigned items, int& captures) {
    std::string made;
    for (; items != 0; --items) {
        if (dice.chance(0.15F) && captures == 0) {
            captures = -1;
            made += "(" + random_pattern(dice, dice.below(3), captures) + ")";
            captures = 1;
        } else if (dice.chance(0.15F)) {
            made += one_of(dice, {"%b()", "%f[%w]", "%f[^a]", captures == 1 ? "%1" : "a"});
        } else {
            made +=
                one_of(dice, {"a", "b", ".", "%d", "%S", "%p", "%(", "[a-c]", "[^a1]", "[]a]", "[%u-]", "[b-]", "%x"});
            made += one_of(dice, {"", "", "*", "+", "-", "?"});
        }
    }
    return made;
}

TEST(lua_language, random_patterns_match_as_in_stock_lua) {
    std::string source = R"lua(local function try(s, p, from)
        print(s, p, s:find(p, from)) print(s:match(p, from)) print(s:gsub(p, "<%0%%%1>"))
        for first in s:gmatch(p, from) do print(first) end
    end )lua";
    takt::rng dice(2);
    for (int i = 0; i != 600; ++i) {
        std::string subject, pattern = one_of(dice, {"", "", "", "^"});
        for (unsigned n = dice.below(10); n != 0; --n) subject += "aaabbc1A ()-]"[dice.below(13)];
        int captures = 0;
        pattern += random_pattern(dice, dice.below(5), captures);
        pattern += one_of(dice, {"", "", "", "$"});
        source.append("try('").append(subject).append("', '").append(pattern).append("', ");
        source += std::to_string(dice.between(-3, 4)) + ")\n";
    }
    expect_like_stock_lua(source);
    for (const char* bad : {"%", "[a", "(a", "a)%d", "%b(", "%fa", "%1", "%0", "(%1)"})
        EXPECT_EQ(host().run(std::string("print((pcall(string.match, 'a1', '") + bad + "')))"), "false") << bad;
}

} // namespace lua_test::language
