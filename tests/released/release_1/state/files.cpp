#include "scene.hpp"

#include <takt/state/diff.hpp>

#include <cmath>

namespace kept_files {

CASE(the_world_save_loads_whole) {
    takt::world world;
    check::ok(takt::load(world, check::kept("world.save"), scene::schema()));
    RECORDED(0x9FD47E3529D7D37D, takt::hash(world));
    const takt::entity ship = world.find("second ship"), gun = world.find(ship, "gun");
    const scene::numbers& low = *world.get<const scene::numbers>(gun);
    const scene::room& hall = *world.get<const scene::room>(gun);
    CHECK(low.other == ship && low.i64 == INT64_MIN && std::signbit(low.f32) && std::isnan(low.f64));
    CHECK(hall.label.size() == 12 && hall.inner[0].door->y == -2 && hall.guests[0] == ship);
    takt::world fresh;
    scene::fill(fresh);
    CHECK(takt::diff(world, fresh).empty());

    world.destroy(ship);
    world.spawn_many(120, scene::marked{});
    RECORDED(0x9123F9D0736615E5, takt::hash(world));
}

CASE(the_app_save_loads_and_runs_on) {
    for (const unsigned threads : {1U, 3U}) {
        scene::game app({.threads = threads});
        check::ok(takt::load(app, check::kept("app.save"), scene::schema()));
        CHECK(app.clock().tick() == 11 && app.clock().rate() == 20 && !app.enabled("flood"));
        RECORDED(0x5564E06E2AB5A080, takt::hash(app));
        CHECK(*check::ok(takt::save_bytes(app, scene::schema())) == check::read(check::kept("app.save")));
        app.play(30);
        RECORDED(0x778685E792F531B0, takt::hash(app));
    }
}

CASE(the_replay_plays_and_runs_on) {
    scene::game app({.threads = 2});
    auto player = check::ok(takt::replay_player::open(check::kept("app.replay")));
    CHECK(player->note() == "every kind" && player->length() == 21 && !player->cut_off());
    check::ok(player->start(app, scene::schema()));
    RECORDED(0xED3216B5938E2A0A, takt::hash(app));
    check::ok(player->run());
    RECORDED(0x55D33F9A2BE9B0F8, takt::hash(app));
    app.play(10);
    RECORDED(0x4011F310C379E3CB, takt::hash(app));
}

CASE(the_replay_plays_up_to_a_cut) {
    const std::string whole = check::read(check::kept("app.replay"));
    scene::game app;
    auto player = check::ok(takt::replay_player::from_bytes(whole.substr(0, whole.size() / 2)));
    check::ok(player->start(app, scene::schema()));
    check::ok(player->run());
    CHECK(player->cut_off() && player->length() != 0);
    RECORDED(0x788D8B1B376F2588, takt::hash(app));
}

CASE(the_same_states_give_the_same_bytes) {
    CHECK(scene::write_world_save() == check::read(check::kept("world.save")));
    CHECK(scene::write_app_save() == check::read(check::kept("app.save")));
    CHECK(scene::write_replay() == check::read(check::kept("app.replay")));
}

// The file holds what player 1 sent at the end of each round, each message after two bytes of length.
CASE(a_peer_of_release_1_is_understood) {
    const std::string all = check::read(check::kept("peer.messages"));
    std::vector<std::string> messages;
    for (std::size_t at = 0; at < all.size(); at += 2 + messages.back().size())
        messages.push_back(
            all.substr(at + 2, static_cast<unsigned char>(all[at]) + 256U * static_cast<unsigned char>(all[at + 1])));
    CHECK(messages.size() == scene::rounds);

    scene::peer local(0), remote(1);
    for (const std::string& message : messages) {
        for (int i = 0; i != scene::ticks_in_a_round; ++i) local.advance();
        CHECK(!local.message().empty());
        local.receive(message);
    }
    local.session.settle();
    CHECK(local.session.confirmed_tick() == 18 && local.session.verified_tick() >= 12 && !local.session.first_desync());
    RECORDED(0xFF3179DFD3A17B42, takt::hash(local.app));
    for (int i = 0; i != scene::ticks_in_a_round; ++i) remote.advance();
    CHECK(remote.message() == messages[0]);
}

} // namespace kept_files
