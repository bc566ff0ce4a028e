#include "explore.hpp"

#ifdef PROGRAMS_HAVE_EXPLORER
#include <takt/ext/explorer/explorer.hpp>
#endif

#include <csignal>
#include <cstdio>

namespace programs {

#ifdef PROGRAMS_HAVE_EXPLORER
takt::result<explorer> explore(takt::app_ref app, std::uint64_t port, std::string title, takt::save_schema schema) {
    const auto served =
        std::make_shared<takt::explorer>(app, takt::explorer_options{.port = static_cast<std::uint16_t>(port),
                                                                     .title = std::move(title),
                                                                     .quiet = true,
                                                                     .schema = std::move(schema)});
    if (const takt::result<> listening = served->status(); !listening)
        return takt::error{{}, "--explore", listening.error().cause};
    std::printf("explorer at %s\n", served->url().c_str());
    std::fflush(stdout);
    return explorer([served] { served->poll(); });
}
#else
takt::result<explorer> explore(takt::app_ref /*app*/, std::uint64_t /*port*/, std::string /*title*/,
                               takt::save_schema /*schema*/) {
    return takt::error{{}, "--explore", "needs a build with takt::explorer"};
}
#endif

void run_in_real_time(takt::app_ref app, takt::function_ref<void()> tick, takt::function_ref<bool()> done) {
    static volatile std::sig_atomic_t interrupted = 0;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
    const auto over = [&] { return interrupted != 0 || done(); };
    takt::real_clock time;
    while (!over()) {
        const auto idle = app.pump(time, [&] {
            if (!over()) tick();
        });
        if (!idle) return;
        time.sleep_for(*idle);
    }
}

} // namespace programs
