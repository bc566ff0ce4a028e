// How time and memory grow with entities, types, systems, threads and age. There is no peer: each table is read down
// its columns, which stay level where cost is in proportion to the work.

#include "../ecs_frame_app.hpp"
#include "timing.hpp"

#include <takt/state/hash.hpp>

#include <cstdio>
#include <deque>

namespace {

using namespace bench::ecs;
using namespace growth;

struct place : bench::ecs::position {};
struct speed : bench::ecs::velocity {};
TAKT_DESCRIBE(place, x, y, z);
TAKT_DESCRIBE(speed, x, y, z);

void advance_all(takt::query<place, const speed> all) { all.par_each(move{}); }

void by_entities() {
    std::puts("\nentities   for each: spawn ns, tick ns, tick and snapshot ns, tick and hash ns, bytes");
    for (const std::size_t count : {100'000U, 1'000'000U, 10'000'000U}) {
        const double each = 1 / static_cast<double>(count);
        const double before = heap_bytes();
        takt::app app({.threads = 1});
        app.on_tick("move", advance_all);
        const double spawn = time_of([&] {
            for (std::size_t i = 0; i != count; ++i) app.world().spawn(place{position_of(i)}, speed{velocity_of(i)});
        });
        const double bytes = heap_bytes() - before;
        takt::snapshot kept;
        std::printf("%10zu %8.1f %8.2f", count, spawn * each, median(9, [&] { app.step(); }) * each);
        std::printf(" %8.2f", median(9, [&] { app.step(), kept = app.snapshot(); }) * each);
        std::printf(" %8.2f %8.1f\n", median(9, [&] { app.step(), (void)takt::hash(app); }) * each, bytes * each);
    }
}

// The types are copies of one description, since compiling a thousand would take longer than all else here.
void by_types() {
    std::puts("\n     types   100,000 entities, one type to each run of them: add ns, destroy ns, tick ns, bytes");
    constexpr std::size_t count = 100'000;
    for (const std::size_t types : {10U, 100U, 1'000U}) {
        std::deque<takt::type_info> kinds(types, takt::type_of<force>());
        for (takt::rng random; takt::type_info & kind : kinds) kind.id.bucket = random.below(~0U);
        const double before = heap_bytes();
        takt::app app({.threads = 1});
        app.on_tick("move", advance_all);
        std::vector<takt::entity> made(count);
        app.world().spawn_many(made, place{}, speed{});
        const double add = time_of([&] {
            force value{};
            for (std::size_t i = 0; i != count; ++i)
                takt::detail::add_value(app.world().storage(), made[i], kinds[i * types / count], &value);
        });
        const double bytes = heap_bytes() - before;
        const double tick = median(99, [&] { app.step(); });
        const auto order = in_random_order(made);
        const double destroy = time_of([&] {
            for (const takt::entity e : order) app.world().destroy(e);
        });
        std::printf("%10zu %8.1f %8.1f %8.2f %8.1f\n", types, add / count, destroy / count, tick / count,
                    bytes / count);
    }
}

void by_systems() {
    std::puts("\n   systems   1,000 entities, 2 threads; for each system: adding and planning ns, tick ns, bytes");
    for (const int systems : {10, 100, 1'000}) {
        takt::app app({.threads = 2});
        app.world().spawn_many(1'000, place{}, speed{});
        const double before = heap_bytes();
        const double set_up = time_of([&] {
            for (int i = 0; i != systems; ++i) {
                if (i % 5 == 0)
                    app.on_tick(std::to_string(i), advance_all);
                else
                    app.on_tick(std::to_string(i), [](takt::query<const place> all, takt::local<float> sum) {
                        all.each([&total = *sum](const place& p) { total += p.x; });
                    });
            }
            app.step(0);
        });
        std::printf("%10d %8.0f %8.0f", systems, set_up / systems, median(499, [&] { app.step(); }) / systems);
        std::printf(" %8.0f\n", (heap_bytes() - before) / systems);
    }
}

void after_a_fall() {
    std::puts("\n1,000 entities                          tick us, KB, KB after shrink_to_fit");
    const auto measure = [](const char* title, std::size_t peak, std::size_t stride) {
        const double before = heap_bytes();
        takt::app app({.threads = 1});
        app.on_tick("move", advance_all);
        app.world().spawn_many(peak, place{}, speed{});
        app.world().query<>().each([&](takt::entity e) {
            if (e.index() % stride != 0 || e.index() / stride >= 1'000) app.world().destroy(e);
        });
        std::printf("%-38s %8.2f", title, median(999, [&] { app.step(); }) / 1e3);
        std::printf(" %8.0f", (heap_bytes() - before) / 1e3);
        app.world().shrink_to_fit();
        std::printf(" %8.0f\n", (heap_bytes() - before) / 1e3);
    };
    measure("that were never more", 1'000, 1);
    measure("the first of 1,000,000", 1'000'000, 1);
    measure("every thousandth of 1,000,000", 1'000'000, 1'000);
}

void set_up_churn(takt::app<>& app) {
    set_up_frame(app, 500);
    app.on_tick("churn", churn);
}

// The machine's own speed drifts over a long run, so a new world takes turns with the old one.
double over_a_new_world(takt::app<>& old) {
    takt::app young({.threads = 1});
    set_up_churn(young);
    young.step(500);
    std::vector<double> ratios(100);
    for (double& ratio : ratios) {
        const double taken = time_of([&] { old.step(10); });
        ratio = taken / time_of([&] { young.step(10); });
    }
    return percentile(ratios, 0.5);
}

void by_age() {
    std::puts("\n     ticks   the frame with churn, 500 entities; tick us: median, 99.9th percentile; KB; "
              "a tick over a new world's");
    double before = heap_bytes();
    takt::app app({.threads = 1});
    set_up_churn(app);
    for (int part = 1; part <= 4; ++part) {
        {
            const auto ticks = sample(250'000, [&] { app.step(); });
            std::printf("%10d %8.2f %8.2f", part * 250'000, percentile(ticks, 0.5) / 1e3,
                        percentile(ticks, 0.999) / 1e3);
        }
        const double held = heap_bytes() - before;
        std::printf(" %8.0f %8.2f\n", held / 1e3, over_a_new_world(app));
        before = heap_bytes() - held; // the allocator keeps some of what that world freed
    }
}

} // namespace

// With the name of a table, it prints only that.
int main(int count, char** words) {
    const std::pair<std::string_view, void (*)()> tables[] = {
        {"entities", by_entities}, {"types", by_types},         {"changes", by_change}, {"systems", by_systems},
        {"threads", by_threads},   {"serial", by_serial_share}, {"fall", after_a_fall}, {"age", by_age}};
    bool printed = false;
    for (const auto& [name, print] : tables) {
        if (count != 1 && (count != 2 || name != words[1])) continue;
        print();
        printed = true;
    }
    if (printed) return 0;
    std::fputs("Usage: takt-growth [TABLE], which is one of:", stderr);
    for (const auto& table : tables) std::fprintf(stderr, " %s", std::string(table.first).c_str());
    std::fputs("\n", stderr);
    return 2;
}
