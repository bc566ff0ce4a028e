#include "headless.hpp"
#ifdef SWARM_HAS_WINDOW
#include "window.hpp"
#endif

#include <takt/app/app.hpp>

#include <cstdio>
#include <new>
#include <vector>

namespace {

takt::result<> run(const std::vector<std::string>& arguments) {
    const takt::result<swarm::flags> given = swarm::parse_flags(arguments);
    if (!given) return given.error();
    if (given->help) {
        std::fwrite(swarm::usage.data(), 1, swarm::usage.size(), stdout);
        return {};
    }
#ifdef SWARM_HAS_WINDOW
    if (!given->headless) {
        takt::result<takt::sdl2::window> window = swarm::open_window();
        if (window) return swarm::run_in_window(*window, *given);
        std::fprintf(stderr, "takt-swarm: %s; running headless\n", window.error().message().c_str());
    }
    if (!given->screenshot.empty()) return swarm::run_offscreen(*given);
#else
    if (!given->screenshot.empty()) return takt::error{{}, "--screenshot", "needs a build with SDL2 and takt::assets"};
    if (!given->headless) std::fputs("takt-swarm: built without SDL2 or takt::assets; running headless\n", stderr);
#endif
    takt::app<> app{swarm::options_for(*given)};
    return swarm::run_headless(app, *given, [](const swarm::session&) {});
}

} // namespace

int main(int count, char** arguments) {
    try {
        const takt::result<> outcome = run({arguments + (count > 0 ? 1 : 0), arguments + count});
        if (!outcome)
            std::fprintf(stderr, "takt-swarm: %s\n", outcome.error().message().c_str());
        else if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            std::fputs("takt-swarm: cannot write the output\n", stderr);
        else
            return 0;
    } catch (const std::bad_alloc&) {
        std::fputs("takt-swarm: out of memory; try fewer --entities\n", stderr);
    }
    return 1;
}
