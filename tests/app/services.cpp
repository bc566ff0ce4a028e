#include <takt/app/app.hpp>
#include <takt/app/schedule.hpp>

#include <support/violation.hpp>

#include <memory>
#include <mutex>

namespace services_test {
using namespace std::chrono_literals;

struct speaker {
    virtual ~speaker() = default;
    virtual void say(const std::string& words) = 0;
};

struct padding {
    virtual ~padding() = default;
    int before_the_interface = 0;
};

struct recorder final : padding, speaker {
    void say(const std::string& words) override { heard += words; }
    std::string heard;
};

struct shouter final : speaker {
    void say(const std::string& words) override { heard += words + "!"; }
    std::string heard;
};

struct immovable {
    explicit immovable(int start) : value(start) {}
    std::mutex lock;
    int value;
};

void greet(takt::service<speaker> out) { out->say("hello"); }

struct greet_directly {
    template <class Runtime>
    void update(takt::service<speaker, Runtime> out, takt::optional_service<takt::stats, Runtime> stats) const {
        static_assert(std::is_final_v<std::remove_reference_t<decltype(*out)>>);
        out.with([](auto& s) { s.say(" there"); });
        stats.with([](auto& s) { s.count("greetings"); });
    }
};

TEST(services, two_apps_bind_one_interface_differently) {
    takt::app quiet{{.threads = 1}, recorder{}};
    takt::app loud{{.threads = 1}, takt::stats{}, shouter{}};
    const auto run = [](auto& app) {
        app.on_tick("greet", greet);
        app.on_tick("greet directly", greet_directly{});
        app.step();
    };
    run(quiet);
    run(loud);
    EXPECT_EQ(quiet.service<speaker>().heard, "hello there");
    EXPECT_EQ(loud.service<speaker>().heard, "hello! there!");
    EXPECT_EQ(loud.service<takt::stats>().value("greetings"), 1);
}

TEST(services, can_be_built_in_place_or_borrowed) {
    recorder borrowed;
    const std::string constant = "text";
    takt::app app{{.threads = 1}, takt::build<immovable>(40), borrowed, std::cref(constant)};
    app.on_tick("use", [](takt::service<immovable> a, takt::service<speaker> b, takt::service<const std::string> c) {
        ++a->value;
        b->say(*c);
    });
    app.step(2);
    EXPECT_EQ(app.service<immovable>().value, 42);
    EXPECT_EQ(borrowed.heard, "texttext");
}

TEST(services, one_that_is_built_refers_to_the_arguments_passed_by_name) {
    struct mixer {
        mixer(const std::string& called, immovable& on, std::unique_ptr<int> owning)
            : name(&called), device(&on), owned(std::move(owning)) {}
        const std::string* name;
        immovable* device;
        std::unique_ptr<int> owned;
    };
    const std::string name = "mixer";
    immovable device(1);
    const takt::app app{{.threads = 1}, takt::build<mixer>(name, device, std::make_unique<int>(7))};
    EXPECT_EQ(app.service<mixer>().name, &name);
    EXPECT_EQ(app.service<mixer>().device, &device);
    EXPECT_EQ(*app.service<mixer>().owned, 7);
}

TEST(services, an_optional_one_says_whether_it_is_there) {
    takt::app<recorder> app({.threads = 1});
    app.on_tick("ask", [](takt::optional_service<speaker> out, takt::optional_service<takt::stats> stats) {
        EXPECT_TRUE(out);
        EXPECT_FALSE(stats);
        out.with([](speaker& s) { s.say("yes"); });
        stats.with([](takt::stats&) { ADD_FAILURE(); });
    });
    app.step();
    EXPECT_EQ(app.service<recorder>().heard, "yes");
}

TEST(services, an_app_ref_checks_them_when_a_system_is_added) {
    takt::app<recorder> one({.threads = 1});
    takt::app<recorder, shouter> two({.threads = 1});
    takt::app none({.threads = 1});
    takt::app_ref(one).on_tick("greet", greet);
    one.step();
    EXPECT_EQ(one.service<recorder>().heard, "hello");
    EXPECT_TRUE(support::violates("speaker", [&] { takt::app_ref(two).on_tick("greet", greet); }));
    EXPECT_TRUE(support::violates("speaker", [&] { takt::app_ref(none).on_tick("greet", greet); }));
    EXPECT_TRUE(takt::list_systems(none).empty());
}

TEST(services, only_a_non_const_one_makes_systems_wait) {
    takt::app<recorder> app({.threads = 1});
    app.on_tick("read", [](takt::service<const speaker>) {});
    app.on_tick("read too", [](takt::service<const speaker>) {});
    app.on_tick("write", greet);
    const auto systems = takt::list_systems(app);
    EXPECT_EQ(systems[1].waits.size(), 0U);
    EXPECT_EQ(systems[2].waits.size(), 2U);
}

TEST(clock, counts_whole_ticks_and_gives_frames_their_real_time) {
    takt::app app({.threads = 1});
    std::vector<std::uint64_t> ticks;
    std::chrono::nanoseconds elapsed{};
    app.on_tick("tick", [&](takt::service<const takt::clock> clock) {
        EXPECT_EQ(clock->dt(), 1.0F / 60);
        EXPECT_EQ(clock->alpha(), 0.0F);
        ticks.push_back(clock->tick());
    });
    app.on_frame("frame", [&](takt::service<const takt::clock> clock) { elapsed = clock->elapsed(); });
    app.step(2);
    app.frame(7ms, 0.5F);
    app.step();
    EXPECT_EQ(ticks, (std::vector<std::uint64_t>{0, 1, 2}));
    EXPECT_EQ(elapsed, 7ms);
    EXPECT_EQ(app.clock().time(), 50ms);
    EXPECT_EQ(takt::clock(60ULL * 86'400 * 365 * 100, 60).time(), 24h * 365 * 100);
    EXPECT_EQ(takt::app({.threads = 1, .tick_rate = 8}).clock().dt(), 0.125F);
    EXPECT_TRUE(support::violates("tick rate", [] { takt::app({.tick_rate = 0}); }));
}

TEST(stats, count_from_inside_par_each) {
    takt::app app{{.threads = 3}, takt::stats{}};
    app.world().spawn_many(20'000, 0);
    app.on_tick("count", [](takt::query<const int> all, takt::service<takt::stats> stats) {
        all.par_each([&](takt::entity e, int) { stats->count("name " + std::to_string(e.index() % 100), 2); });
    });
    app.step();
    takt::stats& stats = app.service<takt::stats>();
    std::vector<std::string> names;
    stats.for_each([&](std::string_view name, std::int64_t value) {
        EXPECT_EQ(value, 400);
        names.emplace_back(name);
    });
    EXPECT_EQ(names.size(), 100U);
    EXPECT_TRUE(std::is_sorted(names.begin(), names.end()));
    stats.reset();
    stats.set("name 1", 5);
    EXPECT_EQ(stats.value("name 0"), 0);
    EXPECT_EQ(stats.value("name 1"), 5);
    EXPECT_EQ(stats.value("unknown"), 0);
}

} // namespace services_test
