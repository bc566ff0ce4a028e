#pragma once

#include <string_view>

namespace takt {

/// Hears when each tick, frame, system, batch of commands, picture and `profile_zone` begins and ends: see
/// `app_ref::set_profiler`. A thread that helps with a system's parallel loop reports that under the system's name.
/// Calls come from every thread, and nest on each. Without a profiler they cost one test of a pointer.
class profiler {
public:
    profiler() = default;
    profiler(const profiler&) = delete;
    profiler& operator=(const profiler&) = delete;
    virtual ~profiler() = default;

    /// `name` ends in a zero byte, and stays in place as long as the app.
    virtual void begin_zone(std::string_view name) noexcept = 0;
    virtual void end_zone() noexcept = 0;
};

} // namespace takt
