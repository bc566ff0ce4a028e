#include "host.hpp"

#include <takt/app/schedule.hpp>
#include <takt/ecs/reflect.hpp>
#include <takt/state/save.hpp>

namespace lua_test::reloading {

const std::string first_version =
    R"(takt.define("burning", { "heat: i32 = 300", "smoke: f32 = 1", "cause: string = match" })
    takt.on_start("light", { takt.commands() }, function(commands) commands:spawn { burning = true } end)
    takt.on_tick("burn", { takt.query "burning", takt.system_local "score" }, function(fires, runs)
      runs.points = runs.points + 1
      for _, fire in fires:each() do fire.heat = fire.heat + 1 print(runs.points, fire) end
    end))";

std::string order_of(const takt::app_ref& app) {
    std::string names;
    for (const takt::system_info& system : takt::list_systems(app)) names += system.name + ' ';
    return names;
}

std::string empty_systems(std::initializer_list<std::string> names) {
    std::string source;
    for (const std::string& name : names) source += "takt.on_tick('" + name + "', {}, function() end)\n";
    return source;
}

TEST(lua_reloading, keeps_state_and_migrates_changed_fields) {
    host game;
    EXPECT_EQ(game.play(first_version), "1\t{heat: 301, smoke: 1, cause: \"match\"}");
    const takt::snapshot before = game.app.snapshot();
    const std::uint64_t hash = takt::hash(game.app);
    game.play(first_version, 0);
    EXPECT_EQ(takt::hash(game.app), hash);

    std::string second = first_version;
    second.replace(
        0, second.find('\n'),
        R"(takt.define("burning", { "fresh: u8 = 5", "source: string", "heat: f64", was = { source = "cause" } }))");
    const std::string migrated = "2\t{fresh: 5, source: \"match\", heat: 302}";
    EXPECT_EQ(game.play(second), migrated);
    game.app.restore(before);
    game.app.step();
    EXPECT_EQ(game.output(), migrated);
}

TEST(lua_reloading, keeps_unread_events_and_the_enabled_flag) {
    const auto version = [](const std::string& fields) {
        return "takt.define('ping', {" + fields + R"(})
            takt.on_tick("hear", { takt.event_reader "ping" }, function(pings) print(table.unpack(pings)) end)
            takt.on_tick("say", { takt.event_writer "ping" }, function(pings) pings:send { at = takt.tick() + 5 } end))";
    };
    host game;
    game.play(version("'at: u8'"));
    game.app.set_enabled("say", false);
    EXPECT_EQ(game.play(version("'loud: bool', 'at: i64'"), 2), "{loud: false, at: 5}\n");
}

TEST(lua_reloading, a_mistake_leaves_the_old_script_running) {
    host game;
    game.app.on_tick("early", [] {});
    game.app.on_tick("late", [] {}).after("early");
    game.app.add_group("physics").after("late");
    game.app.on_tick("fall", [] {}).in_group("physics");
    game.app.on_frame("draw", [] {});
    game.app.on_frame("splash", [] {});
    game.app.remove_system("splash");
    game.play(first_version);
    game.app.end_stage();
    game.app.on_tick("next stage", [] {});
    const std::string changed = "takt.define('burning', { 'heat: f32' }) takt.define('extra')\n";
    const auto system_with = [&](const std::string& parameters) {
        return changed + "takt.on_tick('burn', {" + parameters + "}, print)";
    };
    const std::pair<std::string, const char*> mistakes[] = {
        {changed + "if then", "line 2: unexpected symbol near 'then'"},
        {changed + "error 'stop'", "line 2: stop"},
        {changed + "takt.define('odd', { 'x: f33' })", "line 2: odd.x"},
        {changed + "takt.define('odd', { 'x f32' })", "line 2: write a field as"},
        {changed + "takt.define('odd', { x = 'f32' })", "line 2: \"x\" is not an option"},
        {changed + "takt.define('odd', { 'x: i8 = 999' })", "line 2: "},
        {changed + "takt.define('extra')", "line 2: \"extra\" is defined twice"},
        {changed + "takt.define('position', { 'x: f32' })", "line 2: position: a C++ type"},
        {"takt.define('extra')\ntakt.define('burning', { 'heat: i8' })", "line 2: "},
        {"takt.define('extra')\ntakt.define('burning', { 'cause: f32' })", "line 2: "},
        {system_with("takt.query 'burning, velocty'"),
         "line 2, system 'burn': in the query \"burning, velocty\": column 10"},
        {system_with("takt.query 'changed burning'"), "tracked"},
        {system_with("takt.query 'takt.name'"), "line 2, system 'burn'"},
        {system_with("takt.resource 'wind'"), "no described type named \"wind\""},
        {system_with("takt.commands"), "parameter 1 is a function"},
        {system_with("takt.event_reader 'extra', takt.event_reader 'extra'"), "twice"},
        {system_with("every = 0"), "at least 1"},
        {system_with("afer = 'late'"), "\"afer\" is not an option"},
        {system_with("after = 'light'"), "no system is named 'light'"},
        {system_with("after = 'draw'"), "among their like"},
        {system_with("after = 'next stage'"), "later stage"},
        {system_with("after = { 'late' }, before = 'early'"),
         "line 2, system 'burn': the order of systems has a cycle"},
        {system_with("after = 'fall', before = 'late'"), "has a cycle"},
        {system_with("after = 'physics', before = 'fall'"), "has a cycle"},
        {changed + empty_systems({"late"}), "has a system of this name"},
        {changed + empty_systems({"splash"}), "a frame system has had this name"},
        {changed + empty_systems({"twin", "twin"}), "line 3: two systems"},
        {changed + empty_systems({""}), "1 to 256 bytes"}};
    const std::string schedule = takt::schedule_text(game.app);
    const std::uint64_t hash = takt::hash(game.app);
    for (const auto& [source, words] : mistakes) {
        const std::string output = game.play(source);
        EXPECT_TRUE(output.starts_with("refused: mod.lua: line ")) << output;
        EXPECT_TRUE(says(output, words)) << source;
        ASSERT_EQ(takt::hash(game.app), hash) << source;
        EXPECT_EQ(takt::schedule_text(game.app), schedule) << source;
        EXPECT_EQ(takt::find_type(game.world(), "extra"), nullptr) << source;
    }
    game.app.step();
    EXPECT_EQ(game.output(), "2\t{heat: 302, smoke: 1, cause: \"match\"}");
}

