#pragma once

#include "app_state.hpp"
#include "ecs/registry.hpp"
#include "ecs/tracking/tracking.hpp"
#include "listener.hpp"
#include "parameters/effect_log.hpp"
#include "schedule/schedule.hpp"

#include <takt/app/app.hpp>
#include <takt/jobs/thread_pool.hpp>

#include <atomic>
#include <optional>

// The whole of an app: it holds the parts together, and runs ticks and frames by the schedule's plan.
// Only app sees it. The parts above use `app_view`.
namespace takt::detail {

struct event_channel_record {
    const type_info* type;
    std::vector<subscription> readers;
};

/// The implementation as the interface that is asked for, or null.
void* as_interface(const service_entry& entry, const service_request& request);

/// Passes on to a system and its members what they take from their groups: the backlog of events, and being pinned.
void inherit_options(engine& app, system_record& system) noexcept;

class engine final : world_owner {
public:
    engine(const options& chosen, std::span<const service_entry> implementations);
    engine(const engine&) = delete;
    engine& operator=(const engine&) = delete;
    ~engine();

    void step(std::uint64_t ticks);
    void frame(std::chrono::nanoseconds elapsed, float alpha);
    void reset();

    /// Before any change to the schedule.
    void begin_edit();
    void set_enabled(system_record& system, bool enabled);
    void remove_system(system_record& system);
    /// Takes a system's flags from state.
    void read_flags(system_record& system) const;

    [[nodiscard]] const timeline& time() const noexcept { return *static_cast<timeline*>(timeline_->value); }
    [[nodiscard]] send_time now() const noexcept {
        return {time().tick, static_cast<std::uint32_t>(flags().started.size())};
    }
    [[nodiscard]] bool starting() const noexcept { return running_ == phase::start; }
    [[nodiscard]] bool idle() const noexcept { return !running_ && !delivering_; }
    [[nodiscard]] bool ticking() const noexcept { return running_ && *running_ != phase::frame; }

    const options settings;
    std::unique_ptr<thread_pool> own_pool;
    executor& pool;
    takt::world world;
    takt::world cosmetic_world;
    takt::clock clock;
    main_loop loop;
    std::vector<service_entry> services; ///< The clock is first.
    std::deque<event_channel_record> channels;
    std::vector<std::unique_ptr<effect_log>> effect_logs;
    std::vector<const type_info*> bundles;
    std::vector<resource_slot*> inputs; ///< Those that start-up and tick systems read.
    std::deque<mode_record> modes;
    std::atomic<bool> reset_requested{false}; ///< Only while a tick runs.
    listener_list listeners;                  ///< Before the systems, since their parameters may know a listener.
    schedule systems{[this](system_record& system) { run_system(system, false); }};

    /// As the copy of the library that made the app sees it.
    const thread_state* (*const own_thread_state)() = [] { return &std::as_const(this_thread); };
    bool timed = false;
    profiler* zones = nullptr;

private:
    [[nodiscard]] std::vector<system_outline> outline() const override;
    void check_idle() const override;
    void check_no_commands_wait() const override;
    void restored(bool own) noexcept override;

    // Modes and levels: see levels/changes.cpp.
    [[nodiscard]] bool changes_are_due() const noexcept;
    void make_changes();
    void as_part_of_a_tick(function_ref<void()> changes);
    void leave_modes(bool all);
    void enter_modes();
    void run_change_systems(bool leaving);
    void end_level();

    void run_start_systems();
    void run_unstarted();
    /// Runs a system that is no part of a stage, and applies its commands.
    void run_alone(system_record& system);
    /// Drops what a tick that threw has asked for.
    void abandon_tick() noexcept;
    /// Returns the first exception of a handler.
    [[nodiscard]] std::exception_ptr deliver_effects(std::uint64_t tick, bool only_start);
    void run_frame(std::chrono::nanoseconds elapsed, float alpha);
    void run_phase(phase which);
    void run_batch(batch& group);
    void run_system(system_record& system, bool is_small);
    void apply_commands_of(system_record& system);
    void tell_system_ran(const system_record& system, bool after_commands) const;
    void drop_commands(phase which) noexcept;
    void compare_tracked() const;
    [[nodiscard]] comparison kind_of_comparison() const noexcept;
    void read_timeline();
    [[nodiscard]] schedule_state& flags() const noexcept { return *static_cast<schedule_state*>(flags_->value); }

    /// The cosmetic world is tied to its systems too, but holds none of the app's state.
    struct passive_owner final : world_owner {
        void check_idle() const override {}
        void restored(bool) noexcept override {}
    };

    passive_owner cosmetic_owner_;
    resource_slot* timeline_;
    resource_slot* flags_;
    std::optional<phase> running_;
    bool delivering_ = false;
    bool one_by_one_ = false; ///< In this step, a listener follows each system.
};

} // namespace takt::detail
