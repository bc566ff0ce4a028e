#pragma once

// The schedule's headings, and each system's recent time.
// A mean over half a second can be read, where each run's time would flicker.

#include <takt/app/schedule.hpp>

#include <map>
#include <string>

namespace takt::detail::inspector {

/// Such as "Tick, stage 1". Systems with the same one follow each other in `list_systems`.
[[nodiscard]] std::string section_of(const system_info& system);

class system_times {
public:
    /// `list_systems`, and brings the means up to date.
    [[nodiscard]] std::vector<system_info> measure(const app_ref& app);
    /// Nothing for a system that has not been timed, and for a group, whose time is only that of its conditions.
    [[nodiscard]] std::optional<double> microseconds(const system_info& system) const;

private:
    struct timing {
        std::uint64_t runs = 0;
        std::chrono::nanoseconds total{};
        double microseconds = 0;
    };

    std::map<std::string, timing> timings_;
    std::chrono::steady_clock::time_point measured_at_;
};

} // namespace takt::detail::inspector
