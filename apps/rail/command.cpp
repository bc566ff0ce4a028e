#include "command.hpp"

#include "document.hpp"
#include "line_file.hpp"
#include "report.hpp"
#include "samples.hpp"
#include "text.hpp"

#include <takt/assets/track_file.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

#include <filesystem>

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

bool same_file(const std::string& a, const std::string& b) {
    std::error_code missing;
    return !a.empty() && (a == b || std::filesystem::equivalent(std::u8string(a.begin(), a.end()),
                                                                std::u8string(b.begin(), b.end()), missing));
}

takt::result<request> parse_arguments(std::span<const std::string_view> arguments) {
    request asked;
    const std::map<std::string_view, bool*> flags{
        {"--reverse", &asked.reverse}, {"--json", &asked.json}, {"--help", &asked.help}, {"-h", &asked.help}};
    const std::map<std::string_view, std::string*> values{
        {"--line", &asked.line}, {"--path", &asked.path}, {"--svg", &asked.svg}, {"--export", &asked.exported}};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view argument = arguments[i];
        if (flags.contains(argument)) {
            *flags.at(argument) = true;
            continue;
        }
        const std::string name(argument.substr(0, argument.find('=')));
        if (name != "--train" && !values.contains(name))
            return takt::error{{}, {}, takt::detail::in_quotes(argument) + " is not an option"};
        std::string& value = name == "--train" ? asked.trains.emplace_back() : *values.at(name);
        if (!value.empty()) return takt::error{{}, {}, name + " can be given only once"};
        if (name != argument)
            value = argument.substr(name.size() + 1);
        else if (i + 1 < arguments.size() && !arguments[i + 1].starts_with("--"))
            value = arguments[++i];
        if (value.empty()) return takt::error{{}, {}, name + " needs a value"};
    }
    for (const std::string& output : {asked.svg, asked.exported}) {
        bool clash = same_file(output, asked.line) || same_file(asked.svg, asked.exported);
        for (const std::string& input : asked.trains) clash = clash || same_file(output, input);
        if (clash && !output.empty()) return takt::error{output, {}, "would overwrite another file of this command"};
    }
    return asked;
}

/// The line as it is driven: always forward.
takt::result<line> line_for(const request& asked, std::string& messages) {
    const takt::result<std::string> bytes =
        asked.line.empty() ? std::string(sample_line) : takt::detail::read_file(asked.line, file_limits.bytes);
    if (!bytes) return bytes.error();
    takt::result<line_file> read = parse_line(*bytes, asked.line, asked.path);
    if (!read) return read.error();
    line& course = read->line;
    if (asked.path.empty() && !read->other_paths.empty())
        messages += "takt-rail: using the first path of " + asked.line + "; --path picks another, such as " +
                    takt::detail::in_quotes(read->other_paths.front()) + "\n";
    if (asked.reverse) {
        if (const auto unknown = course.unknown_properties(); !unknown.empty() && !asked.exported.empty())
            return takt::error{asked.line, "property " + takt::detail::in_quotes(unknown.front()),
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
        const takt::result<std::string> bytes = takt::detail::read_file(path, file_limits.bytes);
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
        if (takt::result<> saved = takt::detail::replace_file(asked.svg, svg_plot(done)); !saved) return saved;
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
