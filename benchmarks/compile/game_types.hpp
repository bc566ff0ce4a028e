#pragma once

// The twenty components of a small game, for both sides of `ecs.compile_game`.

#include <cstdint>
#include <string>
#include <vector>

struct position {
    float x, y;
};
struct velocity {
    float x, y;
};
struct acceleration {
    float x, y;
};
struct heading {
    float angle, turn_rate;
};
struct friction {
    float factor;
};
struct collider {
    float radius;
    bool solid;
};
struct health {
    int points, most;
};
struct regeneration {
    int amount;
};
struct poison {
    int amount, ticks;
};
struct shield {
    float charge, rate;
};
struct weapon {
    int cooldown, reload;
    float speed;
};
struct lifetime {
    int ticks;
};
struct team {
    std::uint8_t number;
};
struct waypoint {
    float x, y;
};
struct route {
    std::vector<waypoint> points;
};
struct sprite {
    std::uint16_t frame;
    std::uint8_t layer;
};
struct animation {
    int first, count, step;
};
struct label {
    std::string text;
};
struct player {};
struct frozen {};
