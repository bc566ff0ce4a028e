#include <takt/app/app.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>
#include <takt/systems/tweens.hpp>

#include <gtest/gtest.h>

namespace field_tweens_test {

using namespace std::chrono_literals;

struct point {
    float x = 0, y = 0;
};
TAKT_DESCRIBE(point, x, y);

struct figure {
    point at;
    float alpha = 0;
    int steps = 0;
};
TAKT_DESCRIBE(figure, at, alpha, steps);

using alpha = takt::field<&figure::alpha>;
using height = takt::field<&figure::at, &point::y>;

struct game : takt::app<> {
    game() : app(takt::options{.threads = 2, .tick_rate = 10}) {
        on_tick("walk", [](takt::query<figure> all) { all.each([](figure& f) { ++f.steps, f.at.x += 1; }); });
        install(takt::tween_systems<alpha>{});
        install(takt::tween_systems<height>{});
        on_tick("count", [this](takt::event_reader<takt::tween_finished<alpha>> done) { faded += done.size(); });
        hero = world().spawn(figure{}, takt::tween<alpha>{.start = 1, .end = 0, .duration = 400ms},
                             takt::keyframes<height>{.keys = {{8, 200ms}, {0, 800ms}}});
    }
    const figure& now() { return *world().get<const figure>(hero); }

    takt::entity hero;
    std::size_t faded = 0;
};

TEST(field_tweens, are_named_after_their_fields) {
    EXPECT_EQ(takt::type_of<takt::tween<height>>().stable_name(), "takt.tween<takt.field<figure,at,y>,takt.curve>");
}

TEST(field_tweens, write_their_own_field_until_they_finish) {
    game app;
    app.step(2);
    EXPECT_EQ(std::tuple(app.now().alpha, app.now().at.y, app.now().at.x, app.now().steps), std::tuple(0.5F, 8, 2, 2));
    app.step(2);
    EXPECT_EQ(std::tuple(app.now().alpha, app.now().at.y, app.faded), std::tuple(0, 6, 1U));
    app.world().get<figure>(app.hero)->alpha = 7;
    app.step();
    EXPECT_EQ(std::tuple(app.now().alpha, app.faded), std::tuple(7, 1U));
}

TEST(field_tweens, pause_by_field_or_by_component) {
    game app;
    app.world().add(app.hero, takt::paused<alpha>{});
    app.step();
    EXPECT_EQ(std::tuple(app.now().alpha, app.now().at.y), std::tuple(0, 4));
    app.world().add(app.hero, takt::paused<figure>{});
    app.step();
    EXPECT_EQ(app.now().at.y, 4);
}

TEST(field_tweens, go_on_after_a_load) {
    game app, loaded;
    app.step();
    ASSERT_TRUE(takt::load_bytes(loaded, *takt::save_bytes(app)));
    app.step(2), loaded.step(2);
    EXPECT_EQ(loaded.now().alpha, 0.25F);
    EXPECT_EQ(takt::hash(loaded), takt::hash(app));
}

struct ghost : figure {};
TAKT_DESCRIBE(ghost, TAKT_BASE(figure));

TEST(field_tweens, drive_an_inherited_field_of_the_component_that_they_name) {
    using fading = takt::field_of<ghost, &ghost::alpha>;
    takt::app app;
    app.install(takt::tween_systems<alpha>{});
    app.install(takt::tween_systems<fading>{});
    const takt::entity e = app.world().spawn(ghost{}, figure{}, takt::tween<fading>{.start = 0, .end = 9});
    app.step();
    EXPECT_EQ(app.world().get<const ghost>(e)->alpha, 9);
    EXPECT_EQ(app.world().get<const figure>(e)->alpha, figure{}.alpha);
}

} // namespace field_tweens_test
