#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

namespace programs {
namespace {

/// CLI11 is more lenient than the programs: it takes `--json=no` and `-hh`, and for `--save= x` or `--save --json` it
/// takes the next argument as the file. So each flag that it reports is compared with how it was spelled.
/// Only an exception stops CLI11, so errors are thrown.
class parser {
public:
    parser(const command_line& flags, std::span<const std::string> arguments)
        : flags_(flags), arguments_(arguments.begin(), arguments.end()) {
        arguments_.emplace_back("--"); // so that a last option finds no value, as any other would
        unread_.assign(arguments_.rbegin(), arguments_.rend());
    }

    void run() {
        CLI::App app;
        app.set_help_flag();
        app.allow_extras();
        for (const auto& entry : flags_.switches)
            app.add_option(entry.first, [&](const CLI::results_t&) { return take_switch(entry.first); })
                ->expected(0)
                ->trigger_on_parse();
        for (const auto& entry : flags_.options)
            app.add_option(entry.first, [&](const CLI::results_t& got) { return take_option(entry.first, got.back()); })
                ->trigger_on_parse();
        app.parse(unread_);
        take_others(arguments_.size() - 1);
    }

private:
    [[nodiscard]] std::size_t last_read() const { return arguments_.size() - unread_.size() - 1; }

    bool take_switch(const std::string& name) {
        const std::size_t at = last_read();
        take_others(at);
        if (arguments_[at] != name) throw flags_.refuse(arguments_[at]);
        *flags_.switches.at(name) = true;
        taken_ = at + 1;
        return true;
    }

    bool take_option(const std::string& name, const std::string& value) {
        const bool apart = arguments_[last_read()] == value;
        const std::size_t at = last_read() - (apart ? 1 : 0);
        take_others(at);
        const bool has_equals = arguments_[at] != name;
        if (has_equals && !flags_.allows_equals) throw flags_.refuse(arguments_[at]);
        const bool missing = apart && (has_equals || value.starts_with("--"));
        if (const takt::result<> done = flags_.options.at(name)(missing ? "" : value); !done)
            throw takt::error(done.error());
        taken_ = last_read() + 1;
        return true;
    }

    /// Deals with what CLI11 passed over before the argument at `end`.
    void take_others(std::size_t end) {
        for (bool flags_ended = false; taken_ < end; ++taken_) {
            const std::string& argument = arguments_[taken_];
            if (flags_.operands == nullptr) throw flags_.refuse(argument);
            if (flags_ended || !argument.starts_with('-'))
                flags_.operands->push_back(argument);
            else if (argument == "--")
                flags_ended = true;
            else
                throw flags_.refuse(argument);
        }
    }

    const command_line& flags_;
    std::vector<std::string> arguments_;
    std::vector<std::string> unread_; // CLI11 takes them from the back
    std::size_t taken_ = 0;
};

} // namespace

takt::result<> command_line::parse(std::span<const std::string> arguments) const {
    try {
        parser(*this, arguments).run();
        return {};
    } catch (const takt::error& failure) {
        return failure;
    } catch (const CLI::ParseError& failure) {
        return takt::error{{}, {}, failure.what()};
    }
}

takt::result<std::uint64_t> read_number(const std::string& name, const std::string& text, std::uint64_t least,
                                        std::uint64_t most) {
    if (text.empty()) return takt::error{{}, name, "needs a number"};
    std::uint64_t number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault == std::errc{} && end == text.data() + text.size() && number >= least && number <= most) return number;
    const std::string range = std::to_string(least) + " to " + std::to_string(most);
    return takt::error{{}, name, "needs a whole number from " + range + ", not \"" + text + '"'};
}

std::optional<double> read_real(std::string_view text) {
    double number = 0;
    const auto [end, fault] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    if (fault == std::errc{} && end == text.data() + text.size() && std::isfinite(number)) return number;
    return std::nullopt;
}

} // namespace programs
