#include "removal.hpp"

#include "app/engine.hpp"

// Takes a system out of an app, or its code out of a system, with all that the binder entered it in.
namespace takt {
namespace detail {
namespace {

void unsubscribe(engine& app, const system_record& system) noexcept {
    const auto is_its_own = [&](const subscription& reader) { return reader.backlog == &system.backlog; };
    for (event_channel_record& channel : app.channels) std::erase_if(channel.readers, is_its_own);
    for (const takt::world* each : {&app.world, &app.cosmetic_world})
        for (column* values : registry_of(*each).tracked) std::erase_if(values->tracking->removals, is_its_own);
}

void release_marks(const engine& app, column& marks) noexcept {
    for (const takt::world* each : {&app.world, &app.cosmetic_world})
        for (const column* values : registry_of(*each).tracked) remove_change_reader(*values, marks);
}

// A shared resource keeps its value, but without a user it no longer gets a default one.
void release_values(const engine& app, std::span<resource_slot* const> values) noexcept {
    for (resource_slot* value : values) {
        value->needed = std::ranges::any_of(app.systems.systems(), [&](const auto& other) {
            return std::ranges::find(other->needs, value) != other->needs.end();
        });
        if (value->needed || value->key.part == system_part::none) continue;
        value->abandoned = true;
        value->reset();
    }
}

/// Leaves what says where the system stands, its marks and its `needs`.
void forget_code(system_record& system) noexcept {
    system.conditions.clear();
    system.code.reset();
    system.journals.clear();
    system.recording = {};
    system.commands = {};
    system.period = 1;
    system.offset = 0;
    system.pinned = system.exclusive = system.writes_anything = false;
    system.float_faults = 0;
    system.after.clear();
    system.before.clear();
    system.accesses.clear();
    system.modes.clear();
    system.written_columns.clear();
    system.own_slots.clear();
    system.resources.clear();
    system.removals.clear();
}

} // namespace

void replace_code(engine& app, system_record& system, system_maker make,
                  function_ref<bool(const page_table& marks)> still_read) {
    const std::vector<resource_slot*> old_needs = system.needs;
    scope_guard failed{[&] { app.remove_system(system); }};
    unsubscribe(app, system);
    forget_code(system);
    // That lets the new code keep another type under one of these names. What it needs again is taken back.
    for (resource_slot* value : old_needs) value->abandoned = value->key.part != system_part::none;
    binder bind(app, system);
    system.code.reset(make(bind));
    system.accept();
    failed.dismiss();

    inherit_options(app, system);
    std::erase_if(system.marks, [&](column* marks) {
        const bool goes = !still_read(*marks);
        if (goes) release_marks(app, *marks);
        return goes;
    });
    system.needs.erase(system.needs.begin(), system.needs.begin() + std::ssize(old_needs));
    release_values(app, old_needs);
}

void engine::remove_system(system_record& system) {
    while (!system.members.empty()) remove_system(*system.members.back());
    const std::unique_ptr<system_record> removed = systems.remove(system);
    if (system.when != phase::frame) {
        std::erase(flags().disabled, system.name);
        std::erase(flags().started, system.name);
        flags_->mark_dirty();
    }
    unsubscribe(*this, system);
    for (column* marks : system.marks) release_marks(*this, *marks);
    release_values(*this, system.needs);
}

} // namespace detail

bool app_ref::remove_system(std::string_view name) {
    engine_->begin_edit();
    detail::check_change(world_->storage());
    detail::system_record* const system = engine_->systems.find(name);
    if (system != nullptr) engine_->remove_system(*system);
    return system != nullptr;
}

} // namespace takt
