#pragma once

#include "panel.hpp"

#include <takt/app/schedule.hpp>

#include <string>

namespace takt::detail::inspector {

/// The schedule with each system's time, over the access and the waits of the selected one.
class systems_panel {
public:
    void show(panel_context& context);

private:
    void show_group(panel_context& context, std::span<const system_info> group, double longest);
    static void show_details(const system_info& system, const system_times& times);

    std::string selected_;
};

} // namespace takt::detail::inspector
