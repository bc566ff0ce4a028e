#pragma once

#include <takt/app/app_ref.hpp>

#include <chrono>
#include <string>
#include <vector>

namespace takt {

/// One system, for people and tools.
struct system_info {
    /// A system that must finish first, and why.
    struct wait {
        std::string system;
        std::string reason;
    };

    std::string name;
    phase when = phase::tick;
    std::size_t stage = 0;
    bool enabled = true;
    bool pinned = false;
    bool exclusive = false;   ///< It takes the whole world, and runs alone.
    std::uint64_t period = 1; ///< This and `offset` are the arguments of `every`.
    std::uint64_t offset = 0;
    bool conditional = false; ///< It has a run condition.
    std::vector<std::string> reads;
    std::vector<std::string> writes;
    std::vector<wait> waits;
    /// These three count only while `app_ref::time_systems` is on.
    std::uint64_t runs = 0;
    std::chrono::nanoseconds total_time{};
    std::chrono::nanoseconds last_time{};
};

/// The start-up, tick and frame systems, each in their serial order.
[[nodiscard]] std::vector<system_info> list_systems(const app_ref& app);

/// The schedule as text, with what each system touches and why it waits.
[[nodiscard]] std::string schedule_text(const app_ref& app);

/// The same as a Graphviz graph.
[[nodiscard]] std::string schedule_graphviz(const app_ref& app);

} // namespace takt
