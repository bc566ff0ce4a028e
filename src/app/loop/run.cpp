#include "app/engine.hpp"
#include "app/zone.hpp"
#include "ecs/snapshot/late_copies.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

using stopwatch = std::chrono::steady_clock;

class system_watcher final : public path_watcher {
public:
    system_watcher(profiler* hooks, const std::string& system) noexcept : hooks_(hooks), system_(system) {}
    void begin(const char* name) const noexcept override {
        hooks_->begin_zone(name != nullptr ? std::string_view(name) : system_);
    }
    void end() const noexcept override { hooks_->end_zone(); }

private:
    profiler* hooks_;
    const std::string& system_;
};

// Names a system in the messages of the rules that are broken meanwhile.
class blame_scope {
public:
    explicit blame_scope(const system_record& system) noexcept
        : outer_(std::exchange(this_thread.system, system.name.c_str())) {}
    blame_scope(const blame_scope&) = delete;
    blame_scope& operator=(const blame_scope&) = delete;
    ~blame_scope() { this_thread.system = outer_; }

private:
    const char* outer_;
};

void set_running(const system_record& system, bool running) noexcept {
    if (system.writes_anything)
        for (column* marks : system.marks) marks->reader.running = running;
}

bool has_commands(const system_record& system) noexcept {
    return std::any_of(system.commands.begin(), system.commands.end(),
                       [](const journal* j) { return j != nullptr && !j->empty(); });
}

bool has_its_turn(const system_record& system, std::uint64_t tick) noexcept {
    if (!system.enabled || system.is_empty) return false;
    if (system.period != 1 && tick % system.period != system.offset) return false;
    return std::ranges::all_of(system.groups, &system_record::ran) &&
           std::ranges::all_of(system.modes, &mode_limit::holds);
}

} // namespace

void engine::run_system(system_record& system, bool is_small) {
    system.ran = false;
    if (!has_its_turn(system, clock.tick())) return;
    if (system.exclusive) finish_snapshot(world.storage());
    const zone profiled(zones, *system.zone_name);
    const auto start = timed ? stopwatch::now() : stopwatch::time_point{};
    const blame_scope blamed(system);
    set_running(system, true);
    const scope_guard discard{[&] {
        set_running(system, false);
        system.code->discard();
    }};
    {
        const root_scope path(system.recording, is_small, true);
        const system_watcher watcher(zones, *system.zone_name);
        if (zones != nullptr) this_thread.current->watcher = &watcher;
        std::optional<guard_scope> declared_only;
        if (!system.exclusive)
            declared_only.emplace(
                access_guard{access_guard::kind::system, &world.storage(), &cosmetic_world.storage()});
        for (const auto& condition : system.conditions)
            if (!condition->run()) return;
        system.ran = system.code->run();
    }
    system.code->finish();
    if (system.writes_anything) compare_tracked();
    for (column* values : system.written_columns)
        if (values->tracking) compare_written(*values, kind_of_comparison());
    for (column* marks : system.marks) marks->clear();
    if (timed) {
        system.last_time = stopwatch::now() - start;
        system.total_time += system.last_time;
        ++system.runs;
    }
}

void engine::run_batch(batch& group) {
    if (one_by_one_ && ticking()) {
        for (system_record* system : group.systems) {
            run_system(*system, false);
            tell_system_ran(*system, false);
        }
        return;
    }
    if (pool.thread_count() == 1) {
        for (system_record* system : group.systems) run_system(*system, false);
        return;
    }
    group.sharing.run([&](bool on_caller) {
        if (on_caller || group.is_chain)
            for (system_record* system : group.systems) run_system(*system, on_caller);
        else
            pool.execute(group.graph);
    });
}

// A frame only looks at state.
comparison engine::kind_of_comparison() const noexcept { return ticking() ? comparison::firm : comparison::tentative; }

void engine::compare_tracked() const {
    for (const takt::world* each : {&world, &cosmetic_world})
        for (column* values : registry_of(*each).tracked) compare_written(*values, kind_of_comparison());
}

void engine::apply_commands_of(system_record& system) {
    if (has_commands(system)) {
        finish_snapshot(world.storage());
        const zone profiled(zones, "commands");
        const blame_scope blamed(system);
        if (system.commands[0] != nullptr) apply_commands(*system.commands[0], &world.storage());
        if (system.commands[1] != nullptr) apply_commands(*system.commands[1], &cosmetic_world.storage());
        compare_tracked();
    }
    tell_system_ran(system, true);
}

// Also if this tick has recorded none, so that the mistake shows in the first test and not in a rare tick.
void engine::check_no_commands_wait() const {
    if (running_ != phase::tick) return;
    const auto is_running = [](const system_record* each) { return each->name.c_str() == this_thread.system; };
    for (const stage_plan& stage : systems.stages(phase::tick)) {
        const auto running = std::ranges::find_if(stage.systems, is_running);
        if (running == stage.systems.end()) continue;
        for (const system_record* earlier : std::span(stage.systems.begin(), running))
            if (earlier->ran && earlier->commands[0] != nullptr)
                fail("a world cannot be compacted before the commands of system '" + earlier->name +
                     "' are applied, since their handles would be stale: call end_stage() between the two systems");
    }
}

