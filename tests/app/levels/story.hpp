#pragma once

#include "app/features.hpp"

#include <takt/app/level_reset.hpp>
#include <takt/app/schedule.hpp>
#include <takt/state/save.hpp>

// What the tests of modes, groups, levels and removal share: an app whose systems note that they ran.
namespace levels {

using namespace features;
using support::violates;

enum class screen : std::uint8_t { menu, playing, paused };
TAKT_DESCRIBE_ENUM(screen, menu, playing, paused);

struct counter {
    int value = 0;
};
TAKT_DESCRIBE(counter, value);

struct note {
    std::string* story;
    const char* word;
    void update() const { *story += (story->empty() ? "" : " ") + std::string(word); }
};

struct story_app : takt::app<> {
    story_app() : app(takt::options{.threads = 1}) {}

    note says(const char* word) { return {&story, word}; }
    auto tick(const char* name) { return on_tick(name, says(name)); }
    std::string play(std::uint64_t ticks = 1) { return step(ticks), take(story); }
    std::string show() { return frame({}), take(story); }

    std::string story;
};

} // namespace levels
