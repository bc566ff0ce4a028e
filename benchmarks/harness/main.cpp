#include "report.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <regex>
#include <span>
#include <stdexcept>

namespace {

constexpr const char* usage = R"(Usage: takt-bench [--filter REGEX] [--json FILE] [--brief] [--list]

Runs Takt and its baseline in turn. The target is the most that Takt divided by the baseline may be.

  --filter REGEX  only rows whose name holds a match
  --json FILE     also write one entry for each row
  --brief         only the size and the baselines that the target is about
  --list          print the names of the rows and run nothing
)";

struct arguments {
    std::string filter;
    std::string json;
    bool brief = false;
    bool list = false;
    bool help = false;
};

arguments parse(std::span<char*> words) {
    arguments parsed;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string word = words[i];
        if (word == "--filter" || word == "--json") {
            if (++i == words.size()) throw std::runtime_error(word + " needs a value");
            (word == "--filter" ? parsed.filter : parsed.json) = words[i];
        } else if (word == "--brief") {
            parsed.brief = true;
        } else if (word == "--list") {
            parsed.list = true;
        } else if (word == "--help" || word == "-h") {
            parsed.help = true;
        } else {
            throw std::runtime_error("unknown argument " + word + "; see --help");
        }
    }
    return parsed;
}

std::vector<bench::row> chosen_rows(const std::string& filter) {
    std::regex pattern;
    try {
        pattern.assign(filter);
    } catch (const std::regex_error& error) {
        throw std::runtime_error("--filter " + filter + " is not a regular expression: " + error.what());
    }
    std::vector<bench::row> chosen;
    for (const bench::row& row : bench::rows()) {
        if (std::ranges::count(bench::rows(), row.name, &bench::row::name) > 1)
            throw std::runtime_error("two rows are named " + row.name);
        if (std::regex_search(row.name, pattern)) chosen.push_back(row);
    }
    if (chosen.empty()) throw std::runtime_error("no row matches \"" + filter + "\"; see --list");
    std::ranges::sort(chosen, {}, &bench::row::name);
    return chosen;
}

int run(const arguments& given) {
    std::vector<bench::row> chosen = chosen_rows(given.filter);
    if (given.list) {
        for (const bench::row& row : chosen) std::cout << row.name << '\n';
        return 0;
    }
    // Found out before the run, and without emptying the last results.
    if (!given.json.empty() && !std::ofstream(given.json, std::ios::app))
        throw std::runtime_error("cannot write " + given.json);
#ifndef NDEBUG
    std::cout << "This is not a release build: its figures mean nothing.\n";
#endif

    std::array<int, 3> verdicts{};
    int failed = 0;
    std::string json;
    std::cout << bench::table_header() << std::flush;
    for (bench::row& row : chosen) {
        if (given.brief) {
            row.sizes.resize(1);
            row.others.clear();
        }
        try {
            for (std::size_t i = 0; i < row.sizes.size(); ++i) {
                const bench::measurement result = bench::measure(row, i);
                std::cout << bench::table_lines(row, result, i == 0) << std::flush;
                if (i != 0) continue;
                ++verdicts[static_cast<std::size_t>(bench::judge(row, result))];
                json += (json.empty() ? "\n  " : ",\n  ") + bench::json_entry(row, result);
            }
        } catch (const std::exception& error) {
            std::cout << row.name << " FAILED: " << error.what() << '\n';
            ++failed;
        }
    }
    std::cout << '\n'
              << verdicts[0] << " met, " << verdicts[1] << " missed, " << verdicts[2] << " with a missing peer, "
              << failed << " failed\n";
    if (!given.json.empty() && !(std::ofstream(given.json) << '[' << json << "\n]\n" << std::flush))
        throw std::runtime_error("cannot write " + given.json);
    return failed == 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    try {
        const arguments given = parse({argv, static_cast<std::size_t>(argc)});
        if (!given.help) return run(given);
        std::cout << usage;
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "takt-bench: " << error.what() << '\n';
        return 2;
    }
}
