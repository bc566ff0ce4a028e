// takt-explorer-figures: what an explorer costs with no browser, and what its answers cost at a million entities.

#include "../growth/timing.hpp"

#include "ext/explorer/rpc/request.hpp"
#include "ext/explorer/rpc/service.hpp"

#include <takt/app/app.hpp>

#include <cstdio>
#include <stdexcept>

namespace {

struct position {
    float x = 0, y = 0;
};
struct velocity {
    float x = 1, y = 1;
};
TAKT_DESCRIBE(position, x, y);
TAKT_DESCRIBE(velocity, x, y);

struct scene {
    scene(std::size_t entities, std::size_t moving) {
        app.world().spawn_many(moving, position{}, velocity{});
        app.world().spawn_many(entities - moving, position{});
        app.on_tick("move", [](takt::query<position, const velocity> all) {
            all.each([](position& p, const velocity& v) { p = {p.x + v.x, p.y + v.y}; });
        });
    }

    takt::app<> app{takt::options{.threads = 1}};
};

/// One app, in turns without and with an explorer.
void unwatched(std::size_t entities, int ticks) {
    scene game(entities, entities);
    std::vector<double> times[2];
    for (std::size_t round = 0; round != 40; ++round) {
        std::optional<takt::explorer> served;
        if (round % 2 != 0)
            served.emplace(game.app, takt::explorer_options{.port = 0, .token = "measuring", .quiet = true});
        times[round % 2].push_back(growth::median(21, [&] { game.app.step(static_cast<unsigned>(ticks)); }) / ticks);
    }
    std::printf("a tick of %zu entities: %.0f ns alone, %.0f ns with an explorer and no browser\n", entities,
                growth::percentile(times[0], 0.5), growth::percentile(times[1], 0.5));
}

void answers(std::size_t moving) {
    scene game(1'000'000, moving);
    const auto show = [](const char* what, takt::function_ref<void()> work) {
        std::printf("%-36s %8.3f ms\n", what, growth::median(7, work) / 1e6);
    };
    std::printf("\n%zu of 1,000,000 entities move\n", moving);
    show("a tick, unwatched", [&] { game.app.step(); });
    takt::detail::explore::service service(game.app, {});
    service.watch();
    game.app.step(80);
    show("a tick, watched", [&] { game.app.step(); });
    std::printf("%-36s %8llu\n", "ticks kept",
                static_cast<unsigned long long>(service.subject.past.last() - service.subject.past.first()));
    const std::pair<const char*, const char*> calls[] = {
        {"entities", R"("offset": 999000)"},
        {"query", R"("text": "position, velocity", "offset": 999000)"},
        {"sample", R"("text": "position", "x": "position.x", "y": "position.y")"},
        {"changes", ""},
        {"changed", R"("group": "position")"},
        {"series", R"("entity": "0v1", "path": "position.x")"},
        {"blame", R"("entity": "0v1", "path": "position.x")"},
        {"set", R"("entity": "0v1", "path": "position.x", "text": "3")"}};
    for (const auto& call : calls)
        show(call.first, [&] {
            takt::detail::explore::rpc_request request(R"({"jsonrpc": "2.0", "id": 1, "method": ")" +
                                                       std::string(call.first) + R"(", "params": {)" + call.second +
                                                       "}}");
            request.work_on(service);
            if (request.answer().find("\"result\"") == std::string::npos) throw std::runtime_error(request.answer());
        });
    service.leave();
}

} // namespace

int main() try {
    unwatched(1, 1000);
    unwatched(100'000, 4);
    answers(100);
    answers(1'000'000);
} catch (const std::exception& fault) {
    std::fprintf(stderr, "takt-explorer-figures: %s\n", fault.what());
    return 1;
}
