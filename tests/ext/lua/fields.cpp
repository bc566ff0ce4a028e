#include "host.hpp"

#include <takt/base/paged_vector.hpp>
#include <takt/ecs/reflect.hpp>

#include <deque>
#include <set>

namespace lua_test::fields {

struct numbers {
    bool on = false;
    std::int8_t tiny = 0;
    std::uint16_t small = 0;
    std::uint64_t large = 0;
    double exact = 0;
    std::array<std::int32_t, 2> pair{};
};
TAKT_DESCRIBE(numbers, on, tiny, small, large, exact, pair);

struct stores {
    std::deque<std::int32_t> queue;
    std::set<std::int32_t> seen;
    std::map<std::int32_t, position> places;
    std::vector<bool> bits;
    takt::paged_vector<position> tiles;
    std::chrono::milliseconds wait{};
};
TAKT_DESCRIBE(stores, queue, seen, places, bits, tiles, wait);

struct tree {
    std::vector<tree> branches;
};
TAKT_DESCRIBE(tree, branches);

struct rare {
    float weight = 1;
};
TAKT_DESCRIBE(rare, weight);
TAKT_TRAITS(rare, takt::trait::boxed);

struct lua_fields : testing::Test, host {
    lua_fields() { know<numbers, stores, tree, rare>(); }
    std::string with(const std::string& resource, const std::string& body) {
        return run(body, "takt.resource '" + resource + "'");
    }
};

TEST_F(lua_fields, every_kind_is_read_and_written_by_name) {
    EXPECT_EQ(with("numbers", "a.on, a.tiny, a.small, a.large, a.exact, a.pair[2] = true, -128, 65535.0, -1, 0.1, 7"),
              "");
    EXPECT_EQ(*takt::read_field(world(), "numbers"),
              "{on: true, tiny: -128, small: 65535, large: 18446744073709551615, exact: 0.1, pair: [0, 7]}");
    EXPECT_EQ(with("numbers", "print(a.on, a.tiny, a.small, a.large, a.exact, #a.pair, a.pair[3])"),
              "true\t-128\t65535\t-1\t0.1\t2\tnil");

    EXPECT_EQ(with("colonist", R"(print(a.partner, a.hunger, a.job.haul, a.temper)
        a.name, a.temper, a.home.y, a.hunger = "Ada", "angry", 2, 0.5
        a.path = { { x = 3 }, { x = 1 } } table.insert(a.path, a.home) table.insert(a.path, 1, a.path[2])
        table.sort(a.path, function(p, q) return p.x < q.x end) print(table.remove(a.path, 2).x)
        a.bag.wood, a.bag.ore, a.bag.gone = 1, 2, 3 a.bag.wood = a.bag.wood + 4 a.bag.gone = nil
        a.job.haul = { load = 2 } a.job.haul.load = 3
        for item, count in pairs(a.bag) do print(item, count) end
        a.path = { a.path[3], a.path[1] } print(takt.copy(a).path[2].y, a.home))"),
              "false\tnil\tnil\tcalm\n1.0\nore\t2\nwood\t5\n2.0\t{x: 0, y: 2}");
    const colonist& ada = *world().resource<const colonist>();
    EXPECT_EQ(*takt::read_field(world(), "colonist.path"), "[{x: 3, y: 0}, {x: 0, y: 2}]");
    EXPECT_TRUE(ada.name == "Ada" && ada.temper == mood::angry && ada.hunger == 0.5F &&
                std::get<haul>(ada.job).load == 3);

    EXPECT_EQ(
        with("stores", R"(a.queue = { 1, 2 } a.queue[3] = 5 a.seen = { [4] = true } a.seen[2] = true a.seen[4] = false
        a.places[7] = {} local kept = a.places[7] a.places[1] = {} kept.x = 3 a.bits = { true, false } a.bits[2] = true
        a.tiles = { {}, {} } a.tiles[2].y = 6 a.wait = a.wait + 20 print(a.seen[2], a.seen[4]))"),
        "true\tnil");
    const stores& made = *world().resource<const stores>();
    EXPECT_TRUE(made.queue == std::deque({1, 2, 5}) && made.seen == std::set({2}) &&
                made.bits == std::vector({true, true}));
    EXPECT_TRUE(made.places.at(7).x == 3 && made.tiles[1].y == 6 && made.wait.count() == 20);

    EXPECT_EQ(with("mood", "print(a.value) a.value = 'angry'"), "calm");
    EXPECT_EQ(*world().resource<const mood>(), mood::angry);
}

TEST_F(lua_fields, a_wrong_write_is_named_and_changes_nothing) {
    const std::tuple<const char*, const char*, const char*> mistakes[] = {
        {"numbers", "a.tiny = 128", "'tiny' needs a whole number from -128 to 127, not 128"},
        {"numbers", "a.small = -1", "not -1"},
        {"numbers", "a.small = 0.5", "not 0.5"},
        {"numbers", "a.exact = '1'", "'exact' needs a number, not \"1\""},
        {"numbers", "a.on = 1", "true or false"},
        {"numbers", "a.tinny = 1", "tinny"},
        {"numbers", "print(a.tinny)", "tiny"},
        {"numbers", "a.pair[3] = 1", "outside a list of 2"},
        {"numbers", "a.pair = { 1 }", "needs 2 elements"},
        {"const numbers", "a.pair[1] = 1", "only reads"},
        {"colonist", "a.temper = 'sad'", "angry"},
        {"colonist", "a.path = { {}, { x = 'far' } }", "'x' needs a number"},
        {"colonist", "a.path = { {}, nil, {} }", "without holes"},
        {"colonist", "a.path[2] = {}", "outside a list of 0"},
        {"colonist", "a.home = { x = 1, z = 1 }", "z"},
        {"colonist", "a.job = { sleep = {} }", "idle, haul"},
        {"colonist", "a.bag[1] = 1", "needs a string"},
        {"tree", "local t = {} t.branches = { t } a.branches = { t }", "nested too deeply"}};
    for (const auto& [resource, body, words] : mistakes) {
        with(resource, "");
        const std::string name = std::string(resource).substr(std::string(resource).find(' ') + 1);
        const std::string before = *takt::read_field(world(), name);
        EXPECT_TRUE(says(with(resource, body), words)) << body;
        EXPECT_EQ(*takt::read_field(world(), name), before) << body;
    }
}

TEST_F(lua_fields, a_kept_view_follows_its_value_or_is_an_error) {
    EXPECT_EQ(with("colonist", "a.path = { {} } local first = a.path[1] for i = 2, 500 do a.path[i] = {} end "
                               "first.x = 4 print(a.path[1].x)"),
              "4.0");
    for (const char* stale : {"local last = a.path[#a.path] a.path = {} last.x = 1",
                              "a.job.haul = {} local job = a.job.haul a.job.idle = {} print(job.load)"})
        EXPECT_TRUE(says(with("colonist", stale), "this part is gone"));
    EXPECT_TRUE(says(with("stores", "a.places[1] = {} local p = a.places[1] a.places[1] = nil p.x = 1"), "is gone"));

    const takt::entity first = world().spawn(position{1, 0});
    world().spawn(position{2, 0});
    EXPECT_EQ(run("local least for e, p in a:each() do b:destroy(e) least = least or p end print(least.x)",
                  "takt.query 'position', takt.commands()"),
              "1.0");
    EXPECT_FALSE(world().alive(first));
}

TEST_F(lua_fields, a_view_that_is_inserted_into_a_table_still_writes_its_value) {
    world().spawn(position{1, 0});
    world().spawn(position{2, 0});
    EXPECT_EQ(run("local all = {} for _, p in a:each() do table.insert(all, 1, p) end "
                  "for i, p in ipairs(all) do p.y = i end for _, p in a:each() do print(p) end",
                  "takt.query 'position'"),
              "{x: 1, y: 2}\n{x: 2, y: 1}");
}

TEST_F(lua_fields, columns_give_what_each_gives) {
    host other;
    for (host* game : {static_cast<host*>(this), &other}) {
        game->know<numbers, rare>();
        takt::rng dice(3);
        std::vector<takt::entity> all;
        for (int i = 0; i != 900; ++i)
            all.push_back(game->world().spawn(position{static_cast<float>(i), 0}, health{i}, numbers{}));
        for (const takt::entity e : std::span(all).subspan(400)) {
            if (dice.chance(0.5F)) game->world().add(e, rare{});
            if (dice.chance(0.3F)) game->world().destroy(e);
        }
    }
    const std::string queries = "takt.query 'position, !frozen, const health, numbers', takt.query 'rare'";
    EXPECT_EQ(run(R"(for batch, p, h, n in a:columns() do
          for i = 1, batch.count do
            p.x[i], p.y[i] = p.x[i] / 3, h.points[i]
            n.on[i], n.small[i], n.large[i], n.exact[i] = i > 0, h.points[i] * 2.0, batch.entities[i], p.x[i]
          end
          assert(#p.x == batch.count)
        end
        for batch, r in b:columns() do for i = 1, batch.count do r.weight[i] = 2.5 end end)",
                  queries),
              "");
    EXPECT_EQ(other.run(R"(for e, p, h, n in a:each() do
          n.on, n.small, n.large, n.exact = true, h.points * 2.0, e, p.x / 3
          p.x, p.y = p.x / 3, h.points
        end
        for e, r in b:each() do r.weight = 2.5 end)",
                        queries),
              "");
    EXPECT_EQ(takt::hash(app), takt::hash(other.app));
}

