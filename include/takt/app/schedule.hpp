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
    bool is_group = false;                ///< It has no code: its options hold for the systems that name it.
    std::vector<std::string> groups = {}; ///< Those that it has joined.
    std::vector<std::string> modes = {};  ///< One for each `in_mode`, as "screen::menu or screen::paused".
    bool in_mode = true;                  ///< The app's present modes let it run, and its groups too.
    /// For a system of `on_enter` or `on_leave`, whose `when` is `phase::start`: such as "entering screen::menu".
    std::string on_change = {};
};

/// The start-up systems, those of `on_enter` and `on_leave` by mode, and the tick and frame systems, each in their
/// serial order.
[[nodiscard]] std::vector<system_info> list_systems(const app_ref& app);

/// The schedule as text, with what each system touches and why it waits.
[[nodiscard]] std::string schedule_text(const app_ref& app);

/// The same as a Graphviz graph.
[[nodiscard]] std::string schedule_graphviz(const app_ref& app);

} // namespace takt
