#pragma once

#include "panel.hpp"

#include <takt/app/stats.hpp>

#include <deque>
#include <map>
#include <string>

namespace takt::detail::inspector {

/// Plots of the app's `stats` and of its number of entities, with a point for each tick.
class counters_panel {
public:
    explicit counters_panel(app_view app);

    void sample(const takt::world& world, std::size_t ticks_kept);
    void clear() noexcept;
    void show();

private:
    struct series {
        std::deque<std::int64_t> values;
        bool as_change = false;
    };

    static void plot(const std::string& name, series& counter);

    const stats* source_ = nullptr;
    series entities_;
    std::map<std::string, series, std::less<>> counters_;
};

} // namespace takt::detail::inspector
