#include "ecs/validate.hpp"

#include <takt/ecs/reflect.hpp>
#include <takt/state/diff.hpp>

#include <gtest/gtest.h>
#include <support/watched_game.hpp>

#include <thread>

namespace watching_test {

using namespace watched;

struct unused {
    int value = 0;
};
TAKT_DESCRIBE(unused, value);
TAKT_TRAITS(unused, takt::trait::tracked);

template <class T>
void glance(takt::query<takt::changed<T>> /*changed*/, takt::query<takt::added<T>> /*added*/,
            takt::removed<T> /*removed*/) {}

class watcher {
public:
    watcher(takt::app<>& app, std::uint64_t seed) : app_(app), random_(seed) {}

    void operator()(bool holding) {
        takt::world& world = app_.world();
        switch (random_.below(holding ? 4 : 16)) {
        case 0: ASSERT_TRUE(takt::save_bytes(app_)); break;
        case 1: static_cast<void>(takt::diff(world, copy_, 1)); break;
        case 2: observe<stunned>(), observe<armour>(); break;
        case 3: observe<motto>(), observers_.emplace_back(world.on_destroy([] {})); break;
        case 4: observers_.clear(); break;
        case 5: static_cast<void>(takt::hash(app_)); break;
        case 6: kept_ = app_.snapshot(); break;
        case 7: app_.frame({}); break;
        case 8: add_frame_system(); break;
        case 9: take_a_detour(); break;
        case 10: world.shrink_to_fit(); break;
        case 11:
            copy_.restore(app_.snapshot());
            EXPECT_EQ(*takt::save_bytes(copy_), *takt::save_bytes(app_));
            break;
        default: break;
        }
        if (!holding) takt::detail::validate(world);
    }

private:
    template <class T>
    void observe() {
        observers_.emplace_back(random_.below(2) == 0 ? app_.world().on_remove<T>([] {})
                                                      : app_.world().on_add<T>([] {}));
    }

    void add_frame_system() {
        const std::string name = "frame " + std::to_string(frame_systems_++);
        switch (random_.below(5)) {
        case 0: app_.on_frame(name, glance<armour>); break;
        case 1: app_.on_frame(name, glance<motto>); break;
        case 2: app_.on_frame(name, glance<stunned>); break;
        case 3: app_.on_frame(name, glance<unused>); break;
        default: app_.on_frame(name, [](takt::event_reader<cry> /*cries*/, takt::local<int> runs) { ++*runs; });
        }
    }

    void take_a_detour() {
        const takt::snapshot before = app_.snapshot();
        app_.world().query<armour>().each([](armour& a) { ++a.plates; });
        app_.world().spawn(motto{"lost"}, unused{});
        app_.step(random_.below(3));
        app_.restore(before);
    }

    takt::app<>& app_;
    takt::rng random_;
    takt::world copy_;
    takt::snapshot kept_;
    std::vector<takt::scoped_connection> observers_;
    int frame_systems_ = 0;
};

TEST(watching, any_mix_of_watchers_leaves_the_hash_and_the_save_the_same) {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const std::string alone = game(1).play(seed, [](bool) {});
        game seen(seed % 2 == 0 ? 1 : 3);
        watcher look(seen.app, seed + 100);
        ASSERT_TRUE(seen.play(seed, look) == alone) << "seed " << seed;
    }
}

TEST(watching, a_bulk_removal_lists_the_last_page_first_with_or_without_an_observer) {
    for (const bool observed : {false, true}) {
        takt::app app({.threads = 1});
        std::vector<entity> gone;
        app.on_tick("list", [&](takt::removed<armour> removed) { gone.assign(removed.begin(), removed.end()); });
        std::vector<entity> expected(66);
        app.world().spawn_many(expected, armour{});
        if (observed) app.world().on_remove<armour>([] {});
        app.world().remove<armour>(app.world().query<>());
        app.step();
        std::rotate(expected.begin(), expected.begin() + 64, expected.end());
        EXPECT_EQ(gone, expected);
    }
}

TEST(watching, a_reused_world_keeps_no_marks_of_earlier_snapshots) {
    game level(1);
    level.app.world().spawn(armour{});
    takt::world reused;
    reused.restore(level.app.snapshot());
    takt::app plain({.threads = 1});
    plain.world().spawn(armour{});
    reused.restore(plain.snapshot());
    EXPECT_EQ(*takt::save_bytes(reused), *takt::save_bytes(plain));
    takt::world second_hand;
    second_hand.restore(reused.snapshot());
    EXPECT_EQ(*takt::save_bytes(second_hand), *takt::save_bytes(plain));
}

TEST(watching, threads_may_hash_save_snapshot_and_read_one_world_at_once) {
    game played(1);
    const std::string expected = played.play(7, [](bool) {});
    for (int round = 0; round != 5; ++round) {
        played.app.world().query<armour, takt::optional<motto>>().each([](armour&, motto*) {});
        const takt::world& shared = played.app.world();
        const auto look = [&] {
            takt::world copy;
            copy.restore(shared.snapshot());
            int plates = 0;
            shared.query<const armour>().each([&](const armour& a) { plates += a.plates; });
            EXPECT_GT(plates, 0);
            EXPECT_TRUE(std::to_string(takt::hash(shared)) + *takt::save_bytes(shared) == expected);
            EXPECT_TRUE(takt::diff(shared, copy).empty());
        };
        std::thread other(look);
        look();
        other.join();
    }
}

} // namespace watching_test
