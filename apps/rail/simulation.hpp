#pragma once

#include "drive.hpp"

#include <span>
#include <vector>

namespace rail {

/// One train's run, once it is over.
struct run {
    rail::train train;
    motion last;
    journal log;
};

/// Drives the trains forward over the line, side by side: each has the line to itself.
std::vector<run> simulate(const line& checked, std::span<const place> places, std::span<const train> trains);

} // namespace rail
