#include "harness/bench.hpp"

#include <takt/app/app.hpp>
#include <takt/systems/tweens.hpp>

#include <algorithm>
#include <bit>
#include <random>

namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

struct position {
    float x, y, z;
};
TAKT_DESCRIBE(position, x, y, z);

constexpr std::uint32_t tick_rate = 50;
constexpr int ticks = 40;

struct plan {
    position start, end;
    nanoseconds duration;
};

// Every tween outlasts the turn, so that each step does the same work.
std::vector<plan> make_plans(std::size_t count) {
    std::mt19937 random{1};
    const auto coordinate = [&] { return static_cast<float>(random() % 1000); };
    std::vector<plan> plans(count);
    for (plan& each : plans)
        each = {{coordinate(), coordinate(), coordinate()},
                {coordinate(), coordinate(), coordinate()},
                1s + random() % 4000 * 1ms};
    return plans;
}

void add_to_checksum(bench::trial& trial, const position& value) {
    for (const float coordinate : {value.x, value.y, value.z}) trial.checksum(std::bit_cast<std::uint32_t>(coordinate));
}

template <class Curve, int PlaysDone = 0>
void with_takt(bench::trial& trial) {
    takt::app app{takt::options{.threads = 1, .tick_rate = tick_rate}};
    app.install(takt::tween_systems<position>{});
    for (const plan& each : make_plans(trial.size()))
        app.world().spawn(each.start, takt::tween<position, Curve>{.start = each.start,
                                                                   .end = each.end,
                                                                   .duration = each.duration,
                                                                   .curve = takt::ease::out_cubic,
                                                                   .repeat = PlaysDone,
                                                                   .delay = -PlaysDone * each.duration});
    for (int tick = 0; tick < ticks; ++tick) trial.time(trial.size(), [&] { app.step(); });
    app.world().query<const position>().each([&](const position& value) { add_to_checksum(trial, value); });
}

// The easing is written into the loop, and there is no delay, repeat or finish event. Time is in integers, as Takt's
// is: a sum of floats would give other values.
void by_hand(bench::trial& trial) {
    struct mover {
        position start, end;
        std::int64_t elapsed, duration;
        position value;
    };
    std::vector<mover> movers;
    for (const plan& each : make_plans(trial.size()))
        movers.push_back({each.start, each.end, 0, each.duration.count(), each.start});
    for (int tick = 0; tick < ticks; ++tick)
        trial.time(trial.size(), [&] {
            for (mover& each : movers) {
                each.elapsed = std::min<std::int64_t>(each.elapsed + 1'000'000'000 / tick_rate, each.duration);
                const float left = 1 - static_cast<float>(each.elapsed) / static_cast<float>(each.duration);
                const float weight = 1 - left * left * left;
                each.value = {each.start.x + (each.end.x - each.start.x) * weight,
                              each.start.y + (each.end.y - each.start.y) * weight,
                              each.start.z + (each.end.z - each.start.z) * weight};
            }
        });
    for (const mover& each : movers) add_to_checksum(trial, each.value);
}

const bench::add tweens_row{{.name = "time.tweens",
                             .target = 1.20,
                             .sizes = {100'000, 10'000},
                             .takt = with_takt<takt::ease>,
                             .baselines = {{"a loop over structs", by_hand}},
                             .others = {{"Takt, with takt::curve", with_takt<takt::curve>},
                                        {"Takt, in a later play", with_takt<takt::ease, 3>}}}};

} // namespace
