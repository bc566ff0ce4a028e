#pragma once

#include "app/levels/modes.hpp"
#include "ecs/storage/column.hpp"
#include "ecs/system_outline.hpp"

#include <takt/app/detail/system.hpp>

#include <array>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

// All that an app knows of one system. The binder fills it in, the schedule orders it, and the engine runs it.
namespace takt::detail {

struct system_record {
    struct access {
        const void* key;
        std::string what;
        bool writes;
    };
    struct wait {
        const system_record* on;
        std::string reason;
    };
    struct resource_use {
        const resource_slot* slot;
        std::size_t condition; ///< From 1, or 0 for the system's own parameters.
    };

    /// Gives a value that the system takes its default, now and wherever it would be absent.
    void need(resource_slot& value);
    /// Makes the changes to state that the binder has put off.
    void accept();

    std::string name;
    const std::string* zone_name = nullptr; ///< A copy that lasts as long as the app, as profilers are promised.
    std::uint64_t number = 0;               ///< In the order added.
    phase when = phase::tick;
    std::size_t stage = 0;
    std::uint64_t period = 1;
    std::uint64_t offset = 0;
    std::uint64_t backlog = 0;
    bool enabled = true;
    bool started = false;
    bool pinned = false;
    bool exclusive = false;
    bool writes_anything = false;
    unsigned float_faults = 0; ///< Of the file that added it.
    std::vector<std::string> after;
    std::vector<std::string> before;
    std::vector<access> accesses;
    std::vector<wait> waits;

    bool is_group = false;
    bool is_empty = false; ///< A group with no system in it, as of the last plan. It has no turn.
    bool ran = false;      ///< Of a group: in its last turn, so its members may run.
    std::vector<system_record*> groups;
    std::vector<system_record*> members;
    std::vector<mode_limit> modes;
    mode_change on_change;
    std::vector<resource_slot*> needs;

    journal_set recording;
    std::deque<journal> journals;
    std::array<journal*, 2> commands{}; ///< For the simulation's world and the cosmetic one.
    std::vector<column*> written_columns;
    std::vector<column*> marks;
    std::vector<const resource_slot*> own_slots; ///< Its locals and inboxes.
    std::vector<resource_use> resources;
    std::vector<system_outline::removal_reader> removals;
    std::vector<std::function<void()>> when_accepted;
    std::unique_ptr<system_base> code;
    std::vector<std::unique_ptr<system_base>> conditions;

    std::uint64_t runs = 0;
    std::chrono::nanoseconds total_time{};
    std::chrono::nanoseconds last_time{};
};

} // namespace takt::detail
