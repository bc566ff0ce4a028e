#pragma once

#include <takt/base/result.hpp>

#include <source_location>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

/// A reader to fuzz. Define one at namespace scope, and name it in tests/fuzz/CMakeLists.txt:
///
///     const fuzz::target saves{"save", [](std::string_view bytes) { ... }};
struct target {
    using reader = void (*)(std::string_view bytes);
    using seed_maker = std::vector<std::string> (*)();

    /// `seeds` makes inputs to start from, for a format that has no sample files.
    target(std::string_view name, reader read, seed_maker seeds = nullptr);
};

/// Stops the run, which keeps the input, unless `holds`.
void expect(bool holds, std::string_view what, std::source_location where = std::source_location::current());

/// What every reader owes for bad input: a cause, in a message that is text and of a length to read.
void expect_clear(const takt::error& refusal);

} // namespace fuzz