TEST(lua_reloading, systems_run_in_the_order_of_the_file_where_the_old_ones_did) {
    host game;
    game.app.on_tick("first", [] {});
    game.play(empty_systems({"a", "b", "c"}));
    game.app.end_stage();
    game.app.on_tick("last", [] {});
    game.play(empty_systems({"new", "c", "middle", "a"}));
    EXPECT_EQ(order_of(game.app), "first new c middle a last ");
    game.play("takt.on_start('c', {}, print) takt.on_tick('z', { before = 'first' }, function() end)");
    EXPECT_EQ(order_of(game.app), "c z first last ");
    EXPECT_EQ(game.play("takt.on_tick('z', { after = 'first' }, function() end)"), "");
    game.script.unload();
    EXPECT_EQ(order_of(game.app), "first last ");
}

TEST(lua_reloading, an_order_against_a_removed_system_holds_when_its_name_returns) {
    host game;
    game.play(empty_systems({"a"}));
    game.app.on_tick("b", [] {}).after("a");
    game.app.on_tick("c", [] {}).before("a");
    game.app.step();
    EXPECT_EQ(game.play(""), "");
    EXPECT_TRUE(says(game.play("takt.on_tick('a', { after = 'b' }, print)"), "has a cycle"));
    EXPECT_TRUE(says(game.play("takt.on_tick('a', { before = 'c' }, print)"), "has a cycle"));
    EXPECT_TRUE(says(game.play("takt.on_start('a', {}, print)"), "among their like"));
    EXPECT_EQ(game.play(empty_systems({"a"})), "");
    EXPECT_EQ(order_of(game.app), "c a b ");
}

TEST(lua_reloading, another_script_follows_a_type_but_cannot_change_it) {
    host game;
    game.play(first_version);
    std::string heard;
    takt::lua::script other(game.app, {.on_print = [&](std::string_view line) { heard = line; }});
    EXPECT_TRUE(says(other.load_text("takt.define('burning', { 'heat: i32' })").error().cause, "another script"));
    ASSERT_TRUE(other.load_text("takt.on_tick('watch', { takt.query 'const burning' }, function(fires) "
                                "for _, fire in fires:each() do print(fire) end end)"));
    game.play("takt.define('burning', { 'wide: f64 = 2', 'heat: i64' })");
    EXPECT_EQ(heard, "{wide: 2, heat: 301}");
}

TEST(lua_reloading, a_save_with_links_loads_where_none_has_been_made) {
    const std::string script = R"(takt.define("likes") takt.define("owes", { "coins: i32 = 2", many_targets = true })
    takt.on_tick("meet", { takt.commands(), takt.query "with health" }, function(commands, people)
      for e in people:each() do
        local other = takt.targets(e, "likes")[1]
        if other then print(takt.link_data(e, "owes", other), #takt.sources(other, "frozen")) return end
        other = commands:spawn {}
        for _, relation in ipairs { "likes", "owes", "frozen" } do commands:link(e, relation, other) end
      end
    end))";
    host first, second;
    first.world().spawn(health{});
    EXPECT_EQ(first.play(script), "");
    second.play(script, 0);
    const takt::result<> loaded = takt::load_bytes(second.world(), takt::save_bytes(first.world()).value());
    ASSERT_TRUE(loaded) << loaded.error().message();
    EXPECT_EQ(takt::hash(second.world()), takt::hash(first.world()));
    second.app.step();
    EXPECT_EQ(second.output(), "{coins: 2}\t1");
}

TEST(lua_reloading, a_query_names_a_relation_before_its_first_link) {
    host game;
    game.world().spawn(health{});
    const std::string script = R"(takt.define("likes")
    takt.on_tick("pair", { takt.query "!takt.linked<likes>, !takt.linked<takt.child_of>",
                           takt.query "with takt.sources<likes>", takt.commands() }, function(lonely, liked, commands)
      print(lonely:count(), liked:count())
      for e in lonely:each() do commands:link(e, "likes", e) end
    end))";
    EXPECT_EQ(game.play(script, 2), "1\t0\n0\t1");
    EXPECT_EQ(game.play(script), "0\t1");
    EXPECT_TRUE(says(game.run("", "takt.query '!takt.linked<health>'"), "no type named"));
}

} // namespace lua_test::reloading
