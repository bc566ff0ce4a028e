#include "harness/bench.hpp"

#include <cstdlib>
#include <stdexcept>

namespace {

void compile(bench::trial& trial, const std::string& flags, const std::string& program, const std::string& include) {
    const std::string command = "'" BENCH_COMPILER "' -std=c++20 " + flags + " -c -o /dev/null -I'" + include +
                                "' '" BENCH_SOURCE_DIR "/benchmarks/compile/" + program + "'";
    int status = 0;
    trial.time(1, [&] { status = std::system(command.c_str()); });
    if (status != 0) throw std::runtime_error("this failed: " + command);
    trial.checksum(status);
}

const bench::add compile_row{
    {.name = "ecs.compile",
     .unit = "s",
     .target = 0.5,
     .takt = [](bench::trial& trial) { compile(trial, "-O2", "with_takt.cpp", BENCH_SOURCE_DIR "/include"); },
     .baselines = {{"EnTT", BENCH_IF(ENTT, [](bench::trial& trial) {
                        compile(trial, "-O2", "with_entt.cpp", BENCH_ENTT_INCLUDE_DIR);
                    })}}}};

const bench::add compile_game_row{
    {.name = "ecs.compile_game",
     .unit = "s",
     .target = 0.6,
     .takt = [](bench::trial& trial) { compile(trial, "-O0 -g", "game_with_takt.cpp", BENCH_SOURCE_DIR "/include"); },
     .baselines = {{"EnTT", BENCH_IF(ENTT, [](bench::trial& trial) {
                        compile(trial, "-O0 -g", "game_with_entt.cpp", BENCH_ENTT_INCLUDE_DIR);
                    })}}}};

} // namespace
