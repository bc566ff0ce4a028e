#pragma once

// One number through all the kept ticks, read from the snapshots in place.
// The explorer plots it.

#include "inspect/subject.hpp"
#include "inspect/values/place.hpp"

namespace takt::detail::inspector {

/// From the history's first tick on. See `number_in` for what counts as a number; a path that gives none in any tick is
/// an error.
result<std::vector<std::optional<double>>> series_of(const subject& app, const place& where);

} // namespace takt::detail::inspector
