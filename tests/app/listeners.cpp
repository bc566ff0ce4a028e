#include "app/app_view.hpp"

#include <takt/app/app.hpp>

#include <gtest/gtest.h>

#include <optional>

namespace listeners_test {

struct recorder final : takt::detail::app_listener {
    void tick_begins() override { heard += "begins, "; }
    [[nodiscard]] bool follows_each_system() const noexcept override { return each_system; }
    void system_ran(std::string_view system, bool after_commands) override {
        heard.append(system).append(after_commands ? " applied, " : " ran, ");
    }
    void tick_ended() override {
        heard += "ended, ";
        if (ends != nullptr) ends->detach();
    }
    void after_tick() override { heard += "after, "; }
    void frame_recorded() override { heard += "recorded, "; }
    void frame_ended() noexcept override { ++frames_ended; }
    void after_frame() override { heard += "idle, "; }

    std::string heard;
    int frames_ended = 0;
    bool each_system = false;
    takt::detail::app_listener* ends = nullptr;
};

TEST(listener, hears_a_tick_and_a_frame_in_order) {
    takt::app app;
    recorder all;
    bool throws = false;
    app.on_start("a", [] {});
    app.on_tick("b", [&](takt::effects<int> out) { out.send(1); });
    app.on_frame("c", [&] { throws ? throw 1 : void(); });
    app.on_effect<int>([&](int) { all.heard += "effect, "; });
    takt::detail::app_view(app).attach(all);
    all.each_system = true;
    app.step();
    app.frame({});
    EXPECT_EQ(std::exchange(all.heard, {}),
              "begins, a ran, a applied, b ran, b applied, ended, effect, after, recorded, idle, ");
    all.each_system = false;
    throws = true;
    app.step();
    EXPECT_THROW(app.frame({}), int);
    EXPECT_EQ(all.heard, "begins, ended, effect, after, ");
    EXPECT_EQ(all.frames_ended, 2);
}

TEST(listener, may_leave_during_a_call_and_end_before_or_after_its_app) {
    recorder first, second;
    {
        takt::app app;
        std::optional<recorder> brief(std::in_place);
        for (recorder* each : {&*brief, &first, &second}) takt::detail::app_view(app).attach(*each);
        brief.reset();
        first.ends = &second;
        app.step();
        EXPECT_EQ(first.heard, "begins, ended, after, ");
        EXPECT_EQ(second.heard, "begins, ");
        EXPECT_TRUE(first.attached());
    }
    EXPECT_FALSE(first.attached());
}

} // namespace listeners_test
