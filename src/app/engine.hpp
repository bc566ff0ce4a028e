#pragma once

#include "ecs/registry.hpp"
#include <takt/app/app.hpp>
#include <takt/jobs/detail/sharing_policy.hpp>
#include <takt/jobs/task_graph.hpp>
#include <takt/jobs/thread_pool.hpp>

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The whole of an app, for the library's own sources. No public header includes it.
namespace takt::detail {

/// The app's own state, kept in resource slots so that whatever handles a world handles an app.
struct timeline {
    std::uint64_t tick = 0;
    std::uint64_t seed = 0;
    std::uint32_t rate = 60;
};
TAKT_DESCRIBE_AS(timeline, "takt.timeline", tick, seed, rate);

/// Sorted names of systems. Those that are enabled and run in every tick leave no trace in state.
struct schedule_state {
    std::vector<std::string> disabled;
    std::vector<std::string> started;
};
TAKT_DESCRIBE_AS(schedule_state, "takt.schedule", disabled, started);

struct event_channel_record {
    const type_info* type;
    std::vector<subscription> readers;
};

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

    std::string name;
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

    std::deque<journal> journals;
    std::array<journal*, 2> commands{}; ///< For the simulation's world and the cosmetic one.
    std::vector<column*> written_columns;
    std::vector<column*> marks;
    std::vector<std::string> own_values; ///< The names of its locals and inboxes.
    std::vector<std::function<void()>> when_accepted;
    std::unique_ptr<system_base> code;
    std::vector<std::unique_ptr<system_base>> conditions;

    std::uint64_t runs = 0;
    std::chrono::nanoseconds total_time{};
    std::chrono::nanoseconds last_time{};
};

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

/// Takes what a frame's systems recorded for the screen, on the thread that called `frame`.
class frame_output {
public:
    virtual ~frame_output() = default;
    /// After the systems and their commands, unless one threw.
    virtual void finish() = 0;
    /// Always, last.
    virtual void discard() noexcept = 0;
};

/// Follows an app from outside its systems, as the inspector does.
class app_tool {
public:
    virtual ~app_tool() = default;
    /// Once the tick's effects have been delivered. It may take a snapshot.
    virtual void after_tick() = 0;
    /// The app is idle, so it may do anything.
    virtual void after_frame() = 0;
};

class engine final : world_owner {
public:
    engine(const options& chosen, std::span<const service_entry> implementations);
    engine(const engine&) = delete;
    engine& operator=(const engine&) = delete;
    ~engine();

    void step(std::uint64_t ticks);
    void frame(std::chrono::nanoseconds elapsed, float alpha);

    /// Orders the systems and works out who waits for whom, if anything has changed.
    void plan();
    /// Before any change to the schedule.
    void begin_edit();
    [[nodiscard]] system_record& system_named(std::string_view name) const;
    void set_enabled(system_record& system, bool enabled);
    /// Takes a system's flags from state.
    void read_flags(system_record& system) const;

    [[nodiscard]] const timeline& time() const noexcept { return *static_cast<timeline*>(timeline_->value); }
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
    std::vector<std::pair<const type_info*, std::unique_ptr<effect_log_base>>> effect_logs;
    std::vector<const type_info*> bundles;
    std::vector<resource_slot*> inputs;    ///< Those that start-up and tick systems read.
    std::unique_ptr<frame_output> drawing; ///< It outlives the systems, whose draw lists it knows.

    std::vector<std::unique_ptr<system_record>> systems;
    std::map<std::string_view, system_record*> systems_by_name;
    std::array<std::size_t, 3> open_stage{};
    std::array<std::deque<stage_plan>, 3> plans;

    /// Around each tick. Start-up systems run between the two, and effects are delivered after the second.
    signal<void()> tick_begins;
    signal<void()> tick_ended;

    /// As the copy of the library that made the app sees it.
    const thread_state* (*const own_thread_state)() = [] { return &std::as_const(this_thread); };
    bool timed = false;
    profiler* zones = nullptr;
    std::unique_ptr<app_tool> tool;
    /// If set, start-up and tick systems run one by one, and this is called after each, and again after its commands.
    std::function<void(std::string_view system, bool after_commands)> probe;

private:
    void check_idle() const override;
    void restored(bool own) override;

    void run_start_systems();
    void deliver_effects(std::uint64_t tick, bool only_start);
    void run_frame(std::chrono::nanoseconds elapsed, float alpha);
    void run_phase(phase which);
    void run_batch(batch& group);
    void run_system(system_record& system, bool is_small);
    void apply_commands_of(system_record& system);
    void drop_commands(phase which) noexcept;
    void compare_tracked();
    void read_timeline();
    void add_to_batch(batch& group, const std::vector<system_record*>& members);
    [[nodiscard]] schedule_state& flags() const noexcept { return *static_cast<schedule_state*>(flags_->value); }

    /// The cosmetic world is tied to its systems too, but holds none of the app's state.
    struct passive_owner final : world_owner {
        void check_idle() const override {}
        void restored(bool) override {}
    };

    passive_owner cosmetic_owner_;
    resource_slot* timeline_;
    resource_slot* flags_;
    std::optional<phase> running_;
    bool delivering_ = false;
    bool planned_ = false;
};

} // namespace takt::detail
