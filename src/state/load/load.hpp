#pragma once

#include "state/save/save_file.hpp"

#include <takt/state/detail/schema_rules.hpp>

// Turns a save into a world's state, and tells before a save is kept whether that will work.
// The public save and load functions use it, and so do replays.
namespace takt::detail::saves {

/// A replay's state is checked against a recorded hash, and another may follow it before any tick runs. So it keeps the
/// flags of unknown systems, and may lack resources.
enum class purpose : std::uint8_t { save, replay };

result<std::string> save_state(const world& of, const schema_rules& rules, purpose use);
result<> load_state(world& into, std::string_view bytes, const schema_rules& rules, purpose use);

/// All or nothing.
result<> load_world(world& into, const save_file& file, const schema_rules& rules, purpose use);
/// The error that loading a world's own save would give.
result<> check_loads_again(const world& saved, const save_file& file, const schema_rules& rules, purpose use);

/// What the app's own code relies on, and a file could break.
result<> check_app_state(world_view world);
/// Where a state comes from. An older save is one of an earlier schema version.
enum class state_origin : std::uint8_t { running, save, older_save };
/// Fails if a system of `program` would find a resource missing in `state`. A frame system counts only if the load is
/// to blame: it takes the resource away, or skips a start-up system that may have learnt to set it.
result<> check_resources(world_view state, world_view program, state_origin origin);

/// The timeline or the schedule's flags. Null in a world that has not held an app's state.
template <class T>
const T* app_value(world_view world) noexcept {
    const resource_slot* found = world.find_slot(type_of<T>(), slot_kind::named);
    return found != nullptr ? static_cast<const T*>(found->value) : nullptr;
}

} // namespace takt::detail::saves
