#include "shared_types.hpp"

#include <takt/ecs/reflect.hpp>
#include <takt/state/hash.hpp>

#include <support/violation.hpp>

#include <dlfcn.h>

#include <latch>
#include <thread>
#include <vector>

// A static Takt is linked into both modules, which AddressSanitizer reports unless told to compare only sizes.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl37-c,cert-dcl51-cpp)
extern "C" const char* __asan_default_options() { return "detect_odr_violation=1"; }

using namespace shared;
using support::violates;

namespace {

struct secret {
    double weight;
};
struct wheel {
    int spokes;
};
TAKT_DESCRIBE(wheel, spokes);
struct other_wheel {
    int spokes;
};
TAKT_DESCRIBE_AS(other_wheel, "wheel", spokes);

struct loud_horn final : horn {
    void sound() override { ++sounded; }
    int sounded = 0;
};

const plugin& load(const char* file = TAKT_TEST_PLUGIN) {
    void* library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw std::runtime_error(std::string("cannot load ") + file);
    return *reinterpret_cast<const plugin* (*)()>(dlsym(library, "takt_test_plugin"))();
}

void tally(takt::event_reader<burnt> events, takt::query<takt::changed<fuel>> tanks, takt::resource<burnt> total) {
    for (const burnt& each : events) total->litres += each.litres;
    total->litres += 10 * static_cast<int>(tanks.count());
}

std::uint64_t play(const plugin& engines, bool plugin_first, unsigned threads) {
    loud_horn brass;
    takt::app app{takt::options{.threads = threads}, brass};
    takt::world& world = app.world();
    if (plugin_first) app.install(engines.install);
    app.on_tick("tally", tally).after("burn").after("honk");
    int empty_tanks = 0;
    app.on_effect<burnt>([&] { ++empty_tanks; });
    app.set_input(burnt{2});
    const takt::entity low = plugin_first ? engines.spawn_tank(world, 2) : world.spawn(fuel{2});
    const takt::entity high = plugin_first ? world.spawn(fuel{9}) : engines.spawn_tank(world, 9);
    if (!plugin_first) app.install(engines.install);

    const takt::snapshot start = app.snapshot();
    app.step(3);
    app.restore(start);
    app.step();
    EXPECT_EQ(world.get<const fuel>(high)->litres, 7);
    EXPECT_EQ(*takt::read_field(world, low, "fuel.litres"), "0");
    EXPECT_EQ(world.resource<const burnt>()->litres, 124);
    EXPECT_EQ(empty_tanks, 3);
    EXPECT_EQ(brass.sounded, 4);
    EXPECT_EQ(world.target<takt::child_of>(world.find("smoke")), low);
    world.destroy(low);
    EXPECT_EQ(world.size(), 1U);
    return takt::hash(app);
}

} // namespace

// This comes first, so that its threads are the first in the program to use Takt and the plugin's types.
TEST(plugin, separate_worlds_run_on_separate_threads_from_first_use) {
    const plugin& engines = load();
    std::vector<std::uint64_t> hashes(4);
    std::latch start(4);
    std::vector<std::thread> threads;
    for (unsigned i = 0; i != 4; ++i)
        threads.emplace_back([&, i] {
            start.arrive_and_wait();
            hashes[i] = play(engines, i % 2 == 0, 1 + i / 2);
        });
    for (std::thread& each : threads) each.join();
    EXPECT_EQ(hashes, std::vector<std::uint64_t>(4, hashes[0]));
}

TEST(plugin, shares_described_types_whichever_module_used_them_first) {
    ASSERT_NE(load().fuel_type, &takt::type_of<fuel>());
    EXPECT_EQ(play(load(), true, 3), play(load(), false, 3));
}

TEST(plugin, many_threads_may_look_up_a_type_that_only_the_other_module_has_added) {
    takt::world world;
    const takt::entity tank = load().spawn_tank(world, 5);
    const auto look = [&] {
        for (int i = 0; i != 3; ++i) EXPECT_EQ(world.get<const fuel>(tank)->litres, 5);
    };
    std::thread other(look);
    look();
    other.join();
}

TEST(plugin, same_named_types_in_anonymous_namespaces_stay_apart) {
    takt::app app{takt::options{.threads = 1}, secret{}};
    app.world().spawn_many(3, secret{1.5});
    EXPECT_EQ(load().count_private(app.world()), 1U);
    EXPECT_EQ(app.world().query<const secret>().count(), 3U);
    EXPECT_TRUE(violates("which the app does not have", [&] { load().use_private_service(app); }));
}

TEST(plugin, two_types_described_under_one_name_are_refused) {
    takt::world world;
    world.spawn(wheel{});
    EXPECT_TRUE(violates("under the name 'wheel'", [&] { load().use_other_layout(world); }));
    EXPECT_TRUE(violates("under the name 'wheel'", [&] { world.spawn(other_wheel{}); }));
    EXPECT_EQ(world.size(), 1U);
}

TEST(plugin, a_missing_service_is_named_when_the_system_is_added) {
    takt::app app{{.threads = 1}};
    EXPECT_TRUE(violates("'honk' asks for the non-const service 'shared::horn'", [&] { load().install(app); }));
}

#ifdef TAKT_TEST_PLUGIN_WITH_OWN_COPY
TEST(plugin, with_a_copy_of_takt_of_its_own_is_refused) {
    takt::app app{{.threads = 1}};
    EXPECT_DEATH(load(TAKT_TEST_PLUGIN_WITH_OWN_COPY).install(app), "must share one copy of Takt");
}
#endif
