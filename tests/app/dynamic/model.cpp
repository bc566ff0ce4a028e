#include "game.hpp"

#include <support/scratch_folder.hpp>
#include <takt/ecs/by_name.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/replay.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>

// One game, whose every system is written twice. Any mix of the two, on any number of threads, must give the state that
// the C++ systems give on one.
namespace dynamic_model_tests {

using namespace parts;
using takt::entity;
using takt::type_of;
using takt::use_kind;
using context = const takt::system_context&;
using clock_service = takt::service<const takt::clock>;

struct rule {
    const char* name;
    void (*typed)(takt::app_ref, const char* name);
    takt::system_access (*access)(takt::app_ref);
    void (*dynamic)(context);
};

/// Calls `visit(entity, page, slot)` for each match, in parallel.
template <class Visit>
void each_match(const takt::dynamic_query& query, Visit visit) {
    query.par_each_page([&](const takt::dynamic_page& page) {
        each_slot(page, [&](std::size_t slot) { visit(page.entity_at(slot), page, slot); });
    });
}

const rule move{
    "move",
    [](takt::app_ref app, const char* name) {
        app.on_tick(name, [](takt::query<position, const velocity, takt::without<frozen>> all,
                             takt::input<stick> sticks, clock_service clock) {
            all.par_each([&](position& p, const velocity& v) { p.x += v.x * sticks[1].push * clock->dt(); });
        });
    },
    [](takt::app_ref app) -> takt::system_access {
        return {{terms(app, "position, const velocity, !frozen")}, {use<stick>(use_kind::input)}};
    },
    [](context system) {
        const float push = static_cast<const stick*>(system.input(type_of<stick>(), 1))->push;
        each_match(system.query(0), [&](entity, const auto& page, std::size_t slot) {
            value<position>(page, 0, slot)->x += value<velocity>(page, 1, slot)->x * push * system.clock().dt();
        });
    }};

hit hit_on(entity e, takt::rng& random) { return {e, random.between(1, 6), std::string(random.below(30), 'x')}; }

const rule strike{"strike",
                  [](takt::app_ref app, const char* name) {
                      app.on_tick(name, [](takt::query<takt::any_of<health, story>> all, takt::event_writer<hit> hits,
                                           takt::random_source dice) {
                          all.par_each([&](entity e) {
                              if (takt::rng random = dice.of(e); random.chance(0.05F)) hits.send(hit_on(e, random));
                          });
                      });
                  },
                  [](takt::app_ref app) -> takt::system_access {
                      return {{terms(app, "health | story")}, {use<hit>(use_kind::send)}};
                  },
                  [](context system) {
                      each_match(system.query(0), [&](entity e, const auto&, std::size_t) {
                          if (takt::rng random = system.random().of(e); random.chance(0.05F))
                              system.send(view(hit_on(e, random)));
                      });
                  }};

const rule hurt{
    "hurt",
    [](takt::app_ref app, const char* name) {
        app.on_tick(name, [](takt::event_reader<hit> hits, takt::query<health> all, takt::local<score, "hits"> count) {
            count->points += hits.size() + 1000 * hits.missed();
            for (const hit& each : hits)
                if (health* left = all.get<health>(each.victim)) left->points -= each.points;
        });
    },
    [](takt::app_ref) -> takt::system_access {
        return {
            .uses = {use<hit>(use_kind::receive), use<health>(use_kind::write), use<score>(use_kind::local, "hits")}};
    },
    [](context system) {
        static_cast<score*>(system.local(type_of<score>(), "hits"))->points +=
            events_of<hit>(system).size() + 1000 * system.events(type_of<hit>()).missed;
        for (const hit& each : events_of<hit>(system))
            if (void* left = system.edit(each.victim, type_of<health>()))
                static_cast<health*>(left)->points -= each.points;
    }};

const rule react{
    "react",
    [](takt::app_ref app, const char* name) {
        app.on_tick(name, [](takt::query<const health, takt::changed<health>> all, takt::commands commands,
                             takt::entities links) {
            all.par_each([&](entity e, const health& left) {
                if (left.points <= 0) return commands.destroy(e);
                if (left.points == 1) commands.unlink<takt::child_of>(e);
                if (left.points == 2) commands.unlink<owes>(e, links.target<takt::child_of>(e));
                if (left.points % 2 == 0) return commands.remove<frozen>(e);
                commands.add(e, frozen{});
                if (!links.sources<takt::child_of>(e).empty()) return;
                const takt::pending child = commands.spawn(health{6}, story{std::string(40, 'c')}, position{});
                commands.link<takt::child_of>(child, e);
                commands.link(child, e, owes{left.points});
            });
        });
    },
    [](takt::app_ref app) -> takt::system_access { return {{terms(app, "const health, changed health")}, {}, true}; },
    [](context system) {
        const takt::dynamic_commands commands = system.commands();
        const takt::type_info& child_of = type_of<takt::child_of>();
        each_match(system.query(0), [&](entity e, const auto& page, std::size_t slot) {
            const owes left{value<health>(page, 0, slot)->points};
            entity parent;
            takt::targets(system.entities(), child_of, e, {&parent, 1});
            if (left.coins <= 0) return commands.destroy(e);
            if (left.coins == 1) commands.unlink(child_of, e);
            if (left.coins == 2) commands.unlink(type_of<owes>(), e, parent);
            if (left.coins % 2 == 0) return commands.remove(e, type_of<frozen>());
            commands.add(e, {&type_of<frozen>()});
            if (takt::sources(system.entities(), child_of, e) != 0) return;
            const takt::pending child = commands.spawn(
                std::array{view(health{6}), view(story{std::string(40, 'c')}), takt::value_view{&type_of<position>()}});
            commands.link(child_of, child, e);
            commands.link(type_of<owes>(), child, e, &left);
        });
    }};

const rule count{
    "count",
    [](takt::app_ref app, const char* name) {
        app.on_tick(name,
                    [](takt::removed<health> gone, takt::query<takt::added<health>> come, takt::resource<score> total) {
                        for (const entity e : gone) total->points = total->points * 3 + e.index();
                        total->points += come.count();
                    });
    },
    [](takt::app_ref app) -> takt::system_access {
        return {{terms(app, "added health")}, {use<health>(use_kind::removed), use<score>(use_kind::write_resource)}};
    },
    [](context system) {
        auto* total = static_cast<score*>(system.edit_resource(type_of<score>()));
        for (const entity e : system.removed(type_of<health>())) total->points = total->points * 3 + e.index();
        total->points += system.query(0).count();
    }};

const rule rules[] = {move, hurt, strike, react, count};

/// Makes the world meet run-time twins of the C++ types first, so that its columns, inboxes and inputs are of those.
void define_twins(takt::world& world) {
    const takt::type_definition twins[] = {
        {"position", {{"x", "f32"}, {"y", "f32"}}},
        {"health", {{"points", "i32"}}, takt::trait::tracked},
        {"frozen"},
        {"story", {{"text", "string"}}, takt::trait::boxed},
        {"owes", {{"coins", "i32"}}, takt::trait::many_targets},
        {"hit", {{"victim", "entity"}, {"points", "i32"}, {"cause", "string"}}},
        {"score", {{"points", "u64"}}},
        {"stick", {{"push", "f32", "1"}}},
    };
    ASSERT_TRUE(takt::redefine_types(world, twins));
    static_cast<void>(takt::spawn_entity(world, {{"position"}, {"health"}, {"frozen"}, {"story"}}));
}

takt::system_access access_by_name(takt::app_ref app, const rule& of) {
    takt::system_access access = of.access(app);
    for (takt::type_use& each : access.uses)
        if (const auto* known = takt::find_type(app.world(), each.type->stable_name())) each.type = known;
    return access;
}

void play(std::uint64_t seed, unsigned threads) {
    takt::app model{takt::options{.threads = 1, .seed = seed, .event_backlog = 1}};
    takt::app mixed{takt::options{.threads = threads, .seed = seed, .event_backlog = 1}};
    takt::rng random(seed);
    const auto both = [&](auto action) {
        action(model);
        action(mixed);
    };
    const auto add = [&](const rule& one) {
        one.typed(model, one.name);
        if (random.chance(0.3F)) return one.typed(mixed, one.name);
        takt::add_system(mixed, one.name, access_by_name(mixed, one), one.dynamic);
    };
    if (seed % 2 == 1) {
        define_twins(mixed.world());
        model.world().spawn(position{}, health{}, frozen{}, story{});
    }
    both([](takt::app_ref app) {
        introduce(app.world());
        app.world().spawn_many(1200, position{}, velocity{1, 0});
        app.world().spawn_many(200, position{}, velocity{2, 0}, health{8});
    });
    for (const rule& one : rules) add(one);
    std::pair kept{model.snapshot(), mixed.snapshot()};

    for (int round = 0; round != 40; ++round) {
        const rule& one = rules[random.below(std::size(rules))];
        switch (random.below(12)) {
        case 0: kept = {model.snapshot(), mixed.snapshot()}; break;
        case 1:
            model.restore(kept.second);
            mixed.restore(kept.first);
            break;
        case 2: {
            const std::string bytes = *takt::save_bytes(mixed);
            ASSERT_TRUE(bytes == *takt::save_bytes(model));
            both([&](takt::app_ref app) { EXPECT_TRUE(takt::load_bytes(app, bytes)); });
            break;
        }
        case 3:
            both([&](takt::app_ref app) { app.remove_system(one.name); });
            ASSERT_EQ(takt::hash(mixed), takt::hash(model));
            add(one);
            break;
        case 4: takt::replace_system(mixed, one.name, access_by_name(mixed, one), one.dynamic); break;
        case 5:
            both([&](takt::app_ref app) {
                app.set_enabled(one.name, false);
                app.step(5);
                app.set_enabled(one.name, true);
            });
            break;
        case 6: {
            const stick pushed{random.unit()};
            model.set_input(pushed, 1);
            takt::set_input(mixed, view(pushed), 1);
            break;
        }
        default: both([](takt::app_ref app) { app.step(); });
        }
        ASSERT_EQ(takt::hash(mixed), takt::hash(model)) << "round " << round;
    }
    EXPECT_NE(model.world().resource<score>()->points, 0U);
}

TEST(dynamic_model, any_mix_of_cpp_and_run_time_systems_gives_one_result) {
    for (std::uint64_t seed = 0; seed != 6; ++seed) {
        SCOPED_TRACE(seed);
        play(seed, 1 + static_cast<unsigned>(seed % 3));
    }
}

TEST(dynamic_model, a_replay_of_run_time_systems_plays_with_the_cpp_ones) {
    const support::scratch_folder folder;
    takt::app recorded{takt::options{.threads = 2}};
    define_twins(recorded.world());
    introduce(recorded.world());
    recorded.world().spawn_many(100, position{}, velocity{1, 0}, health{8});
    takt::app played{takt::options{.threads = 1}};
    introduce(played.world());
    for (const rule& one : rules) {
        takt::add_system(recorded, one.name, access_by_name(recorded, one), one.dynamic);
        one.typed(played, one.name);
    }
    auto recorder = takt::replay_recorder::start(recorded, folder.path("game.replay"));
    for (const float push : {0.5F, 2.0F, -1.0F}) {
        takt::set_input(recorded, {takt::find_type(recorded.world(), "stick"), &push}, 1);
        recorded.step(4);
    }
    ASSERT_TRUE(recorder->finish());
    auto player = takt::replay_player::open(folder.path("game.replay"));
    ASSERT_TRUE(player->start(played));
    EXPECT_TRUE(player->run());
    EXPECT_EQ(takt::hash(played), takt::hash(recorded));
}

} // namespace dynamic_model_tests
