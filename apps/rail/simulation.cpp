#include "simulation.hpp"

#include <takt/app/app.hpp>

namespace rail {
namespace {

constexpr std::uint32_t ticks_per_second = 4;

/// A service: the plans never change, so they may steer state.
struct plan_book {
    std::vector<plan> plans;
};

/// A train's component: which plan it drives by.
struct duty {
    std::size_t plan_index = 0;
};

void drive_trains(takt::query<const duty, motion, journal> trains, takt::service<const plan_book> book,
                  takt::service<const takt::clock> clock) {
    const duration tick = seconds(static_cast<double>(clock->dt()));
    trains.each([&](const duty& assigned, motion& moving, journal& log) {
        drive(book->plans[assigned.plan_index], moving, log, tick);
    });
}

bool any_running(takt::world& world) {
    bool running = false;
    world.query<const motion>().each(
        [&](const motion& moving) { running = running || moving.state == progress::running; });
    return running;
}

} // namespace

std::vector<run> simulate(const line& checked, std::span<const place> places, std::span<const train> trains) {
    plan_book book;
    for (const train& driven : trains) book.plans.push_back(make_plan(checked, places, driven));

    takt::app app{takt::options{.threads = 1, .tick_rate = ticks_per_second}, book};
    for (std::size_t i = 0; i < trains.size(); ++i) app.world().spawn(duty{i}, motion{}, journal{});
    app.on_tick("drive", drive_trains);
    while (any_running(app.world())) app.step(ticks_per_second);

    std::vector<run> runs(trains.size());
    app.world().query<const duty, const motion, journal>().each(
        [&](const duty& assigned, const motion& moving, journal& log) {
            runs[assigned.plan_index] = {trains[assigned.plan_index], moving, std::move(log)};
        });
    return runs;
}

} // namespace rail
