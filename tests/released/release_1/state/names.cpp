#include "../check.hpp"

#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/replay.hpp>
#include <takt/state/rollback.hpp>
#include <takt/state/save.hpp>
#include <takt/state/save_schema.hpp>
#include <takt/state/saved_value.hpp>
#include <takt/state/self_check.hpp>
#include <takt/takt.hpp>

#include <utility>

namespace state_names {

struct total {
    std::int32_t value = 0;
};
TAKT_DESCRIBE(total, value);

struct adder : takt::app<> {
    explicit adder(std::int32_t factor = 1) : app({.threads = 1}) {
        on_tick("add", [factor](takt::input<total> in, takt::resource<total> sum) {
            sum->value += factor * (in[0].value + in[1].value);
        });
        world().set_resource(total{});
    }
};

CASE(states_are_saved_hashed_and_compared) {
    takt::world left, right;
    const takt::entity e = left.spawn(total{1});
    right.spawn(total{2});
    const takt::difference found = takt::diff(left, right).at(0), made{e, "c", "f", "l", "r"};
    CHECK(found.who == e && found.component == "total" && found.field == "value" && found.left == "1" &&
          found.right == "2");
    CHECK(check::contains(found.message(), "total.value") && made.component == "c" && made.field == "f" &&
          made.left == "l");
    CHECK(takt::diff(left.snapshot(), right.snapshot(), 1).size() == 1 && takt::hash(left) != takt::hash(right));
    const std::string bytes = *takt::save_bytes(left);
    CHECK(takt::diff_saves(bytes, *takt::save_bytes(right), 5)->size() == 1);
    CHECK(check::contains(*takt::save_to_json(bytes, takt::save_schema::default_memory_limit), "\"total\""));
    CHECK(takt::load_bytes(right, bytes) && takt::hash(left) == takt::hash(right));
    CHECK(takt::save(left, "world.save") && check::read("world.save") == bytes && takt::load(right, "world.save"));
    CHECK(!takt::load_bytes(right, bytes.substr(1)) &&
          !takt::load_bytes(right, bytes, takt::save_schema().limit_memory(8)));

    adder first, second, third;
    first.step(3);
    CHECK(!takt::diff(first, second).empty() && takt::save(first, "app.save") && takt::load(second, "app.save"));
    CHECK(takt::load_bytes(third, *takt::save_bytes(second)) && takt::hash(third) == takt::hash(first));
}

struct old_life {
    std::int16_t percent = 0;
    std::int16_t armour = 0;
    std::vector<std::int16_t> wounds;
};
TAKT_DESCRIBE(old_life, percent, armour, wounds);
struct life {
    std::int32_t points = 0;
    std::int32_t shield = 0;
};
TAKT_DESCRIBE(life, points, shield);
struct gone {};
TAKT_DESCRIBE(gone);

CASE(old_saves_are_migrated) {
    takt::app<> before({.threads = 1}), after({.threads = 1});
    const auto count = [](takt::local<std::int32_t> runs, takt::resource<total> sum) { sum->value = ++*runs; };
    before.on_tick("old count", count);
    after.on_tick("count", count);
    const takt::entity e = before.world().spawn(old_life{50, 3, {1, 2}}, gone{});
    before.step(2);
    const std::string bytes = *check::ok(takt::save_bytes(before, takt::save_schema(1)));

    takt::save_schema schema(2);
    schema.types<life>()
        .rename("old_life", "life", takt::save_schema::any_version)
        .rename_field<life>("armour", "shield", 2);
    schema.rename_system("old count", "count");
    CHECK(!takt::load_bytes(after, bytes, schema));
    CHECK(takt::load_bytes(after, bytes, takt::save_schema(schema).drop_unknown()));
    schema.drop("gone");
    takt::save_schema refusing = schema;
    refusing.migrate<life>(2, [](const takt::saved_value& old, life&) { old.refuse("too old"); });
    CHECK(check::contains(takt::load_bytes(after, bytes, refusing).error().message(), "too old"));
    schema.migrate<life>(2, [](const takt::saved_value& old, life& now) {
        now.points = old["percent"].as<int>() * 10 + old["wounds"].elements().at(1).as<int>() + old.has("luck");
    });
    schema.migrate(2, [](takt::world& loaded) { loaded.spawn(takt::name{"new"}); });
    check::ok(takt::load_bytes(after, bytes, schema));
    after.step();
    CHECK(after.world().get<life>(e)->points == 502 && after.world().get<life>(e)->shield == 3);
    CHECK(after.world().find("new") && after.world().resource<total>()->value == 3);
}

CASE(a_replay_names_the_tick_that_differs) {
    const takt::replay_options options{1, "note", takt::save_schema()};
    CHECK(options.hash_period == 1 && options.note == "note");
    adder app, other(2);
    takt::replay_recorder first = *takt::replay_recorder::start(app, "short.replay", {.schema = options.schema});
    takt::replay_recorder recorder = std::move(first);
    first = std::move(recorder);
    app.step();
    app.set_input(total{4});
    app.step(2);
    CHECK(first.status() && first.finish());

    takt::replay_player opened = *takt::replay_player::open("short.replay"), player = std::move(opened);
    opened = std::move(player);
    CHECK(opened.start(other) && opened.step() && opened.position() == 1 && !opened.done() && !opened.step());
    const takt::replay_difference where = *opened.first_difference(), made{1, 2, 3, 4};
    CHECK(where.tick == 2 && where.last_equal_tick == 1 && where.actual_hash == takt::hash(other));
    CHECK(made.tick == 1 && made.last_equal_tick == 2 && made.recorded_hash == 3 && made.actual_hash == 4);
}

CASE(peers_find_a_desync) {
    const takt::rollback_options options{2, 0, 1, 3, 4, 5};
    CHECK(options.players == 2 && options.local_player == 0 && options.input_delay == 1);
    CHECK(options.window == 3 && options.hash_period == 4 && options.match == 5);
    adder one, other(2);
    takt::rollback_session<total> made(one, options), b(other, {2, 1, 1, 3, 4, 5}), a = std::move(made);
    made = std::move(a);
    takt::rollback_peer& peer = made;
    made.predict_with([](const total&) { return total{9}; });
    for (int i = 0; i != 9 && made.advance({1});) ++i;
    CHECK(peer.waits_for(1) && peer.counts().stalls == 1 && one.world().resource<total>()->value > 9);
    for (int i = 0; i != 16; ++i) {
        b.advance({2});
        CHECK(b.message_for(0).size() <= takt::max_peer_message_size);
        CHECK(peer.receive(1, b.message_for(0)) && b.receive(0, peer.message_for(1)));
        made.advance({1});
    }
    const takt::desync found = peer.first_desync().value(), listed{1, 2, 3, 4};
    CHECK(found.player == 1 && found.tick == 4 && found.local_hash != found.remote_hash && peer.ticks_ahead() > -4);
    CHECK(listed.player == 1 && listed.tick == 2 && listed.local_hash == 3 && listed.remote_hash == 4);
    const takt::rollback_counts counts{1, 2, 3, 4};
    CHECK(counts.rollbacks == 1 && counts.ticks_run_again == 2 && counts.longest_rollback == 3 && counts.stalls == 4);
    CHECK(peer.counts().rollbacks != 0 && takt::max_peer_message_size == 1200);
}

CASE(the_self_check_names_a_system_that_cheats) {
    adder app;
    CHECK(!takt::self_check(app, 2));
    std::int32_t hidden = 0;
    app.on_tick("cheat", [&](takt::resource<total> sum) { sum->value = ++hidden; });
    const takt::self_check_failure failure = takt::self_check(app).value(), made{1, "s", true, {}};
    CHECK(failure.tick == 2 && failure.system == "cheat" && !failure.in_commands && failure.differences.size() == 1);
    CHECK(check::contains(failure.message(), "cheat") && made.tick == 1 && made.in_commands);
}

} // namespace state_names
