#pragma once

#include "simulation.hpp"

#include <span>
#include <string>

namespace rail {

/// A line as driven, and the runs over it, if any.
struct study {
    rail::line line;
    std::vector<place> places;
    std::vector<run> runs;
};

/// Where and why a run did not reach the end.
std::string failure_of(const study& done, const run& failed);

// These need runs that all arrived.
std::string text_report(const study& done);
std::string json_report(const study& done);
/// Speeds and the limit above, the gradient below.
std::string svg_plot(const study& done);

} // namespace rail