TEST_F(lua_fields, a_column_loop_survives_what_a_script_does_to_its_arrays) {
    const takt::entity first = world().spawn(position{}, velocity{}, colonist{});
    for (int i = 0; i != 300; ++i) world().spawn(position{}, velocity{}, colonist{});
    const auto loop = [&](const std::string& body, const std::string& after = "") {
        return run("local kept for batch, p, v, c in a:columns() do " + body + " end " + after,
                   "takt.query 'position, const velocity, colonist'");
    };
    EXPECT_EQ(loop("p.x[1] = 5 break"), "");
    EXPECT_EQ(loop("local x = p.x a:get(batch.entities[1]).x = 6 c.temper[1] = 'angry' return"), "");
    EXPECT_TRUE(says(loop("p.x[1] = 7 error 'late'"), "late"));
    EXPECT_EQ(world().get<const position>(first)->x, 6);
    EXPECT_EQ(world().get<const colonist>(first)->temper, mood::angry);

    EXPECT_TRUE(says(loop("v.x[2] = 1.5"), "cannot write to 'x': the system only reads it"));
    EXPECT_TRUE(says(loop("p.x[2] = {}"), "'x' needs a number, not a table"));
    EXPECT_TRUE(says(loop("local x = p.x for i = 1, 256 do x[i] = nil end x.other = 1"), "not nil"));
    EXPECT_EQ(loop("local x = p.y for i = 1, 256 do x[i] = nil end x.other = 1 for i = 5000, 1, -1 do x[i] = 8 end"),
              "");
    EXPECT_EQ(world().get<const position>(first)->y, 8);
    EXPECT_TRUE(says(loop("kept = p", "print(kept.x)"), "has ended"));
    EXPECT_TRUE(says(loop("p.x = {}"), "an element at a time"));
    EXPECT_TRUE(says(loop("print(c.name)"), "reach it with 'each'"));
    EXPECT_TRUE(says(run("a:columns()", "takt.query '?position'"), "optional term"));
    EXPECT_TRUE(says(run("local step = a:columns() step(a)", "takt.query 'position'"), "column loop expected"));
}

