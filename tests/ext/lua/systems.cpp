#include "host.hpp"

#include "support/violation.hpp"

#include <takt/app/schedule.hpp>

namespace lua_test::systems {

struct hit {
    takt::entity victim;
    std::int32_t damage = 1;
};
TAKT_DESCRIBE(hit, victim, damage);

TEST(lua_systems, an_error_gives_file_line_and_system_and_the_tick_goes_on) {
    host game;
    EXPECT_EQ(game.play(R"(local function helper(t)
          return t.absent.field
        end
        takt.on_tick("first", {}, function() print "before" helper({}) end)
        takt.on_tick("second", {}, function()
          coroutine.wrap(function()
            local text = "a" ..
              {}
          end)()
        end)
        takt.on_tick("third", {}, function() error {} end)
        takt.on_tick("fourth", {}, function() print "after" end))"),
              "before\nmod.lua: line 2, system 'first': attempt to index a nil value (field 'absent')\n"
              "mod.lua: line 7, system 'second': attempt to concatenate a table value\n"
              "mod.lua: line 11, system 'third': table\nafter");
}

TEST(lua_systems, a_handler_may_throw_and_a_start_up_system_reports_at_once) {
    takt::app<> app{{.threads = 1}};
    takt::lua::script strict(app,
                             {.on_error = [](const takt::error& fault) { throw std::runtime_error(fault.cause); }});
    ASSERT_TRUE(strict.load_text("takt.on_start('begin', {}, function() error 'no' end)"));
    EXPECT_THROW(app.step(0), std::runtime_error);
    ASSERT_TRUE(strict.load_text("takt.on_tick('go', {}, function() error 'no' end)"));
    EXPECT_THROW(app.step(5), std::runtime_error);
    EXPECT_EQ(app.clock().tick(), 1U);

    app.on_tick("meddle", [&] { static_cast<void>(strict.load_text("")); });
    EXPECT_TRUE(support::violates("between ticks", [&] { app.step(); }));
}

TEST(lua_systems, events_input_and_resources_pass_between_lua_and_cpp) {
    host game;
    const takt::entity wolf = game.world().spawn(health{});
    game.app.on_tick("bite", [=](takt::event_writer<hit> hits) { hits.send({wolf, 7}); });
    game.app.on_tick("count", [](takt::event_reader<hit> hits, takt::resource<score> tally) {
        for (const hit& each : hits) tally->points += static_cast<std::uint32_t>(each.damage);
    });
    game.app.set_input(controls{true}, 1);
    EXPECT_EQ(game.play(R"(
        takt.on_tick("echo", { takt.event_reader "hit", takt.query "health", takt.input "controls" }, function(hits, living, input)
          for _, hit in ipairs(hits) do local h = living:get(hit.victim) h.points = h.points - hit.damage end
          print(#hits, input:players(), input:of().fire, input:of(1).fire, input:of(9).fire)
        end)
        takt.on_tick("more", { takt.event_writer "hit", before = "count" }, function(hits) hits:send { damage = 20 } end))",
                        0),
              "");
    game.app.set_enabled("more", false);
    game.app.step();
    EXPECT_EQ(game.output(), "1\t2\tfalse\ttrue\tfalse");
    EXPECT_EQ(game.world().get<const health>(wolf)->points, 93);
    game.app.set_enabled("more", true);
    game.app.step();
    EXPECT_EQ(game.world().resource<const score>()->points, 7U + 27U);
}

TEST(lua_systems, may_read_an_event_that_no_cpp_system_reads) {
    host game;
    game.app.on_tick("bite", [](takt::event_writer<hit> hits) { hits.send({}); });
    EXPECT_EQ(game.run("print(a[1].damage)", "takt.event_reader 'hit'"), "1");
}

TEST(lua_systems, commands_links_and_change_detection_work) {
    host game;
    EXPECT_EQ(game.play(R"(
        takt.define("fuel", { "left: i32 = 2", tracked = true })
        takt.define("likes", { "much: f32", many_targets = true })
        takt.on_start("build", { takt.commands() }, function(commands)
          local ship = commands:spawn { ["takt.name"] = { text = "ship" }, position = { x = 3 }, frozen = true }
          local drone = commands:spawn { fuel = true }
          commands:link(drone, "takt.child_of", ship)
          commands:link(ship, "likes", drone, { much = 0.5 })
        end)
        takt.on_tick("look", { takt.query "changed fuel", takt.removed "fuel", takt.query "?const position, ?const fuel",
                               takt.commands() }, function(changed, gone, all, commands)
          local ship = takt.find "ship"
          local drone = takt.sources(ship, "takt.child_of")[1]
          print(changed:count(), #gone, takt.has(ship, "frozen"), takt.alive(drone), #takt.targets(ship, "likes"),
                takt.link_data(ship, "likes", drone), all:get(ship))
          if takt.tick() == 0 then
            commands:remove(ship, "frozen") commands:add(ship, "fuel", { left = 9 }) commands:unlink(ship, "likes", drone)
          else
            commands:destroy(ship)
          end
        end))",
                        3),
              "1\t0\ttrue\ttrue\t1\t{much: 0.5}\t{x: 3, y: 0}\tnil\n"
              "1\t0\tfalse\ttrue\t0\tnil\t{x: 3, y: 0}\t{left: 9}\n"
              "0\t2\tfalse\tfalse\t0\tnil\tnil");
}

