#include "left_out.hpp"

#include "ecs/world_view.hpp"
#include <takt/base/detail/values/walk.hpp>
#include <takt/state/audit.hpp>

#include <map>

namespace takt {

std::string audit_finding::message() const {
    return "the description of '" + type + "' leaves out " + part +
           ": list it in TAKT_DESCRIBE, or in TAKT_OMIT if no tick depends on it";
}

std::vector<audit_finding> audit(const world& of) {
    std::map<std::string, const type_info*> surveyed;
    const auto look_into = [&](const type_info& outer) {
        static_cast<void>(detail::find_part(outer, [&](const type_info& type) {
            if (type.id.survey != nullptr) surveyed.emplace(type.display_name(), &type);
            return false;
        }));
    };
    const detail::world_view view(of);
    for (const detail::column* values : view.columns())
        if (values->state) look_into(values->type);
    for (const detail::resource_slot* slot : view.resources())
        if (slot->state || slot->kind == detail::slot_kind::input) look_into(slot->type);
    std::vector<audit_finding> findings;
    for (const auto& [name, type] : surveyed)
        for (std::string& part : detail::left_out_of(*type)) findings.push_back({name, std::move(part)});
    return findings;
}

std::vector<audit_finding> audit(const app_ref& of) { return audit(of.world()); }

} // namespace takt
