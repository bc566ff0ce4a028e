#include "game.hpp"

#include <common/command_line.hpp>
#include <common/explore.hpp>
#include <common/quoting.hpp>
#include <takt/state/hash.hpp>
#ifdef COLONY_HAS_SDL2
#include <takt/ext/sdl2/renderer.hpp>
#endif

#include <charconv>
#include <filesystem>
#include <iomanip>
#include <iostream>

namespace {

constexpr std::string_view usage = R"(Usage: takt-colony [OPTION...]

Allied villages gather goods and fight wolves, through two levels. It prints their stores and the hash.

  --ticks N          stop after N ticks (default 2000)
  --threads N        the result is the same with any number (default one for each core)
  --seed N           another game; a save brings its own (default 0)
  --levels FOLDER    where 1.json and 2.json are (default colony-levels, beside the program)
  --load FILE        start from a saved game
  --save FILE        save the game at the end
  --screenshot FILE  draw the end as a PNG
  --explore PORT     run in real time, and serve the explorer; 0 picks a free port.
                     Without --ticks it runs until it is interrupted
  --help             print this text
)";

struct flags {
    std::optional<std::uint64_t> ticks, threads, seed, explore;
    std::string levels, load, save, screenshot;
    bool help = false;
};

takt::result<> parse(const std::vector<std::string>& arguments, flags& given) {
    programs::command_line line;
    const auto number = [&](const std::string& name, std::optional<std::uint64_t>& target, std::uint64_t least,
                            std::uint64_t most) {
        line.options[name] = [=, &target](const std::string& text) -> takt::result<> {
            const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), target.emplace());
            if (fault == std::errc{} && end == text.data() + text.size() && target >= least && target <= most)
                return {};
            return takt::error{
                {}, name, "needs a whole number from " + std::to_string(least) + " to " + std::to_string(most)};
        };
    };
    const auto path = [&](const std::string& name, std::string& target) {
        line.options[name] = [=, &target](const std::string& text) -> takt::result<> {
            target = text;
            return text.empty() ? takt::error{{}, name, "needs a path"} : takt::result<>{};
        };
    };
    number("--ticks", given.ticks, 0, 1'000'000'000);
    number("--threads", given.threads, 1, 1024);
    number("--seed", given.seed, 0, UINT64_MAX);
    number("--explore", given.explore, 0, 65535);
    path("--levels", given.levels);
    path("--load", given.load);
    path("--save", given.save);
    path("--screenshot", given.screenshot);
    line.switches = {{"--help", &given.help}, {"-h", &given.help}};
    line.refuse = [](const std::string& argument) {
        return takt::error{{}, {}, programs::in_quotes(argument) + " is not an option; --help lists them"};
    };
    return line.parse(arguments);
}

/// Only an app that draws needs a renderer, and a snapshot can be restored into any app.
takt::result<> take_screenshot([[maybe_unused]] const takt::snapshot& state, const std::string& file) {
#ifdef COLONY_HAS_SDL2
    auto screen = takt::sdl2::renderer::offscreen(colony::picture_size);
    if (!screen) return screen.error();
    takt::app viewer{takt::options{}, *screen};
    viewer.install(colony::picture);
    viewer.restore(state);
    viewer.frame({});
    return screen->save_png(file);
#else
    return takt::error{file, {}, "a screenshot needs a build with SDL2"};
#endif
}

takt::result<> play_explored(takt::app_ref app, const flags& given) {
    const auto explorer = programs::explore(app, given.explore.value_or(0), "takt-colony", colony::saved_types());
    if (!explorer) return explorer.error();
    app.step(0);
    const std::uint64_t end = given.ticks ? app.clock().tick() + *given.ticks : UINT64_MAX;
    programs::run_in_real_time(app, [&] { app.step(); }, [&] { return app.clock().tick() >= end; });
    return {};
}

takt::result<> play(const flags& given) {
    const takt::result<colony::campaign> campaign = colony::read_campaign(given.levels);
    if (!campaign) return campaign.error();
    takt::app app{
        takt::options{.threads = static_cast<unsigned>(given.threads.value_or(0)), .seed = given.seed.value_or(0)},
        *campaign};
    app.install(colony::rules);
    if (!given.load.empty())
        if (auto loaded = takt::load(app, given.load, colony::saved_types()); !loaded) return loaded;
    if (!given.explore)
        app.step(given.ticks.value_or(2000));
    else if (auto explored = play_explored(app, given); !explored)
        return explored;

    const takt::world& world = app.world();
    std::cout << "tick " << app.clock().tick()
              << ", levels done: " << world.resource<const colony::progress>()->levels_done << '\n';
    for (const auto [village, name, store] :
         world.query<const takt::name, const colony::bag, takt::with<colony::clan>>()) {
        std::cout << name.text;
        for (const auto& [good, count] : store.goods) std::cout << ", " << count << ' ' << good;
        std::cout << '\n';
    }
    std::cout << "hash " << std::hex << std::setfill('0') << std::setw(16) << takt::hash(app) << '\n';

    if (!given.save.empty())
        if (auto saved = takt::save(app, given.save, colony::saved_types()); !saved) return saved;
    return given.screenshot.empty() ? takt::result<>{} : take_screenshot(app.snapshot(), given.screenshot);
}

} // namespace

int main(int count, char** arguments) try {
    flags given;
    given.levels = std::filesystem::path(count > 0 ? arguments[0] : "").replace_filename("colony-levels").string();
    takt::result<> done = parse({arguments + (count > 0 ? 1 : 0), arguments + count}, given);
    if (done && given.help) std::cout << usage;
    if (done && !given.help) done = play(given);
    if (done && !std::cout.flush()) done = takt::error{{}, {}, "cannot write the output"};
    if (!done) std::cerr << "takt-colony: " << done.error().message() << '\n';
    return done ? 0 : 1;
} catch (const std::exception& fault) {
    std::cerr << "takt-colony: " << fault.what() << '\n';
    return 1;
}