TEST(lua_systems, linking_again_without_a_value_keeps_the_links_own) {
    host game;
    game.world().spawn(takt::name{"a"});
    game.world().spawn(takt::name{"b"});
    EXPECT_EQ(game.play(R"(
        takt.define("owes", { "coins: i32 = 1", many_targets = true })
        takt.on_tick("lend", { takt.commands() }, function(commands)
          local a, b = takt.find "a", takt.find "b"
          print(takt.link_data(a, "owes", b))
          commands:link(a, "owes", b, takt.tick() == 1 and { coins = 5 } or nil)
        end))",
                        4),
              "nil\n{coins: 1}\n{coins: 5}\n{coins: 5}");
}

TEST(lua_systems, no_misuse_breaks_a_precondition) {
    host game;
    const takt::entity parent = game.world().spawn(position{}, takt::name{"it"});
    game.world().link<takt::child_of>(game.world().spawn(), parent);
    const std::pair<const char*, const char*> misuses[] = {
        {"a:spawn { nothing = {} }", "no described type named \"nothing\""},
        {"a:spawn { 'frozen' }", "name each component"},
        {"a:spawn { colonist = { partner = a:spawn {} } }", "an entity that has been spawned"},
        {"a.spawn {}", "commands expected"},
        {"a:destroy()", "entity expected"},
        {"a:destroy('it')", "entity expected"},
        {"a:add(takt.find 'it', 'takt.linked<takt.child_of>')", "takt.linked"},
        {"a:remove(takt.find 'it', 'takt.linked<takt.child_of>')", "takt.linked"},
        {"a:link(takt.find 'it', 'position', takt.find 'it')", "no relation"},
        {"takt.on_tick('late', {}, print)", "while the script loads"}};
    for (const auto& [body, words] : misuses) EXPECT_TRUE(says(game.run(body, "takt.commands()"), words)) << body;

    EXPECT_EQ(game.run(R"(local it = takt.find "it"
        a:link(it, "takt.child_of", it) a:link(it, "takt.child_of", takt.sources(it, "takt.child_of")[1])
        for _, e in ipairs { -1, 0, 2, 12345 << 32, math.maxinteger, false } do
          a:destroy(e) a:add(e, "frozen") a:link(it, "frozen", e) a:unlink(e, "frozen")
          assert(not b:get(e) and #takt.targets(e, "position") == 0 and not takt.link_data(e, "position", e))
        end)",
                       "takt.commands(), takt.query 'position'"),
              "");
}

TEST(lua_systems, a_tag_cannot_gain_fields_under_another_scripts_query) {
    host game;
    takt::lua::script other(game.app);
    const char* const with_fields = "takt.define('mark', { 'x: i32' })";
    game.play("takt.define 'mark'");
    ASSERT_TRUE(other.load_text("takt.on_tick('watch', { takt.query 'mark' }, function() end)"));
    EXPECT_TRUE(says(game.play(with_fields), "line 1: 'mark' cannot gain fields while the system 'watch'"));
    game.app.step();

    ASSERT_TRUE(other.load_text("takt.on_tick('watch', { takt.query 'with mark' }, function() end)"));
    EXPECT_EQ(game.play(with_fields), "");
}

TEST(lua_systems, wait_only_for_what_they_declare) {
    host game({}, {.threads = 4});
    for (int i = 0; i != 200; ++i) game.world().spawn(position{}, health{});
    ASSERT_EQ(game.play(R"(
        takt.on_tick("a", { takt.query "position" }, function(q) for _, p in q:each() do p.x = p.x + 1 end print "a" end)
        takt.on_tick("b", { takt.query "health" }, function(q) for _, h in q:each() do h.points = h.points - 1 end print "b" end)
        takt.on_tick("c", { takt.query "const position", every = 2, offset = 1 }, function() print "c" end))",
                        3),
              "a\nb\na\nb\nc\na\nb");
    const std::vector<takt::system_info> listed = takt::list_systems(game.app);
    EXPECT_TRUE(listed[1].waits.empty());
    ASSERT_EQ(listed[2].waits.size(), 1U);
    EXPECT_EQ(listed[2].waits[0].system, "a");
}

} // namespace lua_test::systems
