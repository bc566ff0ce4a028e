#include "gfx/sheets.hpp"

#include <takt/app/app.hpp>
#include <takt/state/hash.hpp>
#include <takt/systems/sprites.hpp>

#include <gtest/gtest.h>

namespace sprite_system_tests {

using takt::sprite_playback;

struct diary {
    std::string text;
};
TAKT_DESCRIBE(diary, text);

void listen(takt::event_reader<takt::sprite_frame_changed> changed, takt::event_reader<takt::sprite_looped> looped,
            takt::event_reader<takt::sprite_finished> finished, takt::resource<diary> heard,
            takt::service<const takt::clock> clock) {
    const std::string when = "@" + std::to_string(clock->tick() + 1) + " ";
    for (const auto& event : changed) heard->text += std::to_string(event.frame) + when;
    for (const auto& event : looped) heard->text += "loop" + std::to_string(event.times) + when;
    for (const auto& event : finished) heard->text += "end" + std::to_string(event.animation) + when;
}

struct theatre {
    explicit theatre(unsigned threads, int extras = 0) : app{{.threads = threads}, sheet} {
        // Listening first leaves events unread between ticks, where snapshots are taken.
        app.on_tick("listen", listen);
        app.on_tick("sprites", takt::play_sprites<>);
        for (int i = 0; i < extras; ++i) {
            sprite_playback playback = sprite_playback::start(sheet, static_cast<std::uint32_t>(i % 8));
            playback.speed = 0.3f + static_cast<float>(i % 37) / 10;
            app.world().spawn(playback);
        }
    }

    std::string heard() { return app.world().resource<diary>()->text; }
    std::vector<sprite_playback> playbacks() {
        std::vector<sprite_playback> all;
        app.world().query<const sprite_playback>().each([&](const sprite_playback& each) { all.push_back(each); });
        return all;
    }

    const takt::sprite_sheet sheet = gfx_tests::numbered_sheet();
    takt::app<const takt::sprite_sheet&> app;
};

TEST(play_sprites, sends_each_event_in_the_tick_that_its_time_is_reached) {
    theatre stage{1};
    stage.app.step(1);
    stage.app.world().spawn(*sprite_playback::start(stage.sheet, "two"));
    stage.app.step(100);
    EXPECT_EQ(stage.heard(), "5@8 4@14 loop1@14 5@20 loop1@20 end6@26 ");
}

TEST(play_sprites, leaves_a_paused_sprite_alone) {
    theatre stage{1};
    const takt::entity held =
        stage.app.world().spawn(*sprite_playback::start(stage.sheet, "once"), takt::paused<sprite_playback>{});
    stage.app.step(50);
    stage.app.world().remove<takt::paused<sprite_playback>>(held);
    stage.app.step(50);
    EXPECT_EQ(stage.heard(), "8@57 end7@63 ");
}

TEST(play_sprites, runs_alike_after_a_restore_and_at_any_thread_count) {
    theatre serial{1, 400};
    serial.app.step(40);

    theatre rewound{3, 400};
    rewound.app.step(13);
    const takt::snapshot middle = rewound.app.snapshot();
    const std::vector<sprite_playback> then = rewound.playbacks();
    rewound.app.step(50);
    EXPECT_FALSE(rewound.playbacks() == then);
    rewound.app.restore(middle);
    EXPECT_TRUE(rewound.playbacks() == then);
    rewound.app.step(27);
    EXPECT_TRUE(rewound.playbacks() == serial.playbacks());
    EXPECT_TRUE(rewound.heard() == serial.heard());
    EXPECT_EQ(takt::hash(rewound.app), takt::hash(serial.app));
}

struct quick_sheet : takt::sprite_sheet {};
struct slow_sheet : takt::sprite_sheet {};
struct slow {};

TEST(play_sprites, serves_several_sheets_through_filters) {
    takt::app app{takt::options{.threads = 1}, quick_sheet{gfx_tests::numbered_sheet()},
                  slow_sheet{gfx_tests::numbered_sheet(900)}};
    app.on_tick("quick", takt::play_sprites<quick_sheet, takt::without<slow>>);
    app.on_tick("slow", takt::play_sprites<slow_sheet, takt::with<slow>>);
    const takt::entity hare = app.world().spawn(*sprite_playback::start(app.service<quick_sheet>(), "walk"));
    const takt::entity snail = app.world().spawn(*sprite_playback::start(app.service<slow_sheet>(), "walk"), slow{});
    app.step(12);
    EXPECT_EQ(app.world().get<sprite_playback>(hare)->frame, 2U);
    EXPECT_EQ(app.world().get<sprite_playback>(snail)->frame, 1U);
}

} // namespace sprite_system_tests
