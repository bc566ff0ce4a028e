#include "report.hpp"

#include <common/command_line.hpp>
#include <common/quoting.hpp>
#include <takt/assets/read_sprite_sheet.hpp>

#include <iostream>
#include <optional>
#include <vector>

namespace {

constexpr std::string_view usage = R"(Usage: takt-sheet [--json] [--fps RATE] FILE

Lists the frames and animations of a sprite sheet: the JSON of Aseprite or TexturePacker.

  --json      print JSON instead of tables
  --fps RATE  frames per second, for frames that give no duration (default 10)
  --help      print this text

The exit status is 0 for a good sheet, 1 for a bad one and 2 for a bad command line.
)";

int bad_usage(const std::string& cause) {
    std::cerr << "takt-sheet: " << cause << "\n\n" << usage;
    return 2;
}

std::optional<double> rate_in(std::string_view text) {
    const std::optional<double> rate = programs::read_real(text);
    return rate >= 0.001 && rate <= 1e6 ? rate : std::nullopt;
}

int list(const std::string& file, const takt::sprite_sheet_options& options, bool json) {
    const takt::result<takt::sprite_sheet> sheet = takt::read_sprite_sheet(file, options);
    if (!sheet) {
        std::cerr << "takt-sheet: " << sheet.error().message() << '\n';
        return 1;
    }
    for (const takt::error& warning : sheet->warnings())
        std::cerr << "takt-sheet: warning: " << warning.message() << '\n';
    if (std::cout << (json ? json_report(*sheet) : text_report(*sheet)) << std::flush) return 0;
    std::cerr << "takt-sheet: cannot write the output\n";
    return 1;
}

int run(const std::vector<std::string>& arguments) {
    std::vector<std::string> files;
    takt::sprite_sheet_options options;
    bool json = false;
    bool help = false;
    programs::command_line flags;
    flags.switches = {{"--json", &json}, {"--help", &help}, {"-h", &help}};
    flags.options["--fps"] = [&](const std::string& value) -> takt::result<> {
        const std::optional<double> rate = rate_in(value);
        if (!rate) return takt::error{{}, {}, "--fps needs a number from 0.001 to 1000000"};
        options.frames_per_second = *rate;
        return {};
    };
    flags.refuse = [](const std::string& argument) {
        return takt::error{{}, {}, "unknown option " + programs::in_quotes(argument)};
    };
    flags.operands = &files;
    flags.allows_equals = false;

    const takt::result<> parsed = flags.parse(arguments);
    if (help) {
        std::cout << usage;
        return 0;
    }
    if (!parsed) return bad_usage(parsed.error().message());
    if (files.size() != 1) return bad_usage("expected one file, got " + std::to_string(files.size()));
    return list(files.front(), options, json);
}

} // namespace

int main(int count, char** arguments) { return run({arguments + (count > 0 ? 1 : 0), arguments + count}); }
