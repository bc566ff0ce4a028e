#pragma once

#include "inspect/figures/counters.hpp"

#include <map>
#include <string>

namespace takt::detail::inspector {

/// Plots of the app's `stats` and of its number of entities, with a point for each tick.
class counters_panel {
public:
    void show(const counter_log& log);

private:
    static void plot(const std::string& name, const counter_log::values& values, bool& as_change);

    bool entities_as_change_ = false;
    std::map<std::string, bool> as_change_;
};

} // namespace takt::detail::inspector
