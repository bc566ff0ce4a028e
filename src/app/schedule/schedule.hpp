#pragma once

#include "system_record.hpp"

#include <takt/jobs/detail/sharing_policy.hpp>
#include <takt/jobs/task_graph.hpp>

#include <map>
#include <span>

// An app's systems, and the plan of which runs when and beside which. The engine carries the plan out.
namespace takt::detail {

/// Systems of one stage that may run together, or one system that runs alone.
struct batch {
    std::vector<system_record*> systems;
    task_graph graph;
    bool is_chain = true;
    sharing_policy sharing = sharing_policy::for_systems();
};

struct stage_plan {
    std::deque<batch> batches;
    std::vector<system_record*> systems;
};

class schedule {
public:
    /// A batch's graph calls `run` for each of its systems.
    explicit schedule(std::function<void(system_record&)> run) : run_(std::move(run)) {}

    /// A record in the open stage of its phase. A name that is empty or taken is a broken precondition.
    [[nodiscard]] std::unique_ptr<system_record> prepare(phase when, std::string_view name) const;
    system_record& add(std::unique_ptr<system_record> system);
    /// Also takes it out of its groups. A group must be empty.
    [[nodiscard]] std::unique_ptr<system_record> remove(system_record& system);
    [[nodiscard]] bool ever_had(const std::string& name) const noexcept { return names_.contains(name); }
    /// Whether a frame system has had the name, which no other may then take.
    [[nodiscard]] bool is_frame_name(const std::string& name) const noexcept {
        return ever_had(name) && names_.find(name)->second == phase::frame;
    }
    /// How many systems were ever added.
    [[nodiscard]] std::uint64_t added() const noexcept { return added_; }
    /// As if `system` had been added right after `other`, which is of its phase.
    void move_behind(system_record& system, const system_record& other);
    void end_stage(phase of) noexcept;
    /// After any change to a record that bears on the plan.
    void invalidate() noexcept { planned_ = false; }

    /// In the order added, but for `move_behind`.
    [[nodiscard]] std::span<const std::unique_ptr<system_record>> systems() const noexcept { return systems_; }
    [[nodiscard]] system_record* find(std::string_view name) const noexcept;
    /// An unknown name is a broken precondition.
    [[nodiscard]] system_record& named(std::string_view name) const;

    /// Orders the systems and works out who waits for whom, if anything has changed.
    void plan();
    /// As of the last `plan`.
    [[nodiscard]] std::deque<stage_plan>& stages(phase of) noexcept { return plans_[static_cast<std::size_t>(of)]; }
    [[nodiscard]] const std::deque<stage_plan>& stages(phase of) const noexcept {
        return plans_[static_cast<std::size_t>(of)];
    }

private:
    void add_to_batch(batch& group, const std::vector<system_record*>& members);

    std::function<void(system_record&)> run_;
    std::vector<std::unique_ptr<system_record>> systems_;
    std::map<std::string_view, system_record*> by_name_;
    std::map<std::string, phase> names_; ///< Of removed systems too.
    std::uint64_t added_ = 0;
    std::array<std::size_t, 3> open_stage_{};
    std::array<std::deque<stage_plan>, 3> plans_;
    bool planned_ = false;
};

} // namespace takt::detail