void engine::tell_system_ran(const system_record& system, bool after_commands) const {
    if (one_by_one_ && ticking())
        listeners.for_each([&](app_listener& each) { each.system_ran(system.name, after_commands); });
}

void engine::drop_commands(phase which) noexcept {
    for (const auto& system : systems.systems())
        for (journal* recorded : system->commands)
            if (system->when == which && recorded != nullptr) apply_commands(*recorded, nullptr);
}

void engine::run_phase(phase which) {
    const zone profiled(zones, which == phase::tick ? "tick" : "frame");
    running_ = which;
    const scope_guard idle{[&] { running_.reset(); }};
    scope_guard failed{[&] { drop_commands(which); }};
    compare_tracked();
    for (stage_plan& stage : systems.stages(which)) {
        for (batch& group : stage.batches) run_batch(group);
        for (system_record* system : stage.systems) apply_commands_of(*system);
    }
    if (which == phase::frame) listeners.for_each([](app_listener& each) { each.frame_recorded(); });
    failed.dismiss();
}

void engine::run_alone(system_record& system) {
    compare_tracked();
    run_system(system, false);
    tell_system_ran(system, false);
    apply_commands_of(system);
}

void engine::run_unstarted() {
    for (const stage_plan& stage : systems.stages(phase::start))
        for (system_record* system : stage.systems) {
            if (system->started || !system->enabled || system->on_change.of != nullptr) continue;
            std::vector<std::string>& started = flags().started;
            started.insert(std::lower_bound(started.begin(), started.end(), system->name), system->name);
            flags_->mark_dirty();
            system->started = true;
            run_alone(*system);
        }
}

void engine::run_start_systems() {
    running_ = phase::start;
    const scope_guard idle{[&] { running_.reset(); }};
    scope_guard failed{[&] { drop_commands(phase::start); }};
    run_unstarted();
    failed.dismiss();
    if (changes_are_due()) make_changes();
    for (const auto& log : effect_logs) log->end_start();
}

void engine::abandon_tick() noexcept {
    reset_requested.store(false, std::memory_order_relaxed);
    for (const auto& log : effect_logs) log->drop_unsent();
}

std::exception_ptr engine::deliver_effects(std::uint64_t tick, bool only_start) {
    delivering_ = true;
    const scope_guard delivered{[&] { delivering_ = false; }};
    std::exception_ptr first;
    // By index, since a handler may connect to another type of effect.
    for (std::size_t i = 0; i != effect_logs.size(); ++i) { // NOLINT(modernize-loop-convert)
        effect_log& log = *effect_logs[i];
        log.deliver(tick, only_start, settings.effect_memory);
        if (std::exception_ptr thrown = std::exchange(log.failure, nullptr); !first) first = std::move(thrown);
    }
    return first;
}

void engine::step(std::uint64_t ticks) {
    require(!running_ && !delivering_, "step and frame cannot be called from inside a system or an effect's handler");
    check_change(world.storage());
    scope_guard failed{[&] { abandon_tick(); }};
    do {
        systems.plan();
        one_by_one_ = false;
        listeners.for_each([&](app_listener& each) {
            one_by_one_ = one_by_one_ || each.follows_each_system();
            if (ticks != 0) each.tick_begins();
        });
        if (!systems.stages(phase::start).empty() || !modes.empty()) run_start_systems();
        if (ticks == 0) {
            if (const std::exception_ptr thrown = deliver_effects(time().tick, true)) std::rethrow_exception(thrown);
            break;
        }
        run_phase(phase::tick);
        finish_snapshot(world.storage());
        if (changes_are_due()) make_changes();
        const std::uint64_t finished = static_cast<timeline*>(timeline_->value)->tick++;
        timeline_->mark_dirty();
        read_timeline();
        listeners.for_each([](app_listener& each) { each.tick_ended(); });
        const std::exception_ptr thrown = deliver_effects(finished, false);
        listeners.for_each([](app_listener& each) { each.after_tick(); });
        if (thrown) std::rethrow_exception(thrown);
    } while (--ticks != 0);
    failed.dismiss();
}

void engine::frame(std::chrono::nanoseconds elapsed, float alpha) {
    require(!running_ && !delivering_, "step and frame cannot be called from inside a system or an effect's handler");
    check_change(world.storage());
    systems.plan();
    run_frame(elapsed, alpha);
    listeners.for_each([](app_listener& each) { each.after_frame(); });
}

void engine::run_frame(std::chrono::nanoseconds elapsed, float alpha) {
    clock.set_frame(elapsed, alpha);
    const scope_guard back_to_ticks{[&] { read_timeline(); }};
    const scope_guard ended{[&] { listeners.for_each([](app_listener& each) { each.frame_ended(); }); }};
    run_phase(phase::frame);
}

} // namespace takt::detail
