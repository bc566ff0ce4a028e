#pragma once

#include <rail/command.hpp>
#include <takt/assets/detail/json.hpp>

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace program {

inline rail::command_result run(const std::vector<std::string>& arguments) {
    return rail::run_command(std::vector<std::string_view>(arguments.begin(), arguments.end()));
}

/// The report of a run with `--json`.
inline takt::detail::json_document report(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const rail::command_result result = run(arguments);
    EXPECT_EQ(result.status, 0) << result.messages;
    return *takt::detail::parse_json(result.status == 0 ? result.out : "{}");
}

inline double running_time(const std::vector<std::string>& arguments) {
    return report(arguments).root()["running_time_s"].number();
}

inline testing::AssertionResult has(std::string_view text, std::string_view words) {
    return testing::AssertionResult(text.find(words) != std::string_view::npos) << "in: " << text;
}

/// A railtoolkit path of these sections.
inline std::string path_of(const std::string& sections, const std::string& more = "") {
    return "schema_version: '2024.07'\npaths:\n- id: a\n  characteristic_sections: " + sections + "\n" + more;
}

/// 100 m and 100 t without resistance, which speeds up and brakes at 0.5 m/s^2 on the level.
inline const std::string ideal_train =
    "schema_version: '2022.05'\ntrains: [{id: t, name: Ideal, formation: [u]}]\n"
    "vehicles:\n- {id: u, name: u, vehicle_type: multiple unit, length: 100, mass: 100, rotation_mass: 1,\n"
    "   a_braking: -0.5, tractive_effort: [[0, 50000], [50, 50000], [200, 50000]]}\n";

} // namespace program
