#include "host.hpp"

#include "support/scratch_folder.hpp"

namespace lua_test::limits {

/// Each way in which a script might catch an error and go on.
std::vector<std::string> with_each_catcher(const std::string& code) {
    const std::string function = "function() " + code + " end";
    return {code,
            "while true do pcall(" + function + ") end",
            "xpcall(" + function + ", function() while true do end end) print 'caught'",
            "coroutine.resume(coroutine.create(" + function + ")) print 'caught'",
            "pcall(coroutine.wrap(" + function + ")) print 'caught'",
            "local guard <close> = setmetatable({}, { __close = function() while true do end end }); " + code,
            "local co = coroutine.create(function() local guard <close> = setmetatable({}, { __close = " + function +
                " }) coroutine.yield() end) coroutine.resume(co) coroutine.close(co) print 'caught'"};
}

TEST(lua_limits, no_runaway_gets_past_the_steps) {
    host game({.steps = 20'000});
    for (const char* runaway :
         {"while true do end", "repeat until false", "for i = 1, math.huge do end", "::again:: goto again",
          "local function f() return f() end f()", "for _ in type, 1 do end",
          "('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40) .. 'b')", "('a'):rep(300):gsub('.-.-.-.-b', '')",
          "('a'):rep(9000):find(('a'):rep(900) .. 'b', 1, true)", "('('):rep(9000):match('%b()')",
          "table.move({}, 1, math.maxinteger - 1, 2)", "table.concat(setmetatable({}, { __index = type }), '', 1, 1e9)",
          "table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, 1)",
          "table.sort(setmetatable({}, { __len = function() return 1e15 end }))"})
        for (const std::string& code : with_each_catcher(runaway))
            EXPECT_EQ(game.run(code),
                      "mod.lua: line 1, system 'test': went past the limit of 20000 steps; does a loop never end?")
                << code;
    EXPECT_TRUE(
        says(game.play("\n\nwhile true do end"), "refused: mod.lua: line 3: went past the limit of 20000 steps"));
    EXPECT_EQ(game.run("for i = 1, 19000 do end print(#(''):rep(math.maxinteger))"), "0");
}

TEST(lua_limits, a_run_is_stopped_at_the_same_place_whatever_ran_before) {
    host game({.steps = 5'500});
    game.run("for i = 1, takt.tick() * 77 do end a.points = 0 while true do a.points = a.points + 1 end",
             "takt.resource 'score'");
    const takt::snapshot start = game.app.snapshot();
    std::vector<std::uint32_t> reached;
    for (int turn = 0; turn != 3; ++turn) {
        game.app.restore(start);
        game.app.step();
        reached.push_back(game.world().resource<const score>()->points);
    }
    EXPECT_GT(reached[0], 5'000U);
    EXPECT_EQ(reached, std::vector(3, reached[0]));
}

TEST(lua_limits, no_allocation_gets_past_the_memory) {
    host game({.memory = 150'000});
    for (const char* runaway :
         {"local t = {} for i = 1, 1e9 do t[i] = i end", "local t while true do t = { t } end",
          "local s = 'x' while true do s = s .. s end", "('x'):rep(1e12)", "('x'):rep(1000):gsub('.', ('y'):rep(1000))",
          "local function f() return 1 + f() end f()", "while true do a:spawn { position = true } end",
          "while true do b:send {} end", "while true do c.path[#c.path + 1] = {} c.name = ('x'):rep(1000) end"})
        for (const std::string& code : with_each_catcher(runaway)) {
            const takt::snapshot before = game.app.snapshot();
            EXPECT_EQ(game.run(code, "takt.commands(), takt.event_writer 'colonist', takt.resource 'colonist'"),
                      "mod.lua: line 1, system 'test': went past the limit of 150000 bytes of memory")
                << code;
            game.app.restore(before);
        }
    EXPECT_EQ(game.run("for i = 1, 20000 do local garbage = { i, tostring(i) .. ('x'):rep(200) } end print 'done'"),
              "done");
    EXPECT_TRUE(says(host({.memory = 10}).play(""), "limit of 10 bytes"));
    EXPECT_TRUE(says(host({.memory = 9000}).play(""), "limit of 9000 bytes"));
}

TEST(lua_limits, a_system_runs_again_after_it_has_reached_one) {
    host game({.steps = 50'000, .memory = 150'000});
    EXPECT_TRUE(says(
        game.run("local t = {} while takt.tick() == 0 do t = { t } end while takt.tick() == 1 do end print 'well'"),
        "memory"));
    game.app.step(2);
    EXPECT_TRUE(says(game.output(), "never end?\nwell"));
}

TEST(lua_limits, slow_steps_end_at_the_time_limit) {
    host game({.steps = UINT64_MAX, .time = std::chrono::milliseconds(5)});
    EXPECT_TRUE(says(game.run("local a, b = ('x'):rep(9999), ('x'):rep(9999) while true do pcall(function() while a == "
                              "b do end end) end"),
                     "went past the limit of 5 ms"));
}

TEST(lua_limits, deep_recursion_is_an_error) {
    host game;
    for (const char* deep :
         {"local function f() return ('x'):gsub('.', f) end f()",
          "local function f() return coroutine.wrap(f)() end f()",
          "local t = setmetatable({}, { __tostring = function(self) return tostring(self) end }) print(t)"})
        EXPECT_TRUE(says(game.run(deep), "overflow")) << deep;
    EXPECT_TRUE(says(game.run(R"(local last
        for i = 1, 2000 do
          local before = last
          last = coroutine.create(function()
            local guard <close> = setmetatable({}, { __close = function() assert(coroutine.close(before)) end })
            coroutine.yield()
          end)
          coroutine.resume(last)
        end
        assert(coroutine.close(last)))"),
                     "nested too deeply"));
    EXPECT_TRUE(says(game.play("return " + std::string(5000, '(') + "1" + std::string(5000, ')')), "refused"));
    EXPECT_EQ(game.play("local t for i = 1, 20000 do t = { t } end kept = t"), "");
}

TEST(lua_limits, a_script_cannot_fill_the_world) {
    host game({.entities = 10});
    EXPECT_TRUE(says(game.run("for i = 1, 11 do a:spawn {} end", "takt.commands()"), "limit of 10 entities"));
    EXPECT_EQ(game.world().size(), 10U);
    EXPECT_TRUE(says(game.play("takt.define('big', { 'bytes: array<u8,70000>' })"), "limit of 64 KiB"));
    EXPECT_TRUE(says(game.play("takt.define('page', { 's: string = ' .. ('x'):rep(1000) }) "
                               "takt.define('book', { 'pages: array<page,100>' })"),
                     "'book' is larger than the limit of 64 KiB"));
    EXPECT_TRUE(says(game.play("for i = 1, 300 do takt.on_tick('s' .. i, {}, print) end"), "at most 256 systems"));
    EXPECT_TRUE(says(game.play(std::string((4 << 20) + 1, ' ')), "4 MiB"));
}

TEST(lua_limits, a_script_reaches_no_files_clock_or_bytecode) {
    host game;
    for (const std::string name : {"io", "os", "require", "package", "dofile", "loadfile", "load", "debug"})
        EXPECT_TRUE(says(game.run("local found = " + name), "a script has no '" + name + "'"));
    EXPECT_EQ(
        game.run(
            "local names = {} for name in pairs(_G) do names[#names + 1] = name end print(table.concat(names, ' '))"),
        "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen "
        "rawset select setmetatable string table takt tonumber tostring type utf8 xpcall");
    EXPECT_EQ(
        game.run("print(getmetatable '', getmetatable(a), getmetatable(b))", "takt.commands(), takt.resource 'score'"),
        "nil\tnil\tnil");
    EXPECT_TRUE(says(game.play("\x1bLuaT"), "must be text"));
    EXPECT_TRUE(says(game.play("\xEF\xBB\xBF\x1bLuaT"), "refused"));

    const support::scratch_folder folder;
    EXPECT_TRUE(game.script.load(folder.write("ä.lua", "\xEF\xBB\xBFprint 'read'\r\n")));
    EXPECT_EQ(game.output(), "read");
    EXPECT_EQ(game.script.load(folder.path("absent.lua")).error().file, folder.path("absent.lua"));
}

TEST(lua_limits, default_values_count_as_memory) {
    const std::string types = "local text = 's: string = ' .. ('x'):rep(10000) takt.define('blob', { text }) "
                              "takt.define('heap', { 'all: vector<blob>' }) "
                              "takt.define('owes', { text, many_targets = true })";
    for (const std::string each : {"a:spawn { blob = true }", "a:link(e, 'owes', e)", "b.all[i] = {}"}) {
        host game({.memory = 500'000});
        EXPECT_TRUE(says(game.run("local e = a:spawn {} for i = 1, 100 do " + each + " end",
                                  "takt.commands(), takt.system_local 'heap'", types),
                         "bytes of memory"))
            << each;
    }
}

TEST(lua_limits, a_script_is_text_as_editors_save_it) {
    host game;
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string("print '\xE4'")) wide += {letter, '\0'};
    EXPECT_EQ(game.play(wide), "\xC3\xA4");
    EXPECT_EQ(game.play("#!/usr/bin/lua\nerror 'here'"), "refused: mod.lua: line 2: here");
    EXPECT_TRUE(says(game.play("\nprint '\xE4'"), "mod.lua: line 2: invalid UTF-8"));
    EXPECT_TRUE(says(game.play("\x1b[31mprint(1)"), "colour code"));
    EXPECT_TRUE(says(game.play("#\n\x1bLuaT"), "refused"));
}

} // namespace lua_test::limits
