#pragma once

#include <takt/ecs/entity.hpp>
#include <takt/math/random.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scene {

struct body {
    float x = 0, y = 0, heading = 0;
};
TAKT_DESCRIBE(body, x, y, heading);

enum class mood : std::uint8_t { calm, restless };

/// With padding, a `char` whose sign differs between platforms, and numbers that become denormal and NaN.
struct mind {
    char initial = 0;
    double travelled = 0;
    mood feels = mood::calm;
    takt::rng dice;
    bool odd = false;
    float fading = 1;
    float undefined = 0;
};
TAKT_DESCRIBE(mind, initial, travelled, feels, dice, odd, fading, undefined);

struct diary {
    std::string text;
    std::vector<takt::entity> met;
    std::optional<std::int16_t> best;
};
TAKT_DESCRIBE(diary, text, met, best);
TAKT_TRAITS(diary, takt::trait::boxed);

struct health {
    std::int32_t points = 0;
};
TAKT_DESCRIBE(health, points);
TAKT_TRAITS(health, takt::trait::tracked);

struct glow {
    float level = 0;
};
TAKT_DESCRIBE(glow, level);

struct asleep {};
TAKT_DESCRIBE(asleep);

struct follows {};
TAKT_DESCRIBE(follows);

struct totals {
    float spread = 0;
    std::array<float, 9> functions{};
    std::array<float, 33> curves{};
    std::uint64_t history = 0;
};
TAKT_DESCRIBE(totals, spread, functions, curves, history);

struct stick {
    float turn = 0;
    bool fire = false;
};
TAKT_DESCRIBE(stick, turn, fire);

struct hit {
    takt::entity victim;
    std::int32_t damage = 0;
};
TAKT_DESCRIBE(hit, victim, damage);

} // namespace scene