struct gauges {
    std::set<float> marks;
    std::map<double, float> readings;
};
TAKT_DESCRIBE(gauges, marks, readings);

TEST(lua_values, nan_is_no_key) {
    host game;
    game.know<gauges>();
    for (const char* each : {"a.marks[0/0] = true", "a.readings[0/0] = 1"})
        EXPECT_TRUE(says(game.run(each, "takt.resource 'gauges'"), "cannot be NaN"));
    EXPECT_EQ(game.run("a.readings = { [1] = 0/0 } a.readings[3] = 2 print(a.readings[1], a.readings[3], #a.marks)",
                       "takt.resource 'gauges'"),
              "nan\t2.0\t0");
}

TEST(lua_values, a_default_string_may_be_in_quotes) {
    EXPECT_EQ(host().run("print(a.x .. '|' .. a.y .. '|' .. a.z .. '|' .. a.w)", "takt.resource 'label'",
                         R"(takt.define("label", { 'x: string = ""', "y: string = ' a'", "z: string = b",
                                                   'w: string = "' }))"),
              "| a|b|\"");
}

TEST(lua_values, a_component_that_is_an_enum_has_the_column_value) {
    host game;
    const takt::entity e = game.world().spawn(mood::calm);
    EXPECT_EQ(game.run("for _, m in a:columns() do print(m.value[1]) m.value[1] = 'angry' end", "takt.query 'mood'"),
              "calm");
    EXPECT_EQ(*game.world().get<const mood>(e), mood::angry);
}

TEST(lua_values, a_broken_rule_names_its_system_once) {
    host game;
    game.world().link<takt::child_of>(game.world().spawn(), game.world().spawn());
    EXPECT_TRUE(says(game.run("a:remove(1, 'takt.linked<takt.child_of>')", "takt.commands()"),
                     "line 1, system 'test': 'takt.linked<takt.child_of>': it is kept by the world"));
}

} // namespace lua_test::fields
