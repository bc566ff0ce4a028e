#include <takt/app/app.hpp>
#include <takt/ext/c/takt.h>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

extern "C" takt_app* make_game_in_c(std::uint32_t threads);

namespace like_cpp_tests {

struct position {
    float x, y;
};
TAKT_DESCRIBE(position, x, y);
struct velocity {
    float x, y;
};
TAKT_DESCRIBE(velocity, x, y);
struct stick {
    float value;
};
TAKT_DESCRIBE(stick, value);
struct health {
    std::int32_t value;
};
TAKT_DESCRIBE(health, value);
TAKT_TRAITS(health, takt::trait::tracked);
struct score {
    std::uint64_t value;
};
TAKT_DESCRIBE(score, value);
struct label {
    std::string value;
};
TAKT_DESCRIBE(label, value);
TAKT_TRAITS(label, takt::trait::boxed);
struct hit {
    takt::entity victim;
    std::int32_t points;
};
TAKT_DESCRIBE(hit, victim, points);

void strike(takt::query<position, const velocity> all, takt::input<stick> sticks, takt::event_writer<hit> hits,
            takt::random_source dice, takt::service<const takt::clock> clock) {
    all.each([&](takt::entity e, position& p, const velocity& v) {
        p.x += v.x * sticks[1].value * clock->dt();
        if (const auto points = static_cast<std::int32_t>(dice.of(e).next() % 40); points < 4) hits.send({e, points});
    });
}

void hurt(takt::event_reader<hit> hits, takt::query<health> all, takt::local<score, "runs"> runs,
          takt::commands commands) {
    ++runs->value;
    for (const auto [victim, points] : hits) {
        health* const left = all.get<health>(victim);
        if (left == nullptr) continue;
        left->value -= points;
        if (left->value > 0) continue;
        commands.remove<health>(victim);
        const takt::pending child = commands.spawn(label{"grave"});
        commands.link<takt::child_of>(child, victim);
        if (points == 2) commands.unlink<takt::child_of>(child);
        if (points == 3) commands.destroy(victim);
    }
}

void count(takt::removed<health> gone, takt::query<takt::changed<health>> changed, takt::resource<score> total,
           takt::random_source dice) {
    total->value += changed.count() + dice.of(3).next() % 7 + (gone.empty() ? 0 : gone.end()[-1].bits());
}

class c_game {
public:
    explicit c_game(std::uint32_t threads) : app(make_game_in_c(threads)) { takt_app_world(app, &world); }
    c_game(const c_game&) = delete;
    c_game& operator=(const c_game&) = delete;
    ~c_game() { takt_app_destroy(app); }

    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t found = 0;
        EXPECT_EQ(takt_hash(world, &found), TAKT_OK) << takt_error_message();
        return found;
    }

    takt_app* app;
    takt_world* world = nullptr;
};

TEST(c_api, a_game_in_c_hashes_and_saves_like_the_same_in_cpp) {
    for (const std::uint32_t threads : {1U, 3U}) {
        takt::app app{takt::options{.threads = 1, .tick_rate = 50, .seed = 9}};
        for (int i = 0; i != 1500; ++i) app.world().spawn(position{}, velocity{static_cast<float>(i), 0}, health{3});
        app.on_tick("hurt", hurt);
        app.on_tick("strike", strike);
        app.on_tick("count", count).every(3);
        app.set_input(stick{0.25F}, 1);
        const c_game game(threads);
        std::string earlier;
        for (int tick = 0; tick != 12; ++tick) {
            ASSERT_EQ(game.hash(), takt::hash(app)) << "tick " << tick;
            if (tick == 5) earlier = *takt::save_bytes(app);
            app.step();
            ASSERT_EQ(takt_step(game.app, 1), TAKT_OK) << takt_error_message();
        }
        EXPECT_GT(app.world().query<const label>().count(), 50U);
        takt_bytes saved{};
        ASSERT_EQ(takt_save(game.world, &saved), TAKT_OK) << takt_error_message();
        EXPECT_TRUE(std::string_view(saved.data, saved.size) == *takt::save_bytes(app));
        takt_bytes_free(&saved);

        const c_game fresh(threads);
        ASSERT_EQ(takt_load(fresh.world, earlier.data(), earlier.size()), TAKT_OK) << takt_error_message();
        ASSERT_EQ(takt_step(fresh.app, 7), TAKT_OK) << takt_error_message();
        EXPECT_EQ(fresh.hash(), takt::hash(app));
    }
}

TEST(c_api, an_exception_from_a_callback_becomes_a_status) {
    const c_game game(2);
    takt_system system{};
    system.name = "throws";
    system.run = [](takt_world*, takt_query* const*, void*) -> int { throw std::runtime_error("from C++"); };
    ASSERT_EQ(takt_add_system(game.app, &system), TAKT_OK);
    EXPECT_EQ(takt_step(game.app, 1), TAKT_FAILED);
    EXPECT_STREQ(takt_error_message(), "takt_step: from C++");
}

} // namespace like_cpp_tests
