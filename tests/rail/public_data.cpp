#include "program.hpp"

#include <rail/line_file.hpp>
#include <rail/stock_file.hpp>
#include <takt/base/detail/file.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace public_data_test {

struct public_rail_data : testing::Test {
    std::string root;

    void SetUp() override {
        const char* folder = std::getenv("TAKT_TEST_DATA"); // NOLINT(concurrency-mt-unsafe): no thread sets it
        if (folder == nullptr) GTEST_SKIP() << "TAKT_TEST_DATA is not set";
        root = std::string(folder) + "/rail/";
    }

    /// Without the heading.
    [[nodiscard]] std::vector<std::vector<std::string>> table(const std::string& name) const {
        std::vector<std::vector<std::string>> rows;
        std::ifstream file(root + name);
        std::string text;
        for (std::getline(file, text); std::getline(file, text);) {
            std::istringstream cells(text);
            rows.emplace_back();
            for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
        }
        return rows;
    }
};

std::string bytes_of(const std::string& path) { return *takt::detail::read_file(path, 1U << 24U); }

TEST_F(public_rail_data, ttobench_lines_match_their_published_figures) {
    const char* keys[] = {"min_speed_kmh", "max_speed_kmh", "min_gradient_permil", "max_gradient_permil",
                          "min_radius_m",  "length_m",      "min_interval_m",      "max_interval_m",
                          "intervals",     "stops"};
    int lines = 0;
    for (const auto& row : table("ttobench/tracks.csv")) {
        const std::string path = root + "ttobench/" + row[0] + ".json";
        if (!takt::detail::is_file(path)) continue;
        ++lines;
        const auto report = program::report({"--line", path});
        for (std::size_t i = 0; i < std::size(keys); ++i) {
            if (row[i + 1] == "inf")
                EXPECT_FALSE(report.root()[keys[i]]);
            else
                EXPECT_NEAR(report.root()[keys[i]].number(), std::stod(row[i + 1]), 1e-6) << row[0] << " " << keys[i];
        }
    }
    EXPECT_GE(lines, 5);
}

TEST_F(public_rail_data, lookups_match_an_independent_table_in_both_directions) {
    const rail::line line = rail::parse_line(bytes_of(root + "ttobench/CH_StGallen_Wil.json"))->line;
    const rail::distance length = rail::route_of(line).length;
    rail::line turned = line;
    turned.reverse({}, length);
    const auto rows = table("ms-eetc/CH_StGallen_Wil.csv");
    ASSERT_GT(rows.size(), 100U);
    for (const auto& row : rows) {
        const auto expect_row = [&](const rail::line& seen, rail::distance at, double sign) {
            EXPECT_EQ(seen.properties<rail::gradient>().at(at)->slope.value, sign * std::stod(row[1])) << row[0];
            EXPECT_NEAR(rail::speed(seen.properties<rail::speed_limit>().forward().at(at)->speed).value(),
                        std::stod(row[2]), 1e-9)
                << row[0];
        };
        expect_row(line, rail::metres(std::stod(row[0])), 1);
        expect_row(turned, length - rail::metres(std::stod(row[0]) + 0.01), -1);
    }
}

TEST_F(public_rail_data, running_times_match_the_published_and_the_converged_ones) {
    const struct {
        std::string train, path;
        double published, converged;
    } runs[] = {{"freight", "const", 745.07, 748.50}, {"freight", "slope", 840.82, 844.18},
                {"freight", "speed", 750.45, 753.74}, {"local", "const", 391.62, 393.94},
                {"local", "slope", 395.52, 397.87},   {"local", "speed", 523.31, 525.62}};
    for (const auto& run : runs) {
        const double time = program::running_time({"--line", root + "trainruns/paths/" + run.path + ".yaml", "--train",
                                                   root + "trainruns/trains/" + run.train + ".yaml"});
        EXPECT_NEAR(time, run.published, 0.0075 * run.published) << run.train << " " << run.path;
        EXPECT_NEAR(time, run.converged, 0.001 * run.converged) << run.train << " " << run.path;
    }
}

TEST_F(public_rail_data, json_gives_the_same_run_as_yaml) {
    const std::string folder = root + "trainruns/";
    EXPECT_EQ(program::running_time({"--line", folder + "paths/path_schema_2022.json", "--train",
                                     folder + "trains/train_schema_2022.json"}),
              program::running_time({"--line", folder + "paths/const.yaml", "--train", folder + "trains/local.yaml"}));
}

TEST_F(public_rail_data, the_schema_s_valid_files_are_read_and_its_invalid_ones_refused) {
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root + "schema/test")) {
        if (!entry.is_regular_file()) continue;
        ++files;
        const std::string path = entry.path().generic_string();
        const bool read = path.find("/running-path/") != std::string::npos ? bool(rail::parse_line(bytes_of(path)))
                                                                           : bool(rail::parse_stock(bytes_of(path)));
        EXPECT_EQ(read, entry.path().parent_path().filename() == "valid") << path;
    }
    EXPECT_GE(files, 21);
}

} // namespace public_data_test
