#include "host.hpp"

#include <takt/math/functions.hpp>

#include <charconv>
#include <clocale>

namespace lua_test::one_result {

TEST(lua_one_result, tables_are_gone_through_in_the_order_of_their_keys) {
    const std::string made =
        "local first, second = {}, {} local t = { b = 1, [second] = 2, [true] = 3, a = 4, [2.5] = 5, "
        "[first] = 6, [-1] = 7, [false] = 8, B = 9, [2^63] = 10, [math.maxinteger] = 11, 12 } ";
    for (const char* loop : {"pairs(t)", "next, t"}) {
        const std::string body = std::string("local all = {} for _, v in ") + loop +
                                 " do all[#all + 1] = v end print(table.concat(all, ' '))";
        EXPECT_EQ(host().run(made + body), "7 12 5 11 10 9 4 1 8 3 6 2");
        EXPECT_EQ(host().run(body, "", made), "7 12 5 11 10 9 4 1 8 3 6 2");
    }
    EXPECT_EQ(host().run("local t = { a = 1, b = 2, c = 3 } for k in pairs(t) do print(k) t.b, t.z = nil, 1 end"),
              "a\nc");
    EXPECT_TRUE(says(host().run("pairs { [print] = 1 }"), "keys are not all numbers, strings"));
}

TEST(lua_one_result, the_length_of_a_table_with_holes_depends_on_its_contents_alone) {
    EXPECT_EQ(host().run(R"(
        local built, thinned, backwards = { 1, 2, nil, nil, 5, 6, 7, 8 }, {}, {}
        for i = 1, 8 do thinned[i] = i end thinned[3], thinned[4] = nil, nil
        for i = 8, 1, -1 do backwards[i] = built[i] end
        for _, t in ipairs { built, thinned, backwards } do print(#t, rawlen(t), select("#", table.unpack(t)), table.concat(t)) end)"),
              "2\t2\t2\t12\n2\t2\t2\t12\n2\t2\t2\t12");
}

TEST(lua_one_result, sorting_keeps_ties_in_order_and_survives_a_bad_comparison) {
    EXPECT_EQ(host().run(R"(
        local list = {} for i = 1, 1000 do list[i] = i end
        table.sort(list, function(a, b) return a % 3 < b % 3 end)
        for i = 2, 1000 do assert(list[i - 1] % 3 < list[i] % 3 or list[i - 1] < list[i]) end
        table.sort(list, function() return true end) print(#list))"),
              "1000");
}

TEST(lua_one_result, math_is_takts) {
    const auto exactly = [](float value) {
        char text[40];
        return std::string(text, std::to_chars(text, std::end(text), double{value}, std::chars_format::hex).ptr);
    };
    namespace math = takt::math;
    const std::pair<const char*, float> cases[] = {
        {"math.sin(0.7)", math::sin(0.7F)},   {"math.cos(0.7)", math::cos(0.7F)},
        {"math.tan(0.7)", math::tan(0.7F)},   {"math.asin(0.7)", math::asin(0.7F)},
        {"math.acos(0.7)", math::acos(0.7F)}, {"math.atan(0.7, 2)", math::atan2(0.7F, 2)},
        {"math.exp(0.7)", math::exp(0.7F)},   {"math.log(7)", math::log(7)},
        {"3^0.7", math::pow(3, 0.7F)}};
    for (const auto& [expression, value] : cases)
        EXPECT_EQ(host().run("print(" + std::string(expression) + " == 0x" + exactly(value) + ")"), "true")
            << expression;
    EXPECT_EQ(host().run("local x = 0.1 print(x^2 == x * x, 2^0.5 == math.sqrt(2), 10^-3 == 0.001)"),
              "true\ttrue\ttrue");
    EXPECT_TRUE(says(host().run("print('3' ^ 0.7)"), "arithmetic on a string"));
}

TEST(lua_one_result, random_numbers_are_those_of_a_cpp_system_of_that_name) {
    takt::app<> twin{{.threads = 1, .seed = 9}};
    std::string wanted;
    twin.on_tick("test", [&](takt::random_source random) {
        takt::rng dice = random.of(5);
        wanted = std::to_string(dice.between(-9, 1000));
        wanted += '\t' + std::to_string(dice.between(1, 6000));
    });
    twin.step();
    host game({}, {.threads = 1, .seed = 9});
    EXPECT_EQ(game.run("local dice = takt.dice(5) print(dice:random(-9, 1000), dice:random(6000))"), wanted);

    const takt::snapshot before = game.app.snapshot();
    const std::string draw =
        "print(math.random(), math.random(1 << 40), math.random(math.mininteger, math.maxinteger))";
    const std::string first = game.run(draw);
    EXPECT_NE(game.run(draw), first);
    game.app.restore(before);
    EXPECT_EQ(game.run(draw), first);
    EXPECT_TRUE(says(game.run("math.randomseed(1)"), "takt.dice(key)"));
    EXPECT_TRUE(says(game.play("math.random()"), "only inside a system"));
}

TEST(lua_one_result, no_text_shows_an_address_or_the_sign_of_a_nan) {
    EXPECT_EQ(host().run("print({}, print, coroutine.create(print), a, ('%s'):format({}))", "takt.commands()"),
              "table\tfunction\tthread\tuserdata\ttable");
    EXPECT_EQ(host().run("local n = 0/0 print(n, -n, n .. -n, ('%f %g %s'):format(n, -n, n), table.concat { n, -n }, "
                         "string.len(n) + string.len(-n))"),
              "nan\tnan\tnannan\tnan nan nan\tnannan\t6");
    EXPECT_TRUE(says(host().run("string.format('%d %-5p', 1, {})"), "addresses differ"));
    EXPECT_EQ(host().run("print(string.pack, string.dump, select(2, pcall(error, 'x', 2)))"), "nil\tnil\tscript:1: x");
}

TEST(lua_locale, changes_no_result) {
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "the locale de_DE.UTF-8 is not installed";
    const std::string output =
        host().run("print(1.5, 2.5 .. '', ('%.1f'):format(3.5), tonumber('1,5'), tonumber('1.5'), 'a' < 'B')");
    const std::string point_afterwards = std::localeconv()->decimal_point;
    std::setlocale(LC_ALL, "C");
    EXPECT_EQ(output, "1.5\t2.5\t3.5\tnil\t1.5\tfalse");
    EXPECT_EQ(point_afterwards, ",");
}

TEST(lua_one_result, a_script_cannot_tell_when_garbage_is_collected) {
    EXPECT_TRUE(says(host().run("collectgarbage('count')"), "a script has no 'collectgarbage'"));
    EXPECT_TRUE(says(host().run("setmetatable({}, { __mode = 'v' })"), "cannot use __mode"));
    EXPECT_TRUE(says(host().run("setmetatable({}, { __gc = print })"), "cannot use __gc"));
    EXPECT_EQ(host({.memory = 1 << 20}).run(R"(
        local meta = {} local weak = setmetatable({ {} }, meta)
        meta.__mode, meta.__gc = "v", function() print "finalised" end
        for i = 1, 50000 do local garbage = { i } end
        print(weak[1], meta.__mode))"),
              "table\tv");
}

TEST(lua_one_result, nothing_made_while_loading_can_be_written_in_a_tick) {
    const std::pair<const char*, const char*> writes[] = {
        {"", "fresh = 1"},
        {"old = 1", "old = 2"},
        {"", "function fresh() end"},
        {"", "rawset(_G, 'x', 1)"},
        {"local n = 0", "n = n + 1"},
        {"local n = 0", "local m m, n = 1, 2"},
        {"local function f() end", "function f() end"},
        {"local function counter() local n = 0 return function() n = n + 1 end end local count = counter() count()",
         "count()"},
        {"local set for i = 1, 1 do set = function() i = 2 end end", "set()"},
        {"local t = { x = 1 }", "t.x = 2"},
        {"local t = { deep = { {} } }", "t.deep[1].y = 2"},
        {"local t = { [{}] = 1 }", "next(t).x = 1"},
        {"local t = { 2, 1 }", "table.sort(t)"},
        {"local t = { 2, 1 }", "table.insert(t, 1)"},
        {"local t = { 2, 1 }", "table.remove(t)"},
        {"local t = { 2, 1 }", "table.move({ 1 }, 1, 1, 1, t)"},
        {"local t = {}", "setmetatable(t, {})"},
        {"local t = setmetatable({}, { inner = {} })", "getmetatable(t).inner.x = 1"},
        {"local class = {}", "getmetatable(setmetatable({}, class)).x = 1"},
        {"local t = {}", "setmetatable({}, { __newindex = t }).x = 1"},
        {"local t = setmetatable({}, { __index = function(self) return self end })", "t.anything.x = 1"},
        {"local t = { 1 }", "select(2, pairs(t))[1] = 2"},
        {"", "math.pi = 3"},
        {"local co = coroutine.wrap(function() while true do coroutine.yield() end end)", "co()"},
        {"local co = coroutine.create(print)", "coroutine.resume(co)"},
        {"local co = coroutine.create(print)", "coroutine.close(co)"},
        {"local words = ('a b'):gmatch '%a'", "words()"},
        {"local step = pairs { 1, 2 }", "step()"}};
    for (const auto& [top_level, body] : writes) {
        const std::string output = host().run(body, "", top_level);
        EXPECT_TRUE(says(output, "mod.lua: line 1, system 'test': cannot")) << body;
        EXPECT_TRUE(says(output, "Use a local or a resource")) << body;
    }
    EXPECT_TRUE(says(host().play("_ENV = {}"), "cannot use the name '_ENV'"));
    EXPECT_TRUE(says(host().play("\ntakt__left = 1e9"), "line 2: a script cannot use the name"));
}

TEST(lua_one_result, frozen_tables_and_classes_read_as_before) {
    const char* const top_level = R"(
        local base = { kind = function() return "base" end } base.__index = base
        local vector = setmetatable({}, base) vector.__index = vector
        local function new(x) return setmetatable({ x = x }, vector) end
        vector.__add = function(a, b) return new(a.x + b.x) end
        vector.__tostring = function(self) return "v" .. self.x end
        function vector:doubled() return self + self end
        local one, list = new(1), { 4, 5, 6 } list.self = list)";
    EXPECT_EQ(
        host().run("local sum = 0 local function add(n) sum = sum + n end for _, n in ipairs(list.self) do add(n) end "
                   "print(one + new(2):doubled(), one:doubled():kind(), getmetatable(one) == vector, "
                   "getmetatable(new(1)) == vector, #list, rawget(list, 2), sum, table.unpack(list))",
                   "", top_level),
        "v5\tbase\ttrue\ttrue\t3\t5\t15\t4\t5\t6");
}

} // namespace lua_test::one_result
