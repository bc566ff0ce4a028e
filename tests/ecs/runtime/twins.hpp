#pragma once

// C++ types, and the definitions that make the same types at run time.

#include <takt/ecs/by_name.hpp>
#include <takt/ecs/world.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <support/violation.hpp>

#include <array>
#include <optional>
#include <vector>

namespace twins {

enum class mood : std::uint8_t { calm, angry = 7 };
TAKT_DESCRIBE_ENUM(mood, calm, angry);

struct spot {
    float x = 0, y = 0;
};
TAKT_DESCRIBE(spot, x, y);
TAKT_TRAITS(spot, takt::trait::tracked);

struct task {
    std::string what;
    std::vector<task> steps;
};
TAKT_DESCRIBE(task, what, steps);

struct unit {
    bool awake = true;
    std::int64_t gold = 5;
    mood feels = mood::calm;
    takt::entity target;
    std::string title = "recruit";
    std::array<spot, 2> ends{};
    std::vector<spot> path;
    std::vector<task> tasks;
    std::optional<std::int16_t> rank;
    std::optional<std::string> motto;
    std::vector<bool> seen;
};
TAKT_DESCRIBE(unit, awake, gold, feels, target, title, ends, path, tasks, rank, motto, seen);

struct frozen {};
TAKT_DESCRIBE(frozen);

struct cargo {
    double tons = 0;
};
TAKT_DESCRIBE(cargo, tons);
TAKT_TRAITS(cargo, takt::trait::boxed);

inline std::vector<takt::type_definition> definitions() {
    return {{"unit",
             {{"awake", "bool", "true"},
              {"gold", "i64", "5"},
              {"feels", "mood"},
              {"target", "entity"},
              {"title", "string", "recruit"},
              {"ends", "array<spot, 2>"},
              {"path", "vector<spot>"},
              {"tasks", "vector<task>"},
              {"rank", "optional<i16>"},
              {"motto", "optional<string>"},
              {"seen", "vector<bool>"}}},
            {"mood", {}, takt::trait::none, {{"calm", 0}, {"angry", 7}}, "u8"},
            {"spot", {{"x", "f32"}, {"y", "f32"}}, takt::trait::tracked},
            {"task", {{"what", "string"}, {"steps", "vector<task>"}}},
            {"frozen"},
            {"cargo", {{"tons", "f64"}}, takt::trait::boxed}};
}

/// "ok", or the error's message.
template <class T>
std::string said(const takt::result<T>& outcome) {
    return outcome ? "ok" : outcome.error().message();
}

inline std::string redefine(takt::world& in, const std::vector<takt::type_definition>& all) {
    return said(takt::redefine_types(in, all));
}

inline std::string field(const takt::world& in, takt::entity e, std::string_view path) {
    const takt::result<std::string> text = takt::read_field(in, e, path);
    return text ? *text : text.error().message();
}

} // namespace twins
