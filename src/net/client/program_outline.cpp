#include "program_outline.hpp"

#include "app/app_view.hpp"
#include "ecs/world_view.hpp"
#include "state/codec/checksum.hpp"
#include "state/codec/value_codec.hpp"
#include <takt/base/version.hpp>

namespace takt::detail::net {

program_outline::program_outline(const app_ref& app, const save_schema& schema, const type_info& input,
                                 const type_info& order) {
    const world_view world(app.world());
    std::string systems;
    for (const system_outline& system : world.systems())
        if (!system.in_frames) put_field(systems, system.name);
    facts = {simulation_version, app_view(app).float_faults(), app.clock().rate(),
             checksum(systems),  layout_hash(input),           layout_hash(order)};

    const auto add = [&](const type_info& type) {
        const std::string name = type.stable_name();
        if (name.empty() || names.size() == limit::types || !codec_obstacle(type).empty()) return;
        const std::uint32_t key = short_checksum(name, 0);
        if (!names.emplace(key, name).second) return;
        put(types, key);
        put(types, static_cast<std::uint32_t>(layout_hash(type)));
    };
    for (const column* values : world.columns())
        if (values->state) add(values->type);
    for (const resource_slot* slot : world.resources())
        if (slot->state) add(slot->type);
    for (const type_info* type : schema.rules().types) add(*type);
}

} // namespace takt::detail::net
