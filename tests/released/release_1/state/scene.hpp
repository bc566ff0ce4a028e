// The states that the saves, replays and peer messages of files/ hold, and the steps by which release 1 wrote them.
#pragma once

#include "../check.hpp"

#include <takt/state/hash.hpp>
#include <takt/state/replay.hpp>
#include <takt/state/rollback.hpp>
#include <takt/state/save.hpp>
#include <takt/takt.hpp>

#include <array>
#include <chrono>
#include <limits>
#include <optional>

namespace scene {
struct grams {
    float value;
};
} // namespace scene

template <>
struct takt::stored_as<scene::grams> {
    using type = float;
};

namespace scene {

using namespace std::chrono_literals;
template <class T>
using limits = std::numeric_limits<T>;

enum class mood : std::int16_t { sad = -300, glad = 7 };
TAKT_DESCRIBE_ENUM(mood, sad, glad);
enum class nameless : std::uint64_t { large = 1ULL << 63 };

struct numbers {
    bool flag = false;
    char letter = 0;
    std::int8_t i8 = 0;
    std::int16_t i16 = 0;
    std::int32_t i32 = 0;
    std::int64_t i64 = 0;
    std::uint8_t u8 = 0;
    std::uint16_t u16 = 0;
    std::uint32_t u32 = 0;
    std::uint64_t u64 = 0;
    float f32 = 0;
    double f64 = 0;
    mood feeling = mood::glad;
    nameless code{};
    grams weight{};
    std::chrono::milliseconds age{};
    takt::entity other;
};
TAKT_DESCRIBE(numbers, flag, letter, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64, feeling, code, weight, age, other);

struct place {
    float x = 0, y = 0;
};
TAKT_DESCRIBE(place, x, y);
struct cell {
    std::uint8_t kind = 0, height = 0;
};
TAKT_DESCRIBE(cell, kind, height);
struct marked {};
TAKT_DESCRIBE_AS(marked, "scene.marked");

template <class T, int Count>
struct row {
    T items[Count]{};
};
template <class T, int Count>
TAKT_DESCRIBE((row<T, Count>), items);

struct room {
    std::string label;
    std::vector<room> inner;
    std::optional<place> door;
    std::array<std::string, 2> signs;
    std::vector<std::optional<std::vector<std::int16_t>>> shelves;
    std::vector<float> odd;
    std::vector<takt::entity> guests;
    std::vector<cell> floor;
    std::vector<marked> tags;
    row<row<std::uint16_t, 2>, 2> grid;
};
TAKT_DESCRIBE(room, label, inner, door, signs, shelves, odd, guests, floor, tags, grid);
TAKT_TRAITS(room, takt::trait::boxed);

struct looks {
    takt::rng dice;
    takt::curve bend, stairs;
    takt::camera view;
    takt::rect area;
    takt::color tint;
    takt::track_cursor<double> cursor;
};
TAKT_DESCRIBE(looks, dice, bend, stairs, view, area, tint, cursor);

struct health {
    std::int32_t points = 0;
};
TAKT_DESCRIBE(health, points);
TAKT_TRAITS(health, takt::trait::tracked);
struct cache {
    void* address = nullptr;
};
TAKT_TRAITS(cache, takt::trait::transient);
struct follows {};
TAKT_DESCRIBE(follows);
struct held_by {};
TAKT_DESCRIBE(held_by);
TAKT_TRAITS(held_by, takt::trait::dies_with_target);

struct ledger {
    std::uint64_t sum = 0;
    std::vector<std::uint32_t> counts;
};
TAKT_DESCRIBE(ledger, sum, counts);
struct news {
    std::string text;
    takt::entity about;
};
TAKT_DESCRIBE(news, text, about);
struct pad {
    std::int8_t move = 0;
    bool fire = false;
    float aim = 0;
};
TAKT_DESCRIBE(pad, move, fire, aim);
struct order {
    numbers all;
    room where;
};
TAKT_DESCRIBE(order, all, where);

inline takt::save_schema schema() {
    return takt::save_schema(3)
        .types<numbers, place, marked, room, looks, health, row<double, 3>, ledger>()
        .relations<follows, held_by>();
}

inline numbers lowest(takt::entity other) {
    return {false,     '\xE9',
            INT8_MIN,  INT16_MIN,
            INT32_MIN, INT64_MIN,
            1,         2,
            3,         4,
            -0.0F,     limits<double>::quiet_NaN(),
            mood::sad, nameless::large,
            {-1.5F},   -5ms,
            other};
}

inline numbers highest() {
    return {true,
            'z',
            INT8_MAX,
            INT16_MAX,
            INT32_MAX,
            INT64_MAX,
            UINT8_MAX,
            UINT16_MAX,
            UINT32_MAX,
            UINT64_MAX,
            -limits<float>::quiet_NaN(),
            -0.0,
            mood::glad,
            {},
            {0.1F},
            1h,
            {}};
}

inline room hall(takt::entity guest) {
    return {std::string("h\xC3\xA4ll \"A\"\n\0\xFF", 12),
            {room{.label = "cellar", .door = place{1, -2}}, room{}},
            std::nullopt,
            {"", std::string(200, 'x')},
            {std::nullopt, std::vector<std::int16_t>{}, std::vector<std::int16_t>{-1, 2}},
            {-0.0F, limits<float>::quiet_NaN(), -limits<float>::infinity(), limits<float>::denorm_min()},
            {guest, {}},
            {{1, 2}, {3, 4}, {5, 6}},
            {{}, {}},
            {{{{1, 2}}, {{3, 4}}}}};
}

/// A full page, pages with holes, a page that was emptied, ids that were used again, and every kind of field.
inline void fill(takt::world& world) {
    std::vector<takt::entity> crowd(200);
    world.spawn_many(std::span<takt::entity>(crowd), place{});
    for (std::size_t i = 0; i != crowd.size(); ++i) {
        world.get<place>(crowd[i])->x = static_cast<float>(i) / 4;
        if ((i >= 64 && i < 128) || (i >= 128 && i % 3 == 0)) world.destroy(crowd[i]);
    }
    for (std::int32_t i = 0; i != 4; ++i) world.spawn(place{0, 1}, health{3 + 4 * i}, marked{});
    const takt::entity ship = world.spawn(takt::name{"ship"}, highest(), row<double, 3>{{1, -0.0, 1e300}});
    const takt::entity gun = world.spawn(takt::name{"gun"}, lowest(ship), hall(ship));
    const takt::entity flag = world.spawn(lowest(crowd[70]), cache{});
    world.link<takt::child_of>(gun, ship);
    world.link<takt::child_of>(flag, ship, gun);
    world.link<follows>(flag, gun);
    world.link<follows>(crowd[1], gun);
    world.link<held_by>(crowd[2], crowd[3]);
    world.spawn(takt::prefab(world, ship), takt::name{"second ship"});
    world.clone(gun, marked{});
    world.spawn();
    world.spawn(looks{takt::rng(9),
                      takt::curve::cubic_bezier(0.1F, 0.2F, 0.3F, 1.4F),
                      takt::curve::steps(3, takt::jump::both),
                      {{1, 2}, 3, 4},
                      {1, 2, 3, 4},
                      {5, 6, 7, 8},
                      {2.5, takt::direction::backward, 4}});
    world.set_resource(ledger{7, {1, 2}});
}

inline takt::sprite_sheet sheet() {
    return takt::sprite_sheet({.images = {{}},
                               .frames = {{.duration = 70ms}, {}, {}},
                               .animations = {{"swing", {0, 1, 2}, takt::sprite_direction::pingpong},
                                              {"once", {2, 1}, takt::sprite_direction::forward, 1}}});
}

inline void act(takt::input<pad> pads, takt::query<place, health> all, takt::random_source random,
                takt::local<std::int32_t> runs, takt::local<std::vector<float>> aims, takt::commands commands,
                takt::event_writer<news> out) {
    ++*runs;
    aims->push_back(pads[1].aim);
    all.par_each([&](takt::entity e, place& at, health& life) {
        at.x += takt::math::sin(at.y + random.of(e).unit()) * static_cast<float>(pads[e.index() % 2].move);
        if (random.of(e).chance(0.6F) && --life.points == 0) commands.destroy(e);
    });
    if (pads[0].fire || pads[1].fire) commands.spawn(place{}, health{2});
    out.send({"run " + std::to_string(*runs), {}});
}

inline void obey(takt::input<order> orders, takt::commands commands, takt::event_writer<news> out) {
    commands.spawn(orders->all, orders->where);
    out.send({"obeyed", orders->all.other});
}

/// It runs rarely, so that saves hold its unread events and marks.
inline void tally(takt::query<const health, takt::changed<health>> changed, takt::removed<health> gone,
                  takt::event_reader<news> heard, takt::event_reader<takt::timer_fired<marked>> fired,
                  takt::event_reader<takt::tween_finished<place>> ended,
                  takt::event_reader<takt::sprite_frame_changed> turned, takt::event_reader<takt::sprite_looped> looped,
                  takt::event_reader<takt::sprite_finished> stopped, takt::resource<ledger> book) {
    changed.each([&](takt::entity e, const health&) { book->sum = book->sum * 31 + e.bits(); });
    for (const takt::entity e : gone) book->sum = book->sum * 37 + e.bits();
    for (const news& item : heard) book->sum = book->sum * 41 + item.text.size();
    for (const std::size_t count : {fired.size(), ended.size(), turned.size(), looped.size(), stopped.size()})
        book->counts.push_back(static_cast<std::uint32_t>(count));
}

inline pad script(std::uint64_t player, std::uint64_t tick) {
    takt::rng dice = takt::rng(tick / (2 + player)).fork(player);
    return {static_cast<std::int8_t>(dice.between(-1, 1)), dice.chance(0.5F), dice.unit()};
}

/// An app with its systems, and no entities before `populate`.
struct game : takt::app<takt::sprite_sheet> {
    explicit game(const takt::options& options = {.threads = 1, .tick_rate = 20, .seed = 11}, bool takes_orders = true)
        : app(options, sheet()) {
        on_start("found", [](takt::resource<ledger> book) { book->sum += 1000; });
        on_tick("act", act);
        if (takes_orders) on_tick("obey", obey).every(8, 2);
        install(takt::timer_systems<marked>{});
        install(takt::tween_systems<place>{});
        on_tick("sprites", takt::play_sprites<>);
        end_stage();
        on_tick("tally", tally).every(12);
        on_tick("greet", [](takt::query<takt::added<health>> fresh, takt::resource<ledger> book) {
            book->sum += fresh.count();
        }).every(4);
        on_tick("flood", [](takt::resource<ledger> book) { book->sum = 0; });
    }

