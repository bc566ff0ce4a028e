// The types of the sample scenes, which the tests and the fuzzer share.
// The files in scenes/version_1 and their recorded hash depend on their names, fields and defaults.
#pragma once

#include <takt/assets/scene.hpp>

#include <array>
#include <bitset>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace harbour {

struct position {
    float x = 0, y = 0;
};
TAKT_DESCRIBE(position, x, y);

struct health {
    std::int32_t points = 100;
    std::uint8_t armour = 1;
};
TAKT_DESCRIBE(health, points, armour);

struct anchored {};
TAKT_DESCRIBE(anchored);

enum class mood : std::uint8_t { calm, wary, angry };
TAKT_DESCRIBE_ENUM(mood, calm, wary, angry);

struct aim {
    takt::entity target;
    mood temper = mood::calm;
    position offset{1, 2};
};
TAKT_DESCRIBE(aim, target, temper, offset);

struct rest {};
TAKT_DESCRIBE(rest);
struct tow {
    takt::entity load;
    float rope = 5;
};
TAKT_DESCRIBE(tow, load, rope);

struct cargo {
    std::string label;
    std::vector<position> route;
    std::array<std::int16_t, 2> berth{};
    std::optional<takt::entity> buyer;
    std::optional<std::optional<bool>> cleared;
    std::map<std::string, std::int32_t> goods;
    std::map<takt::entity, double> debts;
    std::map<std::pair<std::int8_t, std::int8_t>, mood> chart;
    std::set<takt::entity> escorts;
    std::deque<std::tuple<std::int64_t, std::uint64_t>> log;
    std::bitset<3> flags;
    std::variant<rest, tow, std::int32_t> job;
    std::unique_ptr<health> spare;
};
TAKT_DESCRIBE(cargo, label, route, berth, buyer, cleared, goods, debts, chart, escorts, log, flags, job, spare);

struct weather {
    double rain = 0;
    takt::entity beacon;
};
TAKT_DESCRIBE(weather, rain, beacon);

struct owned_by {};
TAKT_DESCRIBE(owned_by);

struct allied {};
TAKT_DESCRIBE(allied);
TAKT_TRAITS(allied, takt::trait::many_targets);

struct trade {
    std::int32_t tons = 1;
    takt::entity broker;
};
TAKT_DESCRIBE(trade, tons, broker);
TAKT_TRAITS(trade, takt::trait::many_targets);

inline takt::scene_schema schema() {
    takt::scene_schema types;
    types.components<position, health, anchored, aim, cargo>()
        .resources<weather>()
        .relations<owned_by, allied, trade>();
    return types;
}

} // namespace harbour
