// Parses a program's flags with CLI11. That is slow to compile, so only command_line.cpp includes it.
#pragma once

#include <takt/base/result.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace programs {

/// The flags of a program. Names include their dashes, and the program words every error.
struct command_line {
    /// Flags that take no value.
    std::map<std::string, bool*> switches;
    /// Flags that take one. The handler is called each time that its flag is given. The value is empty if there is
    /// none, or if the next argument starts with two dashes.
    std::map<std::string, std::function<takt::result<>(const std::string& value)>> options;
    /// The error for an argument that is none of these.
    std::function<takt::error(const std::string& argument)> refuse;
    /// If set, gets the arguments that start with no dash, and all after `--`. Otherwise those are refused.
    std::vector<std::string>* operands = nullptr;
    /// Whether `--name=value` may stand for `--name value`.
    bool allows_equals = true;

    /// Takes the arguments after the program's name in order, and stops at the first error.
    [[nodiscard]] takt::result<> parse(std::span<const std::string> arguments) const;
};

/// The value of the flag `name`, or an error that gives the range.
takt::result<std::uint64_t> read_number(const std::string& name, const std::string& text, std::uint64_t least,
                                        std::uint64_t most);

/// Nothing unless all of `text` is one finite number. Not every standard library has `from_chars` for it.
std::optional<double> read_real(std::string_view text);

} // namespace programs
