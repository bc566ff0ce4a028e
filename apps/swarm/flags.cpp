#include "flags.hpp"

#include <common/command_line.hpp>

#include <filesystem>
#include <map>

namespace swarm {

const std::string_view usage = R"(Usage: takt-swarm [OPTION...]

Fly through a swarm, and hold R to run time backwards. Without a display, a script plays.

  --headless         open no window: play the script, then print times and the hash
  --entities N       agents in the swarm (default 40000 in a window or a match, otherwise 100000)
  --ticks N          stop after N ticks, of 60 a second (default 600 without a window)
  --threads N        the result is the same with any number (default one for each core)
  --seed N           another swarm (default 0)
  --load FILE        start from a saved game
  --save FILE        save the game at the end
  --record FILE      write a replay
  --replay FILE      play a replay to its end, and check its hashes
  --script FILE      run a Lua mod. When FILE changes, go back five seconds and play
                     the same inputs again under the new rule
  --self-check       run each tick twice, and name the first system that differs
  --screenshot FILE  write the last picture as a PNG
  --trace FILE       write a profile for Perfetto, in Chrome's trace format
  --explore PORT     serve the explorer; 0 picks a free port. Without a window, the game
                     then runs in real time, and without --ticks until it is interrupted
  --help             print this text

With others, through a takt-relay. The first player's --entities and --seed make the world.

  --join HOST:PORT   play, with a ship of your own
  --watch HOST:PORT  watch
  --until N          leave once tick N is confirmed, and print its hash
  --match NAME       which of the relay's matches
  --key KEY          the match's key, which the first player chooses
  --lag N            add N ms to the ping
  --loss N           lose N% of the messages each way
)";

namespace {

struct number_flag {
    std::optional<std::uint64_t>* target;
    std::uint64_t least, most;
};

takt::result<> read_number(const std::string& name, const std::string& text, number_flag flag) {
    const takt::result<std::uint64_t> number = programs::read_number(name, text, flag.least, flag.most);
    if (!number) return number.error();
    *flag.target = *number;
    return {};
}

takt::result<> read_file_name(const std::string& name, const std::string& text, std::string& target) {
    if (text.empty()) return takt::error{{}, name, "needs a file"};
    target = text;
    return {};
}

takt::result<> check_match(const flags& f) {
    if (!f.join.empty() && !f.watch.empty()) return takt::error{{}, "--watch", "cannot go with --join"};
    using use = std::pair<const char*, bool>;
    for (const auto& [name, given] :
         {use{"--until", f.until.has_value()}, use{"--match", !f.match.empty()}, use{"--key", !f.key.empty()},
          use{"--lag", f.lag.has_value()}, use{"--loss", f.loss.has_value()}})
        if (given && !f.in_match()) return takt::error{{}, name, "needs --join or --watch"};
    for (const auto& [name, given] :
         {use{"--ticks", f.ticks.has_value()}, use{"--replay", !f.replay.empty()}, use{"--self-check", f.self_check}})
        if (given && f.in_match())
            return takt::error{{}, name, "cannot go with a match, whose ticks the relay decides"};
    return {};
}

takt::result<> check_together(const flags& f) {
    if (auto fits = check_match(f); !fits) return fits;
    if (!f.script.empty() && f.in_match())
        return takt::error{{}, "--script", "cannot go with a match, whose players must all keep the same rules"};
    if (!f.script.empty() && !(f.record + f.replay).empty())
        return takt::error{{}, "--script", "cannot go with --record or --replay: a replay does not hold the rules"};
    if (!f.replay.empty() && !f.load.empty())
        return takt::error{{}, "--load", "cannot go with --replay, which has its own start"};
    if (!f.replay.empty() && f.self_check)
        return takt::error{{}, "--self-check", "cannot go with --replay, which checks its own hashes"};
    if ((f.entities || f.seed) && !(f.load + f.replay).empty())
        return takt::error{{}, f.seed ? "--seed" : "--entities", "cannot go with --load or --replay: the file sets it"};
    return {};
}

/// Finds before a game what would lose it afterwards.
takt::result<> check_files(const std::map<std::string, std::string*>& files) {
    namespace fs = std::filesystem;
    std::map<fs::path, std::string> users;
    std::error_code ignored;
    for (const auto& [name, file] : files) {
        if (file->empty()) continue;
        const fs::path path = fs::weakly_canonical(fs::absolute(*file, ignored), ignored);
        const bool written = name != "--load" && name != "--replay" && name != "--script";
        if (written && (fs::is_directory(path, ignored) || !fs::is_directory(path.parent_path(), ignored)))
            return takt::error{*file, {}, "cannot be written: it must be a file in a folder that exists"};
        const auto [other, is_new] = users.emplace(path, name);
        if (!is_new && !(other->second == "--load" && name == "--save"))
            return takt::error{*file, {}, "is given to both " + other->second + " and " + name};
    }
    return {};
}

} // namespace

takt::result<flags> parse_flags(std::span<const std::string> arguments) {
    flags f;
    const std::map<std::string, number_flag> numbers{{"--entities", {&f.entities, 0, 10'000'000}},
                                                     {"--ticks", {&f.ticks, 0, 1'000'000'000}},
                                                     {"--threads", {&f.threads, 1, 1024}},
                                                     {"--seed", {&f.seed, 0, UINT64_MAX}},
                                                     {"--until", {&f.until, 0, 1'000'000'000}},
                                                     {"--explore", {&f.explore, 0, 65535}},
                                                     {"--lag", {&f.lag, 0, 2000}},
                                                     {"--loss", {&f.loss, 0, 90}}};
    const std::map<std::string, std::string*> files{{"--save", &f.save},     {"--load", &f.load},
                                                    {"--record", &f.record}, {"--replay", &f.replay},
                                                    {"--trace", &f.trace},   {"--screenshot", &f.screenshot},
                                                    {"--script", &f.script}};

    programs::command_line line;
    line.switches = {
        {"--headless", &f.headless}, {"--self-check", &f.self_check}, {"--help", &f.help}, {"-h", &f.help}};
    for (const auto& flag : numbers)
        line.options[flag.first] = [&](const std::string& text) { return read_number(flag.first, text, flag.second); };
    for (const auto& flag : files)
        line.options[flag.first] = [&](const std::string& text) {
            return read_file_name(flag.first, text, *flag.second);
        };
    const std::map<std::string, std::string*> texts{
        {"--join", &f.join}, {"--watch", &f.watch}, {"--match", &f.match}, {"--key", &f.key}};
    for (const auto& flag : texts)
        line.options[flag.first] = [&](const std::string& text) -> takt::result<> {
            if (text.empty() || text.size() > 100) return takt::error{{}, flag.first, "needs a text of 1 to 100 bytes"};
            *flag.second = text;
            return {};
        };
    line.refuse = [&](const std::string& argument) {
        const std::string name = argument.substr(0, argument.find('='));
        return line.switches.contains(name) ? takt::error{{}, name, "takes no value"}
                                            : takt::error{{}, argument, "is not an option; --help lists them"};
    };

    if (const auto parsed = line.parse(arguments); !parsed) return parsed.error();
    if (const auto fits = check_together(f); !fits) return fits.error();
    if (const auto fits = check_files(files); !fits) return fits.error();
    return f;
}

} // namespace swarm
