#pragma once

// An app with a few C++ types and one script, whose output and errors are kept as text.
// All tests of takt::lua use it.

#include <takt/app/app.hpp>
#include <takt/ecs/runtime_type.hpp>
#include <takt/ext/lua/script.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>
#include <variant>

namespace lua_test {

struct position {
    float x = 0, y = 0;
};
struct velocity {
    float x = 0, y = 0;
};
struct health {
    std::int32_t points = 100;
};
struct frozen {};
struct controls {
    bool fire = false;
};
struct score {
    std::uint32_t points = 0;
};
TAKT_DESCRIBE(position, x, y);
TAKT_DESCRIBE(velocity, x, y);
TAKT_DESCRIBE(health, points);
TAKT_DESCRIBE(frozen);
TAKT_DESCRIBE(controls, fire);
TAKT_DESCRIBE(score, points);

enum class mood : std::uint8_t { calm, angry };
TAKT_DESCRIBE_ENUM(mood, calm, angry);
struct idle {};
struct haul {
    std::int32_t load = 0;
};
TAKT_DESCRIBE(idle);
TAKT_DESCRIBE(haul, load);

struct colonist {
    std::string name;
    mood temper = mood::calm;
    takt::entity partner;
    position home;
    std::vector<position> path;
    std::map<std::string, std::int32_t> bag;
    std::variant<idle, haul> job;
    std::optional<float> hunger;
};
TAKT_DESCRIBE(colonist, name, temper, partner, home, path, bag, job, hunger);

struct host {
    explicit host(takt::lua::limits limits = {}, takt::options settings = {.threads = 1})
        : app(settings), script(app, {.limits = limits,
                                      .on_error = [this](const takt::error& fault) { said += fault.message() + '\n'; },
                                      .on_print = [this](std::string_view line) { said.append(line) += '\n'; }}) {
        know<position, velocity, health, frozen, controls, score, colonist>();
    }

    template <class... T>
    void know() {
        for (const takt::type_info* type : {&takt::type_of<T>()...}) EXPECT_TRUE(takt::declare_type(world(), *type));
    }

    takt::world& world() { return app.world(); }

    /// What was printed since the last call, and the errors, without the last line's end.
    std::string output() {
        if (!said.empty()) said.pop_back();
        return std::exchange(said, {});
    }

    /// Loads a script as "mod.lua" and runs some ticks. Gives the output, or why the script was refused.
    std::string play(std::string_view source, std::uint64_t ticks = 1) {
        if (const takt::result<> loaded = script.load_text(source, "mod.lua"); !loaded)
            said += "refused: " + loaded.error().message() + '\n';
        else if (ticks != 0)
            app.step(ticks);
        return output();
    }

    /// Runs `body` as the system "test", with parameters `a`, `b` and `c`. `top_level` is on the same first line.
    std::string run(const std::string& body, const std::string& parameters = "", const std::string& top_level = "") {
        return play(top_level + " takt.on_tick('test', {" + parameters + "}, function(a, b, c) " + body + " end)");
    }

    std::string said;
    takt::app<> app;
    takt::lua::script script;
};

/// For `EXPECT_TRUE`.
inline testing::AssertionResult says(const std::string& output, std::string_view words) {
    if (output.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the output is: " << output;
}

} // namespace lua_test