    void populate() {
        takt::world& in = world();
        fill(in);
        in.spawn(takt::timer<marked>{.period = 130ms, .repeat = takt::endless});
        in.spawn(takt::timer<marked>{.period = 1s}, takt::paused<marked>{});
        in.spawn(place{}, takt::tween<place>{{0, 0}, {8, 3}, 300ms, takt::ease::out_bounce, true, 3, 20ms});
        in.spawn(place{}, takt::tween<place, takt::ease>{{1, 1}, {2, 5}, 200ms, takt::ease::in_sine});
        in.spawn(place{}, takt::keyframes<place>{.keys = {{{2, 2}, 400ms, takt::curve::steps(3)}, {{0, 9}, 400ms}}});
        in.spawn(takt::sprite_playback::start(service<takt::sprite_sheet>(), 0U));
        in.spawn(takt::sprite_playback::start(service<takt::sprite_sheet>(), 1U));
        set_enabled("flood", false);
    }

    void play(int ticks) {
        for (; ticks != 0; --ticks) {
            const std::uint64_t tick = clock().tick();
            set_input(script(0, tick), 0);
            set_input(script(1, tick), 1);
            set_input(tick % 16 < 8 ? order{highest(), hall({})} : order{lowest(world().find("ship")), {}});
            step();
        }
    }
};

inline std::string write_world_save() {
    takt::world world;
    fill(world);
    return *check::ok(takt::save_bytes(world, schema()));
}

inline std::string write_app_save() {
    game app;
    app.populate();
    app.play(11);
    return *check::ok(takt::save_bytes(app, schema()));
}

/// It holds a rewind, and an edit from outside, for which the replay gets a second save.
inline std::string write_replay() {
    game app;
    app.populate();
    auto recorder = check::ok(takt::replay_recorder::start(app, "written.replay", {2, "every kind", schema()}));
    app.play(6);
    const takt::snapshot fork = app.snapshot();
    app.play(3);
    app.restore(fork);
    app.play(7);
    app.world().destroy(app.world().find("second ship"));
    app.play(8);
    check::ok(recorder->finish());
    return check::read("written.replay");
}

struct peer {
    explicit peer(unsigned me) : player(me), session(populated(app), {2, me, 1, 8, 4, 77}) {}
    static takt::app_ref populated(game& app) {
        app.populate();
        return app;
    }
    void advance() { CHECK(session.advance(script(player, app.clock().tick()))); }
    std::string message() {
        const std::span<const std::byte> bytes = session.message_for(1 - player);
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
    void receive(const std::string& bytes) { check::ok(session.receive(1 - player, std::as_bytes(std::span(bytes)))); }

    unsigned player;
    game app{{.threads = 1, .tick_rate = 20}, false}; // a session carries one type of input
    takt::rollback_session<pad> session;
};

constexpr int rounds = 6;
constexpr int ticks_in_a_round = 3;

} // namespace scene
