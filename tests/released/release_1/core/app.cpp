#include "../check.hpp"

#include <takt/takt.hpp>

#include <atomic>
#include <bit>
#include <chrono>
#include <functional>
#include <utility>

namespace app_names {

using namespace std::chrono_literals;

struct health {
    std::int32_t points = 0;
};
TAKT_DESCRIBE(health, points);
TAKT_TRAITS(health, takt::trait::tracked);
struct tally {
    std::int32_t value = 0;
};
TAKT_DESCRIBE(tally, value);
struct spark {
    int age = 0;
};

static_assert(int(takt::phase::start) == 0 && int(takt::phase::tick) == 1 && int(takt::phase::frame) == 2);

CASE(an_app_takes_its_options) {
    takt::thread_pool pool(2);
    const takt::options options{3, 50, 9, &pool, takt::memory_ref(), 640, 10, 20};
    CHECK(options.threads == 3 && options.tick_rate == 50 && options.seed == 9 && options.pool == &pool);
    CHECK(options.id_limit == 640 && options.event_backlog == 10 && options.effect_memory == 20);
    const takt::options usual{.memory = options.memory};
    CHECK(usual.threads == 0 && usual.tick_rate == 60 && usual.seed == 0 && usual.event_backlog == 600);
    takt::app<> app(options);
    app.step(5);
    const takt::clock& time = app.clock();
    CHECK(app.thread_count() == 2 && time.tick() == 5 && time.rate() == 50 && time.dt() == 1.0F / 50);
    CHECK(time.time() == 100ms && time.elapsed() == 20ms && time.alpha() == 0 && takt::check_floats(app));
}

struct once_bundle {
    template <class App>
    void install(App& app) const {
        app.on_tick("bundled", [](takt::resource<tally> sum) { ++sum->value; });
    }
};

CASE(systems_run_in_their_order) {
    takt::app<> app({.threads = 1});
    takt::app_ref any = app;
    std::string ran;
    const auto note = [&](char letter) { return [&ran, letter] { ran += letter; }; };
    app.on_start("s", note('s'));
    any.on_start("t", note('t'));
    app.on_tick("b", note('b')).after("a").pinned();
    any.on_tick("a", note('a')).every(2, 1);
    app.on_tick("c", note('c')).before("a").when([](takt::service<const takt::clock> time) {
        return time->tick() == 1;
    });
    app.end_stage();
    app.install(once_bundle{});
    any.install(once_bundle{});
    app.on_frame("f", note('f'));
    app.end_stage(takt::phase::frame);
    app.install([&](takt::app_ref same) { same.on_frame("g", note('g')); });
    app.time_systems(true);
    app.step(2);
    app.set_enabled("f", false);
    app.frame(16ms, 0.5F);
    CHECK(ran == "stbcabg" && !app.enabled("f") && std::as_const(any).world().resource<tally>()->value == 2);

    const std::vector<takt::system_info> systems = takt::list_systems(app);
    const auto named = [&](const char* name) {
        for (const takt::system_info& system : systems)
            if (system.name == name) return system;
        return takt::system_info{};
    };
    CHECK(named("s").when == takt::phase::start && named("b").pinned && named("c").conditional && !named("f").enabled);
    CHECK(named("a").period == 2 && named("a").offset == 1 && named("b").runs == 2 && !named("b").exclusive);
    CHECK(named("b").waits.at(0).system == "a" && named("bundled").stage == 1 && named("bundled").writes.size() == 1);
    const takt::system_info::wait wait{"other", "why"};
    const takt::system_info made{
        "n", takt::phase::frame, 1, false, true, false, 2, 3, true, {"r"}, {"w"}, {wait}, 4, 5ns, 6ns};
    CHECK(!made.enabled && made.pinned && !made.exclusive && made.period == 2 && made.reads[0] == "r");
    CHECK(made.waits[0].reason == "why" && made.runs == 4 && made.total_time == 5ns && made.last_time == 6ns);
    CHECK(check::contains(takt::schedule_text(app), "bundled") &&
          check::contains(takt::schedule_graphviz(app), "digraph"));
}

CASE(systems_get_what_they_declare) {
    takt::app<> app({.threads = 2, .seed = 5});
    check::digest drawn;
    app.on_tick("send", [&](takt::input<tally> pads, takt::event_writer<tally> out, takt::local<tally> runs,
                            takt::scratch<std::vector<int>> grid, takt::commands commands) {
        ++(*runs).value;
        grid->push_back(runs.read().value);
        out.send({pads[1].value + pads->value + (*pads).value + static_cast<std::int32_t>(pads.size())});
        commands.spawn(health{1});
    });
    app.on_tick("read", [&](takt::event_reader<tally> in, takt::resource<tally> sum,
                            takt::scratch<const std::vector<int>> grid) {
        CHECK(in.size() == 1 && !in.empty() && in.missed() == 0);
        for (const tally& event : in) sum->value += event.value + grid->back();
    });
    app.on_tick("roll", [&](takt::random_source random, takt::workers workers, takt::entities all) {
        std::atomic<std::size_t> covered = 0;
        workers.parallel_for(10, [&](std::size_t) { ++covered; });
        workers.parallel_for(10, [&](std::size_t begin, std::size_t end) { covered += end - begin; });
        CHECK(covered == 20);
        drawn.add(random.of(3).next() + all.size());
        drawn.add(random.of(takt::entity::from_bits(3)).next());
        const auto part = [](std::size_t i) { return 1 / float(i + 1); };
        drawn.add(std::bit_cast<std::uint32_t>(workers.parallel_reduce(5000, 0.0F, part, std::plus<float>())));
    });
    app.set_input(tally{10});
    app.set_input(tally{100}, 1);
    app.step(2);
    CHECK(app.world().resource<tally>()->value == 247 && app.world().size() == 2);
    RECORDED(0xF48DF0DC305D250C, drawn.value);

    app.on_frame("sparkle", [](takt::cosmetic<takt::query<spark>> sparks, takt::cosmetic<takt::commands> commands,
                               takt::cosmetic<takt::resource<spark>> oldest, takt::cosmetic<takt::entities> all) {
        sparks.each([&](spark& s) { oldest->age = ++s.age; });
        if (all.size() == 0) commands.spawn(spark{});
    });
    app.cosmetic_world().set_resource(spark{});
    for (int i = 0; i != 3; ++i) app.frame(1ms);
    CHECK(app.cosmetic_world().resource<spark>()->age == 2);
}

CASE(systems_see_what_changed) {
    takt::app<> app({.threads = 1});
    std::size_t seen = 0;
    app.on_tick("look",
                [&](takt::query<takt::added<health>> fresh, takt::query<takt::changed<health>> changed,
                    takt::removed<health> gone) { seen = 100 * fresh.count() + 10 * changed.count() + gone.size(); });
    app.on_tick("whole",
                [](takt::world& world) { world.set_resource(tally{static_cast<std::int32_t>(world.size())}); });
    const takt::entity a = app.world().spawn(health{1}), b = app.world().spawn(health{2});
    app.step();
    CHECK(seen == 220);
    app.world().get<health>(a)->points = 5;
    app.world().destroy(b);
    app.step();
    CHECK(seen == 11 && app.world().resource<tally>()->value == 1);
}

CASE(a_rerun_withdraws_effects) {
    takt::app<> app({.threads = 1});
    app.on_tick("ring", [](takt::input<tally> pad, takt::effects<tally> out) { out.send(*pad); });
    std::string heard;
    app.on_effect<tally>([&](const tally& t, std::uint64_t) { heard += '+' + std::to_string(t.value); });
    app.on_effect_withdrawn<tally>([&](const tally& t) { heard += '-' + std::to_string(t.value); });
    takt::snapshot_ring ring(2);
    for (int i = 0; i != 3; ++i) {
        ring.record(app);
        app.set_input(tally{i});
        app.step();
    }
    CHECK(heard == "+0+1+2" && ring.size() == 2 && ring.oldest().tick() == 1 && ring.newest().tick() == 2 &&
          !ring.at(0));
    heard.clear();
    app.restore(ring.at(2));
    app.set_input(tally{7});
    app.step();
    ring.clear();
    CHECK(heard.size() == 4 && check::contains(heard, "-2") && check::contains(heard, "+7"));
    CHECK(app.snapshot().tick() == 3 && ring.size() == 0);
}

struct speaker {
    virtual ~speaker() = default;
    virtual void say(int word) = 0;
};
struct console final : speaker {
    explicit console(int start) : said(start) {}
    console(console&&) = delete;
    void say(int word) override { said += word; }
    int said;
};
struct absent {};

struct direct {
    template <class Runtime>
    void update(takt::service<speaker, Runtime> out, takt::optional_service<takt::stats, Runtime> stats) const {
        static_assert(std::is_same_v<typename takt::service<speaker, Runtime>::type, console>);
        out->say(100);
        stats.with([](auto& counters) { counters.count("direct"); });
    }
};

CASE(services_are_owned_or_borrowed) {
    tally borrowed{1};
    takt::app app{takt::options{.threads = 1}, takt::build<console>(1000), takt::stats{}, borrowed};
    app.on_tick("virtual",
                [](takt::service<speaker> out, takt::service<tally> sum, takt::optional_service<absent> none) {
                    out->say(1);
                    (*out).say(2);
                    out.with([](speaker& s) { s.say(4); });
                    none.with([&](absent&) { out->say(50); });
                    sum->value += none ? 0 : 1;
                });
    app.on_tick("direct", direct{});
    app.step();
    CHECK(app.service<speaker>().said == 1107 && borrowed.value == 2);
    CHECK(std::as_const(app).service<takt::stats>().value("direct") == 1);
    static_assert(std::is_same_v<takt::service<speaker, decltype(app)::runtime>::type, console>);
    static_assert(std::is_same_v<takt::optional_service<speaker>::type, speaker>);
    CHECK(takt::service<tally>(borrowed)->value == 2);

    takt::stats first;
    first.set("b", 5);
    first.count("a", 2);
    takt::stats counters = std::move(first);
    std::string listed;
    counters.for_each(
        [&](std::string_view name, std::int64_t value) { listed += std::string(name) + std::to_string(value); });
    counters.reset();
    CHECK(listed == "a2b5" && counters.value("b") == 0);
}

CASE(the_main_loop_paces_an_app) {
    takt::app<> app({.threads = 1, .tick_rate = 100});
    takt::main_loop& loop = app.loop();
    loop.set_frame_cap(50);
    loop.set_time_scale(2);
    loop.set_max_catch_up(1s);
    CHECK(loop.frame_cap() == 50 && loop.time_scale() == 2 && loop.max_catch_up() == 1s && loop.dropped() == 0s);
    takt::manual_clock time;
    int own_ticks = 0;
    const auto tick = [&] { ++own_ticks; };
    CHECK(app.pump(time) && loop.running());
    time.advance(20ms);
    CHECK(app.pump(time, tick) && own_ticks == 4);
    loop.pause();
    loop.single_step();
    CHECK(app.pump(time) && loop.paused() && app.clock().tick() == 1);
    loop.resume();
    loop.timers().after(102ms, [&] { loop.quit(); });
    app.run(time, tick);
    CHECK(own_ticks >= 23 && own_ticks <= 25 && !loop.running());

    app.on_tick("quit", [](takt::main_loop& controls) { controls.quit(); });
    app.run(time);
    CHECK(app.clock().tick() == 2);
    app.run();
    CHECK(app.clock().tick() == 3);
    loop.quit();
    CHECK(!app.pump());
}

struct zone_list final : takt::profiler {
    void begin_zone(std::string_view name) noexcept override { (text += name) += '('; }
    void end_zone() noexcept override { text += ')'; }
    std::string text;
};

CASE(profilers_hear_of_zones) {
    takt::app<> app({.threads = 1});
    app.on_tick("outer", [] { const takt::profile_zone zone{"inner"}; });
    zone_list zones;
    takt::profiler& any = zones;
    any.begin_zone("own");
    any.end_zone();
    app.set_profiler(&zones);
    app.step();
    CHECK(check::contains(zones.text, "own()") && check::contains(zones.text, "outer(inner())"));
    takt::trace_recorder trace(100);
    trace.begin_zone("by hand");
    trace.end_zone();
    app.set_profiler(&trace);
    app.step();
    app.set_profiler(nullptr);
    CHECK(check::contains(trace.json(), "\"inner\"") && trace.save("trace.json"));
    CHECK(check::contains(check::read("trace.json"), "\"by hand\""));
}

struct fuse {};
TAKT_DESCRIBE(fuse);

CASE(timers_and_tweens_are_components) {
    takt::app<> app({.threads = 1, .tick_rate = 10});
    app.install(takt::timer_systems<fuse>{});
    app.install(takt::tween_systems<tally>{});
    const takt::timer<fuse> timer{200ms, 2, 100ms, 1};
    CHECK(timer.period == 200ms && timer.repeat == 2 && timer.elapsed == 100ms && timer.fired == 1);
    const takt::entity e = app.world().spawn(timer, tally{}, takt::tween<tally>{.end = {40}, .duration = 400ms});
    const takt::entity held = app.world().spawn(timer, takt::paused<fuse>{});
    std::uint64_t firings = 0, ends = 0;
    app.on_tick("listen", [&](takt::event_reader<takt::timer_fired<fuse>> fired,
                              takt::event_reader<takt::tween_finished<tally>> ended) {
        for (const takt::timer_fired<fuse>& event : fired)
            firings += event == takt::timer_fired<fuse>{e, 1} && event.entity == e ? event.times : 0;
        for (const takt::tween_finished<tally>& event : ended)
            ends += event == takt::tween_finished<tally>{e} && event.entity == e;
    });
    app.step();
    CHECK(app.world().get<tally>(e)->value == 10);
    app.step(9);
    CHECK(firings == 2 && ends == 1 && app.world().get<takt::timer<fuse>>(e)->finished());
    CHECK(!app.world().get<takt::timer<fuse>>(held)->finished());
    CHECK(app.enabled("takt.timer<fuse>") && app.enabled("takt.tween<tally,takt.curve>"));

    takt::app<> other({.threads = 1});
    takt::timer_systems<fuse>().install(other);
    takt::tween_systems<tally, takt::ease>().install(other);
    CHECK(takt::list_systems(other).size() == 3);
}

} // namespace app_names
