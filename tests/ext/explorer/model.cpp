#include "client.hpp"

#include "state/kinds/estate.hpp"
#include "support/watched_game.hpp"

namespace explorer_tests::model {

/// While the game holds a pointer, nothing may restore it.
void look_at_random(client& call, takt::rng& random, bool holding) {
    takt::app_ref app = call.service.app;
    const std::uint64_t now = app.clock().tick();
    const std::string earlier =
        std::to_string(now - random.below(static_cast<std::uint32_t>(std::min<std::uint64_t>(now, 5) + 1)));
    call.subject = entity::from_bits(takt::detail::world_view(app.world()).entity_at(random.below(150)).bits());
    const std::pair<const char*, std::string> looks[] = {
        {"entities", R"("search": "arm -mot", "limit": 3)"},
        {"entity", R"("entity": @)"},
        {"resources", ""},
        {"query", R"("text": "armour, ?motto", "limit": 3)"},
        {"sample", R"("text": "armour", "x": "armour.plates", "y": "armour.plates", "limit": 9)"},
        {"changes", R"("from": )" + earlier},
        {"changed", R"("group": "armour", "limit": 3)"},
        {"series", R"("entity": @, "path": "armour.plates")"},
        {"memory", ""},
        {"blame", R"("path": "chronicle.digest")"},
        {"seek", R"("tick": )" + earlier}};
    const auto& [method, parameters] = looks[random.below(holding ? 9 : 11)];
    json answer = call.answer(method, parameters);
    EXPECT_GE(answer["error"].is_null() ? 0 : answer["error"]["code"].get<int>(), 0) << answer;
    if (answer["result"].contains("reproduced")) {
        EXPECT_EQ(answer["result"]["reproduced"], true);
    }
    if (app.clock().tick() != now) call("seek", R"("tick": )" + std::to_string(now));
}

TEST(explorer_model, no_look_and_no_trip_through_time_changes_the_game) {
    for (const unsigned seed : {1U, 2U}) {
        const std::string alone = watched::game(1).play(seed, [](bool) {});
        watched::game game(seed);
        client call(game.app, {.history_ticks = 8});
        takt::rng random(seed);
        const auto look = [&](bool holding) {
            if (random.chance(0.5F)) look_at_random(call, random, holding);
        };
        EXPECT_TRUE(game.play(seed, look) == alone) << "seed " << seed;
    }
}

/// Each path that is offered must lead back to its own value, and each element must be the one that goes.
void try_every_part(client& call, const json& node, int& tried) {
    const std::string where = R"("entity": @, "path": )" + node["path"].dump();
    if (node["editable"] == false) return;
    if (!node.contains("size")) {
        ++tried;
        EXPECT_EQ(call("set", where + R"(, "text": )" + node["text"].dump())["text"], node["text"]);
        return;
    }
    for (const json& child : node["children"]) try_every_part(call, child, tried);
    if (!node.value("resizable", false) || node["size"] == 0 || node["size"] != node["children"].size()) return;
    const takt::snapshot before = call.service.app.snapshot();
    json rest = node["children"];
    rest.erase(0);
    EXPECT_EQ(each(call("erase", where + R"(, "index": 0)")["children"], "text"), each(rest, "text")) << where;
    call.service.app.restore(before);
}

TEST(explorer_model, every_kind_of_field_can_be_shown_and_written_back) {
    takt::app app{takt::options{.threads = 1}};
    client call(app);
    takt::rng random(3);
    const entity known[] = {app.world().spawn(), app.world().spawn()};
    int tried = 0;
    for (int round = 0; round != 3; ++round) {
        estates::estate made;
        for (int i = 0; i != 60; ++i) estates::change(made, random, known[i % 2]);
        call.subject = app.world().spawn(std::move(made));
        const std::uint64_t before = takt::hash(app);
        try_every_part(call, call("entity", R"("entity": @)")["components"][0], tried);
        EXPECT_EQ(takt::hash(app), before);
    }
    EXPECT_GT(tried, 60);
}

} // namespace explorer_tests::model
