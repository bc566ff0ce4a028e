#pragma once

#include "panel.hpp"

#include <takt/app/schedule.hpp>

#include <map>
#include <string>

namespace takt::detail::inspector {

/// The schedule with each system's time, over the access and the waits of the selected one.
class systems_panel {
public:
    void show(panel_context& context);

private:
    /// A mean over half a second can be read, where each run's time would flicker.
    struct timing {
        std::uint64_t runs = 0;
        std::chrono::nanoseconds total{};
        double microseconds = 0;
    };

    void measure(const std::vector<system_info>& systems);
    void show_group(panel_context& context, std::span<const system_info> group, double longest);
    void show_details(const system_info& system);

    std::map<std::string, timing> timings_;
    double measured_at_ = 0;
    std::string selected_;
};

} // namespace takt::detail::inspector
