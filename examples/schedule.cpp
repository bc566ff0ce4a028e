// A bundle with a start-up system, a period, a condition and an order, and the schedule that results.
#include <takt/takt.hpp>

#include <cstdio>

struct granary {
    int sacks;
};
struct field {
    int yield;
};

struct farming {
    static void install(takt::app_ref app) {
        app.world().set_resource(granary{1});
        app.on_start("sow", [](takt::commands commands) { commands.spawn(field{2}); });
        app.on_tick("harvest",
                    [](takt::query<const field> fields, takt::resource<granary> store) {
                        fields.each([&](const field& f) { store->sacks += f.yield; });
                    })
            .every(3);
    }
};

int main() {
    takt::app app;
    app.on_tick("eat", [](takt::resource<granary> store) { --store->sacks; })
        .when([](takt::resource<const granary> store) { return store->sacks > 0; })
        .after("harvest");
    app.install(farming{});
    std::fputs(takt::schedule_text(app).c_str(), stdout);

    app.step(6);
    app.set_enabled("eat", false);
    app.step(6);
    std::printf("%d sacks\n", app.world().resource<const granary>()->sacks);
}
