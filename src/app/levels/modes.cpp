#include "app/engine.hpp"

namespace takt::detail {
namespace {

mode_record& use_mode(engine& app, system_record& system, const mode_type& type) {
    app.begin_edit();
    type_directory& types = registry_of(app.world).types;
    resource_slot& wanted = types.slot_for(*type.wanted, slot_kind::resource);
    const auto known =
        std::ranges::find_if(app.modes, [&](const mode_record& each) { return &each.wanted == &wanted; });
    mode_record& mode = known != app.modes.end()
                            ? *known
                            : app.modes.emplace_back(
                                  mode_record{wanted, types.slot_for(*type.entered, slot_kind::resource), type.number});
    if (system.when == phase::frame) return mode;
    system.need(wanted);
    mode.followed = true;
    return mode;
}

} // namespace

std::string mode_record::text(std::int64_t mode) const {
    const auto names = wanted.type.enumerators;
    const auto named = std::ranges::find(names, mode, &enumerator_info::value);
    return wanted.type.display_name() + "::" + (named != names.end() ? named->name : std::to_string(mode));
}

void limit_to_modes(engine& app, system_record& system, const mode_type& type, std::span<const std::int64_t> modes) {
    system.modes.push_back({&use_mode(app, system, type), {modes.begin(), modes.end()}});
}

void run_on_change(engine& app, system_record& system, const mode_type& type, std::int64_t mode, bool leaving) {
    system.on_change = {&use_mode(app, system, type), mode, leaving};
}

} // namespace takt::detail
