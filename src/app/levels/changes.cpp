#include "app/engine.hpp"
#include "ecs/snapshot/late_copies.hpp"

#include <takt/app/level_reset.hpp>

// What happens between one tick's systems and the next's: modes are left and entered, and levels are reset.
// A change that a tick asks for is part of that tick, so a rollback takes it back with its effects.
namespace takt {
namespace detail {
namespace {

constexpr int most_changes = 64;

bool is_due(const mode_record& mode) noexcept { return mode.followed && mode.current() != mode.next(); }

} // namespace

void request_reset(engine& app) {
    require(app.ticking(), "a level_reset works only while its system runs: between ticks, call app.reset()");
    app.reset_requested.store(true, std::memory_order_relaxed);
}

bool engine::changes_are_due() const noexcept {
    return reset_requested.load(std::memory_order_relaxed) || std::ranges::any_of(modes, is_due);
}

void engine::run_change_systems(bool leaving) {
    for (const stage_plan& stage : systems.stages(phase::start))
        for (system_record* system : stage.systems) {
            const mode_change& when = system->on_change;
            if (when.of != nullptr && when.leaving == leaving && when.of->changing == when.mode) run_alone(*system);
        }
}

void engine::leave_modes(bool all) {
    for (mode_record& mode : modes)
        mode.changing = mode.followed && (all || is_due(mode)) ? mode.current() : std::nullopt;
    run_change_systems(true);
    for (mode_record& mode : modes)
        if (mode.changing) mode.entered.reset();
}

void engine::enter_modes() {
    for (mode_record& mode : modes) {
        mode.changing.reset();
        if (mode.current()) continue;
        mode.changing = mode.next();
        if (mode.wanted.value != nullptr)
            mode.entered.set_copy(mode.wanted.value);
        else
            mode.entered.set_default();
    }
    run_change_systems(false);
}

// Removals stay in their inboxes: a resource outlives the level, and may have to hear that its entities are gone.
void engine::end_level() {
    leave_modes(true);
    reset_requested.store(false, std::memory_order_relaxed);
    world.clear();
    for (const auto& system : systems.systems())
        for (resource_slot* value : system->needs) {
            const bool own = value->key.part == system_part::local || value->key.part == system_part::events;
            if (value->kind == slot_kind::scratch || (own && system->when != phase::frame)) value->set_default();
        }
    flags().started.clear();
    flags_->mark_dirty();
    for (const auto& system : systems.systems()) read_flags(*system);
    compare_tracked();
    listeners.for_each([](app_listener& each) { each.level_ended(); });
}

void engine::as_part_of_a_tick(function_ref<void()> changes) {
    running_ = phase::tick;
    const scope_guard idle{[&] { running_.reset(); }};
    scope_guard failed{[&] { drop_commands(phase::start); }};
    changes();
    failed.dismiss();
}

void engine::make_changes() {
    finish_snapshot(world.storage());
    as_part_of_a_tick([&] {
        for (int round = 0; changes_are_due(); ++round) {
            require(round != most_changes,
                    "modes or levels changed 64 times in one tick: start-up, on_enter and on_leave systems keep asking "
                    "for more. A reset runs the first two again, so ask for it from a tick or on_leave system");
            leave_modes(false);
            if (reset_requested.load(std::memory_order_relaxed)) {
                end_level();
                run_unstarted();
            }
            enter_modes();
        }
    });
}

void engine::reset() {
    require(idle(), "an app is reset between steps: a system takes takt::level_reset, and an effect's handler leaves "
                    "a note for after the step");
    registry_of(world).require_at_rest("reset");
    systems.plan();
    one_by_one_ = false;
    scope_guard failed{[&] { abandon_tick(); }};
    as_part_of_a_tick([&] { end_level(); });
    failed.dismiss();
    // The effects of leaving are told now. Neither they nor those of the next level repeat any that came before.
    for (const auto& log : effect_logs) log->forget();
    const std::exception_ptr thrown = deliver_effects(time().tick, true);
    for (const auto& log : effect_logs) log->forget();
    if (thrown) std::rethrow_exception(thrown);
}

} // namespace detail

void app_ref::reset() { engine_->reset(); }

} // namespace takt
