#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace takt::lua {

/// What a script may use while it loads, and again in each run of each of its systems. Past a limit the run ends with
/// an error that the script cannot catch.
struct limits {
    /// A step is one turn of a loop or one call of a function. Library functions count steps for their work.
    /// A script reaches this limit at the same place on every machine.
    std::uint64_t steps = 20'000'000;
    /// In bytes: its tables and strings, and the commands and events of the run.
    std::size_t memory = std::size_t{128} << 20;
    /// Real time, for steps that are slow, such as comparing huge strings. One pause, as at a breakpoint, is not
    /// counted.
    std::chrono::milliseconds time{5000};
    /// A script cannot spawn into a world that has this many.
    std::size_t entities = 10'000'000;
};

} // namespace takt::lua
