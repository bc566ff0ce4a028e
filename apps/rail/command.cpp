#include "command.hpp"

#include "files.hpp"
#include "line_file.hpp"
#include "report.hpp"
#include "samples.hpp"
#include "text.hpp"

#include <common/command_line.hpp>
#include <common/quoting.hpp>
#include <takt/assets/track_file.hpp>

namespace rail {
namespace {

constexpr std::string_view usage = R"(Usage: takt-rail [--line FILE] [--train FILE]... [options]

Describes a railway line, and drives trains over it as fast as they may go.
With neither --line nor --train, it runs two sample trains over a sample line.

  --line FILE    a TTOBench, railtoolkit or Takt line
  --path ID      which path of a railtoolkit file (default: the first)
  --train FILE   railtoolkit rolling stock; repeat it to compare trains
  --reverse      go the other way
  --json         print JSON instead of text
  --svg FILE     plot speed, limit and gradient
  --export FILE  write the line as Takt's .xml or .json
  --help         print this
)";

struct request {
    std::string line, path, svg, exported;
    std::vector<std::string> trains;
    bool reverse = false, json = false, help = false;
};

void add_option(programs::command_line& flags, const std::string& name, std::function<std::string&()> target) {
    flags.options[name] = [name, target = std::move(target)](const std::string& value) -> takt::result<> {
        std::string& kept = target();
        if (!kept.empty()) return takt::error{{}, {}, name + " can be given only once"};
        if (value.empty()) return takt::error{{}, {}, name + " needs a value"};
        kept = value;
        return {};
    };
}

takt::result<request> parse_arguments(std::span<const std::string_view> arguments) {
    request asked;
    programs::command_line flags;
    flags.switches = {
        {"--reverse", &asked.reverse}, {"--json", &asked.json}, {"--help", &asked.help}, {"-h", &asked.help}};
    add_option(flags, "--line", [&]() -> std::string& { return asked.line; });
    add_option(flags, "--path", [&]() -> std::string& { return asked.path; });
    add_option(flags, "--svg", [&]() -> std::string& { return asked.svg; });
    add_option(flags, "--export", [&]() -> std::string& { return asked.exported; });
    add_option(flags, "--train", [&]() -> std::string& { return asked.trains.emplace_back(); });
    flags.refuse = [](const std::string& argument) {
        return takt::error{{}, {}, programs::in_quotes(argument) + " is not an option"};
    };
    if (const auto parsed = flags.parse(std::vector<std::string>(arguments.begin(), arguments.end())); !parsed)
        return parsed.error();

    for (const std::string& output : {asked.svg, asked.exported}) {
        bool clash = same_file(output, asked.line) || same_file(asked.svg, asked.exported);
        for (const std::string& input : asked.trains) clash = clash || same_file(output, input);
        if (clash && !output.empty()) return takt::error{output, {}, "would overwrite another file of this command"};
    }
    return asked;
}

/// The line as it is driven: always forward.
takt::result<line> line_for(const request& asked, std::string& messages) {
    const takt::result<std::string> bytes = asked.line.empty() ? std::string(sample_line) : read_file(asked.line);
    if (!bytes) return bytes.error();
    takt::result<line_file> read = parse_line(*bytes, asked.line, asked.path);
    if (!read) return read.error();
    line& course = read->line;
    if (asked.path.empty() && !read->other_paths.empty())
        messages += "takt-rail: using the first path of " + asked.line + "; --path picks another, such as " +
                    programs::in_quotes(read->other_paths.front()) + "\n";
    if (asked.reverse) {
        if (const auto unknown = course.unknown_properties(); !unknown.empty() && !asked.exported.empty())
            return takt::error{asked.line, "property " + programs::in_quotes(unknown.front()),
                               "is not known, so it cannot be reversed for --export"};
        course.erase_unknown_properties();
        course.reverse({}, route_of(course).length);
    }
    if (course.properties<speed_limit>().forward().empty())
        return takt::error{asked.line, "speed_limit",
                           std::string("there is no ") + (asked.reverse ? "backward" : "forward") + " list"};
    return std::move(course);
}

takt::result<std::vector<train>> trains_for(const request& asked) {
    std::vector<stock_file> files;
    if (asked.line.empty() && asked.trains.empty()) files.push_back(*parse_stock(sample_trains));
    for (const std::string& path : asked.trains) {
        const takt::result<std::string> bytes = read_file(path);
        if (!bytes) return bytes.error();
        takt::result<stock_file> stock = parse_stock(*bytes, path);
        if (!stock) return stock.error();
        files.push_back(*std::move(stock));
    }
    return assemble(files);
}

takt::result<> carry_out(const request& asked, command_result& result) {
    takt::result<line> course = line_for(asked, result.messages);
    if (!course) return course.error();
    const takt::result<std::vector<train>> trains = trains_for(asked);
    if (!trains) return trains.error();

    study done{*std::move(course), {}, {}};
    done.places = places_of(done.line);
    done.runs = simulate(done.line, done.places, *trains);
    for (const run& driven : done.runs) {
        if (driven.last.state == progress::arrived) continue;
        result.messages += "takt-rail: " + printable(failure_of(done, driven)) + "\n";
        result.status = 1;
    }
    if (result.status != 0) return {};

    if (!asked.exported.empty())
        if (takt::result<> saved = takt::save_track(done.line, asked.exported); !saved) return saved;
    if (!asked.svg.empty())
        if (takt::result<> saved = write_file(asked.svg, svg_plot(done)); !saved) return saved;
    result.out = asked.json ? json_report(done) : text_report(done);
    return {};
}

} // namespace

command_result run_command(std::span<const std::string_view> arguments) {
    const takt::result<request> asked = parse_arguments(arguments);
    if (!asked) return {2, {}, "takt-rail: " + printable(asked.error().message()) + "; see --help\n"};
    if (asked->help) return {0, std::string(usage), {}};
    command_result result;
    if (const takt::result<> outcome = carry_out(*asked, result); !outcome) {
        result.messages += "takt-rail: " + printable(outcome.error().message()) + "\n";
        result.status = 1;
    }
    return result;
}

} // namespace rail
