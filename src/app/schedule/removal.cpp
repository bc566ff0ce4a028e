#include "app/engine.hpp"

// Takes a system out of an app, with its state and with all that the binder entered it in.
namespace takt {
namespace detail {
namespace {

void unsubscribe(engine& app, const system_record& system) noexcept {
    const auto is_its_own = [&](const subscription& reader) { return reader.backlog == &system.backlog; };
    for (event_channel_record& channel : app.channels) std::erase_if(channel.readers, is_its_own);
    for (const takt::world* each : {&app.world, &app.cosmetic_world})
        for (column* values : registry_of(*each).tracked) {
            std::erase_if(values->tracking->removals, is_its_own);
            for (column* marks : system.marks) remove_change_reader(*values, *marks);
        }
}

// A shared resource keeps its value, but without a user it no longer gets a default one.
void release_values(const engine& app, const system_record& system) noexcept {
    for (resource_slot* value : system.needs) {
        value->needed = std::ranges::any_of(app.systems.systems(), [&](const auto& other) {
            return std::ranges::find(other->needs, value) != other->needs.end();
        });
        if (value->key.part == system_part::none) continue;
        value->abandoned = true;
        value->reset();
    }
}

} // namespace

void engine::remove_system(system_record& system) {
    while (!system.members.empty()) remove_system(*system.members.back());
    const std::unique_ptr<system_record> removed = systems.remove(system);
    if (system.when != phase::frame) {
        std::erase(flags().disabled, system.name);
        std::erase(flags().started, system.name);
        flags_->mark_dirty();
    }
    unsubscribe(*this, system);
    release_values(*this, system);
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
