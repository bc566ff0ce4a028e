#include "program.hpp"

#include <rail/line_file.hpp>
#include <rail/train.hpp>

namespace files_test {

using program::has, program::path_of;
using rail::metres;

std::string line_error(const std::string& bytes) {
    const takt::result<rail::line_file> read = rail::parse_line(bytes);
    return read ? "" : read.error().message();
}

std::string ttobench(const std::string& stops, const std::string& limits) {
    return R"({"stops": {"unit": "km", "values": )" + stops + "},\n" +
           R"("speed limits": {"units": {"position": "m", "velocity": "m/s"}, "values": )" + limits + "}}";
}

TEST(rail_files, each_ttobench_block_has_its_own_units) {
    const rail::line line = rail::parse_line(ttobench("[0, 1.001]", "[[0, 25], [5e2, 10], [1001, 5]]"))->line;
    EXPECT_EQ(rail::route_of(line).length.value(), 1001);
    const auto& limits = line.properties<rail::speed_limit>();
    EXPECT_EQ(limits.forward().at(metres(500))->speed.value(), 36);
    EXPECT_EQ(limits.backward().at(metres(500))->speed.value(), 90);
    EXPECT_EQ(rail::summarise(line).intervals, 2U);
}

TEST(rail_files, a_path_may_descend_and_omit_what_does_not_change) {
    const rail::line line = rail::parse_line(path_of("[{position: 900, speed: 80}, {position: 700, resistance: 4},"
                                                     " {position: 400, speed: 60}, {position: 100, speed: 60}]"))
                                ->line;
    EXPECT_EQ(rail::route_of(line).post(metres(800)).value(), 100);
    EXPECT_EQ(line.properties<rail::gradient>().at(metres(100))->slope.value, 0);
    EXPECT_EQ(line.properties<rail::gradient>().at(metres(600))->slope.value, 4);
    EXPECT_EQ(line.properties<rail::speed_limit>().forward().at(metres(300))->speed.value(), 80);
}

TEST(rail_files, yaml_may_have_any_line_ends_and_encoding) {
    const std::string clean = path_of("[[0, 50, 0], [1e3, 50, 0]]");
    std::string wide = "\xFF\xFE";
    std::string crlf;
    std::string cr;
    for (const char c : clean) {
        wide += {c, '\0'};
        crlf += c == '\n' ? "\r\n" : std::string(1, c);
        cr += c == '\n' ? '\r' : c;
    }
    for (const std::string& bytes : {wide, crlf, cr, "\xEF\xBB\xBF" + clean})
        EXPECT_EQ(rail::route_of(rail::parse_line(bytes)->line).length.value(), 1000);
}

TEST(rail_files, json_may_be_utf16_of_either_order_with_or_without_a_mark) {
    std::string little;
    std::string big;
    for (const char c : ttobench("[0, 1]", "[[0, 25]]")) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    for (const std::string& bytes : {little, big, "\xFF\xFE" + little, "\xFE\xFF" + big})
        EXPECT_EQ(line_error(bytes), "");
    EXPECT_TRUE(has(line_error(little + "x"), "invalid UTF-16"));
    EXPECT_TRUE(has(line_error(little + "\x01\xD8"), "invalid UTF-16"));
    EXPECT_TRUE(has(line_error(little + "\x01\xDC"), "invalid UTF-16"));
}

TEST(rail_files, bad_text_and_bad_json_are_refused_with_their_line) {
    EXPECT_TRUE(has(line_error("a: 1\nb: \xE4\n"), "line 2: invalid UTF-8"));
    EXPECT_TRUE(has(line_error(std::string("{}\n\0", 4)), "line 2: holds a null character"));
    EXPECT_EQ(line_error("{\"a\":\n\n  [1, x]}"), "line 3: not valid JSON: invalid literal, near \"[1, x]}\"");
    EXPECT_TRUE(has(line_error("{\"a\": \"b\nc\"}"), "line 1: not valid JSON"));
    EXPECT_TRUE(has(line_error("{\"a\":\n1e999}"), "line 2: the number is too large"));
    EXPECT_TRUE(has(line_error("{\"a\": " + std::string(64, '[')), "limit of 64 levels"));
    EXPECT_TRUE(has(line_error("{\"stops\": [1],\n\"stops\": [2]}"), "line 2, stops: the key repeats"));
    EXPECT_EQ(line_error(R"({"stops": {"a": 1}, "stops": {"a": 1.0}})"), "line 1, stops.unit: is missing");
}

TEST(rail_files, an_id_picks_one_of_several_paths) {
    const std::string two =
        path_of("&rows [[0, 50, 0], [9, 50, 0]]", "- {id: 2, name: Two, characteristic_sections: *rows}");
    EXPECT_EQ(rail::parse_line(two)->other_paths, std::vector<std::string>{"2"});
    EXPECT_EQ(rail::route_of(rail::parse_line(two, {}, "2")->line).name, "Two");
    EXPECT_TRUE(has(rail::parse_line(two, {}, "c").error().cause, "no path with the id"));
}

TEST(rail_files, a_bad_line_is_refused_with_place_and_cause) {
    EXPECT_EQ(line_error(ttobench("[0, 1]", "[[0, 25], [0, 10]]")),
              "line 2, [\"speed limits\"].values[1]: positions must ascend");
    EXPECT_TRUE(has(line_error(ttobench("[0, 1]", "[[5, 25]]")), "first position must be 0"));
    EXPECT_TRUE(has(line_error(ttobench("[0, 1]", "[[0, 25], [2000, 5]]")), "beyond the last stop"));
    EXPECT_TRUE(has(line_error(ttobench("[0, 1]", "[[0, -1]]")), "expected a number from"));
    EXPECT_TRUE(has(line_error(path_of("[[0, 50, 0], [9, 50, 0], [5, 50, 0]]")), "line 4, paths[0]"));
    EXPECT_TRUE(has(line_error(path_of("[[0, 50, 0], [9, 50, 0")), "cannot be read as YAML"));
    EXPECT_TRUE(has(line_error("paths:\n\t- id: a\n"), "line 2 is indented with a tab"));
    EXPECT_TRUE(has(line_error("a:\xC2\xA0x\nb: 1\n"), "line 1 has a no-break space"));
    EXPECT_TRUE(has(line_error(program::ideal_train), "give it to --train"));
    EXPECT_TRUE(has(line_error("<takt-track version='1'/>"), "route: a line needs"));
    EXPECT_TRUE(has(line_error(""), "is empty"));
}

TEST(rail_files, yaml_beyond_the_limits_is_refused) {
    std::string laughs = "a0: &a0 [1, 1]\n";
    for (int i = 1; i < 40; ++i) {
        const std::string previous = "*a" + std::to_string(i - 1);
        laughs.append("a" + std::to_string(i)).append(": &a" + std::to_string(i));
        laughs.append(" [").append(previous).append(", ").append(previous).append("]\n");
    }
    EXPECT_TRUE(has(line_error(laughs), "limit of 500000 values"));
    std::string echoes = "a: &a " + std::string(20'000, 'x') + "\nb:\n";
    for (int i = 0; i < 500; ++i) echoes += "- *a\n";
    EXPECT_TRUE(has(line_error(echoes), "limit of 8 MiB"));
    EXPECT_TRUE(has(line_error("a: &a [*a]"), "cannot hold itself"));
    EXPECT_TRUE(has(line_error(std::string(5000, '[') + std::string(5000, ']')), "limit of 64 levels"));
    EXPECT_TRUE(has(line_error(std::string(1'000'001, '[')), "punctuation"));
    EXPECT_TRUE(has(line_error("a: 1\n---\nb: 2"), "only one document"));
    EXPECT_TRUE(has(line_error(","), "only one document"));
    EXPECT_TRUE(has(line_error("a: &a {b: 1}\nc: {<<: *a}"), "merge keys"));
}

TEST(rail_files, a_formation_may_take_vehicles_from_another_file) {
    std::vector<rail::stock_file> files{
        *rail::parse_stock("schema_version: 2022.05\ntrains: [{id: d, name: Double, formation: [u, u]}]", "double")};
    EXPECT_EQ(rail::assemble(files).error().message(),
              "double: line 2, trains[0].formation: no --train file has a vehicle with the id \"u\"");
    files.push_back(*rail::parse_stock(program::ideal_train));
    const rail::train twice = rail::assemble(files)->front();
    EXPECT_EQ(twice.length.value(), 200);
    EXPECT_EQ(twice.tractive_effort(rail::kmh(300)).value(), 100'000);
}

TEST(rail_files, a_passenger_train_has_its_own_resistance_and_braking) {
    const std::vector<rail::stock_file> files{*rail::parse_stock(R"(
schema_version: "2022.05"
trains: [{id: p, name: p, formation: [loco, coach, van]}]
vehicles:
- {id: loco, name: a, vehicle_type: traction unit, length: 20, mass: 80, tractive_effort: [[0, 1]]}
- {id: coach, name: b, vehicle_type: passenger, length: 20, mass: 40, load_limit: 10,
   base_resistance: 2, rolling_resistance: 4, air_resistance: 6}
- {id: van, name: c, vehicle_type: freight, length: 20, mass: 30})")};
    const rail::train mixed = rail::assemble(files)->front();
    EXPECT_NEAR(mixed.drag(rail::kmh(85), {}).value(), 80 * 9.80665 * (1 + 2 * 0.85 + 3), 1e-6);
    EXPECT_NEAR(mixed.inertial.value(), 160'000 * (80 * 1.09 + 70 * 1.06) / 150, 1e-6);
    EXPECT_EQ(mixed.braking.value(), 0.375);
}

} // namespace files_test
