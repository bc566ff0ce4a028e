#pragma once

// The number of entities and the app's `stats` after each of the latest ticks.
// Its `subject` fills it, and both inspectors plot it.

#include <takt/app/app_ref.hpp>
#include <takt/app/stats.hpp>

#include <deque>
#include <map>
#include <string>

namespace takt::detail::inspector {

struct counter_log {
    using values = std::deque<std::int64_t>;

    void sample(const app_ref& app, std::size_t ticks_kept);
    void clear() noexcept;

    const stats* source; ///< Null without that service.
    values entities = {};
    std::map<std::string, values, std::less<>> counters = {};
};

} // namespace takt::detail::inspector
