#include "fault_list.hpp"
#include "load.hpp"

#include "app/app_state.hpp"

#include <algorithm>

namespace takt::detail::saves {
namespace {

/// The systems that will have a turn, in the order added.
std::vector<system_outline> systems_to_run(world_view program, const schedule_state* flags) {
    std::vector<system_outline> systems = program.systems();
    std::erase_if(systems, [&](const system_outline& system) {
        if (system.in_frames) return !system.enabled;
        return flags != nullptr &&
               (std::ranges::binary_search(flags->disabled, system.name, std::less<>()) ||
                (system.at_start && std::ranges::binary_search(flags->started, system.name, std::less<>())));
    });
    return systems;
}

bool may_set_resources_for(const system_outline& setter, const system_outline& user) noexcept {
    const auto phase_of = [](const system_outline& system) { return system.at_start ? 0 : system.in_frames ? 2 : 1; };
    if (!setter.writes_anything || &setter == &user) return false;
    if (phase_of(setter) != phase_of(user)) return phase_of(setter) < phase_of(user);
    return &setter < &user || setter.pulled_forward;
}

bool holds(world_view world, const resource_slot& wanted) {
    const resource_slot* slot = world.find_slot(wanted.type, slot_kind::resource);
    return slot != nullptr && slot->value != nullptr;
}

bool skips_a_setter(world_view program, const schedule_state* flags) {
    return flags != nullptr && std::ranges::any_of(program.systems(), [&](const system_outline& system) {
               return system.at_start && system.writes_anything &&
                      std::ranges::binary_search(flags->started, system.name, std::less<>());
           });
}

} // namespace

result<> check_app_state(world_view world) {
    if (const auto* time = app_value<timeline>(world)) {
        if (time->rate < 1 || time->rate > 1'000'000'000)
            return error{{}, "takt.timeline.rate", "is not from 1 to 1,000,000,000"};
        // Time is counted in signed 64-bit nanoseconds, which last 292 years.
        if (time->tick / time->rate > 9'000'000'000)
            return error{{}, "takt.timeline.tick", "is later than the clock can count"};
    }
    if (const auto* flags = app_value<schedule_state>(world))
        for (const auto* names : {&flags->disabled, &flags->started})
            if (std::adjacent_find(names->begin(), names->end(), std::greater_equal<>()) != names->end())
                return error{{}, "takt.schedule", "the names of systems are not in order"};
    return {};
}

result<> check_resources(world_view state, world_view program, state_origin origin) {
    const auto* flags = app_value<schedule_state>(state);
    const std::vector<system_outline> systems = systems_to_run(program, flags);
    const bool misses_setup = origin == state_origin::older_save && skips_a_setter(program, flags);
    fault_list faults;
    for (const system_outline& user : systems)
        for (const resource_slot* slot : user.needs) {
            if (!slot->state || (slot->needed && slot->type.life.construct != nullptr)) continue;
            if (holds(state, *slot)) continue;
            // A server runs no frame, and a client may set what it draws with just before the first.
            if (user.in_frames && !holds(program, *slot) && !misses_setup) continue;
            if (std::ranges::any_of(systems, [&](const auto& setter) { return may_set_resources_for(setter, user); }))
                continue;
            faults.add({"lacks the resource ", "lacks the resources ",
                        origin != state_origin::running ? ": call set_resource in a save_schema::migrate of the world"
                                                        : ": call set_resource first"},
                       in_ticks(slot->type.display_name()) + " that system " + in_ticks(user.name) + " takes");
        }
    return faults.outcome();
}

} // namespace takt::detail::saves
