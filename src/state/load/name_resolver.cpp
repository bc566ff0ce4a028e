#include "name_resolver.hpp"

#include "system_values.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::saves {
namespace {

constexpr fault_kind unknown_component{"holds the unknown component ", "holds the unknown components ",
                                       ": use save_schema::types, rename or drop"};
constexpr fault_kind unknown_resource{"holds the unknown resource ", "holds the unknown resources ",
                                      ": use save_schema::types, rename or drop"};
constexpr fault_kind unknown_relation{"holds the unknown relation ", "holds the unknown relations ",
                                      ": use save_schema::relations, rename or drop"};
constexpr fault_kind unknown_system{"holds the state of the unknown system ", "holds the state of the unknown systems ",
                                    ": add the systems before loading, or use save_schema::rename_system or drop"};
constexpr fault_kind unknown_external{"holds the unknown external state ", "holds the unknown external states ",
                                      ": call add_external_state before loading, or use save_schema::rename or drop"};
constexpr fault_kind unknown_value{"holds ", "holds ", ", which no system keeps now: use save_schema::rename or drop"};
constexpr fault_kind unknown_marks{"holds the change marks ", "holds the change marks ",
                                   ", which no system keeps now: use save_schema::drop"};
constexpr fault_kind retyped_value{"holds ", "holds ", ": use save_schema::rename, or drop with a version"};
constexpr fault_kind doubled_name{"holds two things that are both named ", "holds two things for each of the names ",
                                  " after renaming: drop one, or give the rename a version"};
constexpr fault_kind unknown_to_disable{"save_schema::disable_system names ", "save_schema::disable_system names ",
                                        ": give it today's name of a start-up or tick system"};

// A rule takes the name in the save, so that comes first.
std::string both_names(std::string_view saved, std::string_view today) {
    return in_ticks(saved) + (saved == today ? "" : " (renamed to " + in_ticks(today) + ")");
}

void sort_without_repeats(std::vector<std::string>& names) {
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
}

class name_resolver {
public:
    name_resolver(world_view target, const schema_rules& rules, const save_file& file)
        : target_(target), rules_(rules), file_(file), names_(rules, file.schema_version) {
        const auto know = [&](const type_info& type) {
            if (std::string name = type.stable_name(); !name.empty()) types_.emplace(std::move(name), &type);
        };
        for (const column* values : target.columns())
            if (values->kind == column_kind::component) know(values->type);
        for (const resource_slot* value : target.resources())
            if (value->kind == slot_kind::resource) know(value->type);
        for (const type_info* type : rules.types) know(*type);
        for (const type_info* type : target.announced_types()) know(*type);
        for (const type_info* type :
             {&type_of<name>(), &type_of<linked<child_of>>(), &type_of<link_sources<child_of>>()})
            know(*type);
        for (system_outline& system : target.systems()) systems_.emplace(system.name, std::move(system));
    }

    result<save_meanings> run(purpose use) {
        save_meanings found;
        const std::vector<value_place> places = place_system_values(target_, names_, file_, faults_);
        std::set<std::pair<part_kind, std::string>> taken;
        for (std::size_t i = 0; i != file_.parts.size(); ++i) {
            const saved_part& part = file_.parts[i];
            const meaning& today = found.parts.emplace_back(of_part(part, places[i]));
            if (today.type == nullptr) continue;
            if (!taken.emplace(part.kind, today.name).second) faults_.add(doubled_name, in_ticks(today.name));
            if (today.name == schedule_slot && part.kind == part_kind::named)
                found.flags = of_flags(peek<schedule_state>(file_, part, rules_.memory_limit), use);
        }
        for (const std::vector<std::string_view>& members : file_.shapes) {
            std::vector<const type_info*>& types = found.shapes.emplace_back();
            for (const std::string_view member : members)
                if (const type_info* type = of_type(member, unknown_component).type) types.push_back(type);
        }
        disable_new_systems(found.flags);
        sort_without_repeats(found.flags.disabled);
        sort_without_repeats(found.flags.started);
        if (const result<> fits = faults_.outcome(); !fits) return fits.error();
        for (const meaning& today : found.parts)
            if (today.type != nullptr)
                if (std::string cause = load_obstacle(*today.type); !cause.empty()) return error{{}, {}, cause};
        return found;
    }

private:
    meaning unknown(const fault_kind& kind, std::string subject) {
        if (!rules_.drop_unknown) faults_.add(kind, std::move(subject));
        return {};
    }

    meaning unknown_in_system(const fault_kind& kind, std::string subject, std::string_view saved_system) {
        const std::string system = names_.of_system(saved_system);
        if (systems_.contains(system)) return unknown(kind, std::move(subject));
        return unknown(unknown_system, both_names(saved_system, system));
    }

    meaning of_part(const saved_part& part, const value_place& place) {
        if (names_.drops(part.name)) return {};
        switch (part.kind) {
        case part_kind::component: return of_type(part.name, unknown_component);
        case part_kind::resource: return of_type(part.name, unknown_resource);
        case part_kind::marks: return of_marks(part.name);
        default: return of_named(part, place);
        }
    }

    meaning of_type(std::string_view saved, const fault_kind& if_unknown) {
        if (names_.drops(saved) || names_.drops(relation_in(saved))) return {};
        std::string name = names_.of_type(saved);
        const auto found = types_.find(name);
        const type_info* const type = found != types_.end() ? found->second : target_.unused_link_type(name);
        if (type == nullptr)
            return unknown(relation_in(name) != name ? unknown_relation : if_unknown,
                           both_names(relation_in(saved), relation_in(name)));
        if (has_trait(type->traits, trait::transient)) return {};
        return {type, std::move(name)};
    }

    meaning of_marks(std::string_view saved) {
        const std::vector<system_key> readings = system_key::of_marks(saved);
        for (const system_key& key : readings) {
            if (names_.drops(key.system) || names_.drops(key.subject) || names_.drops(relation_in(key.subject)))
                return {};
            const auto component = types_.find(names_.of_type(key.subject));
            if (component == types_.end()) continue;
            if (has_trait(component->second->traits, trait::transient)) return {};
            const column* marks = target_.find_marks({key.part, names_.of_system(key.system), component->first});
            if (marks != nullptr && marks->state && marks->reader.present)
                return {component->second, std::string(marks->name), marks->key};
        }
        if (readings.empty()) return unknown(unknown_marks, in_ticks(saved));
        const system_key& key = readings.front();
        if (!types_.contains(names_.of_type(key.subject))) return of_type(key.subject, unknown_component);
        return unknown_in_system(unknown_marks, in_ticks(saved), key.system);
    }

    meaning of_named(const saved_part& part, const value_place& place) {
        if (part.name == timeline_slot) return {&type_of<timeline>(), std::string(part.name)};
        if (part.name == schedule_slot) return {&type_of<schedule_state>(), std::string(part.name)};
        if (is_external_name(part.name)) return of_external(part.name);
        const std::optional<system_key> key = system_key::of_slot(part.name);
        if (!key) return unknown(unknown_value, in_ticks(part.name));
        if (place.left_out) return {};
        const saved_type& saved = file_.types[part.type];
        if (place.slot == nullptr) {
            std::string subject = both_names(part.name, place.name);
            if (key->part == system_part::events) subject += " (a " + in_ticks(saved.name) + ")";
            return unknown_in_system(unknown_value, std::move(subject), key->system);
        }
        // Without this, a struct of one type would load as the default value of another.
        const type_info& today = place.slot->type;
        if (saved.kind == type_kind::structure && today.kind == saved.kind &&
            names_.of_type(saved.name) != today.stable_name())
            return unknown(retyped_value, "a " + in_ticks(saved.name) + " in " + in_ticks(part.name) +
                                              ", which is now a " + in_ticks(today.stable_name()));
        return {&today, std::string(place.slot->name), place.slot->key};
    }

    // A bare world carries the bytes along, as it does an app's flags.
    meaning of_external(std::string_view saved) {
        std::string name = names_.moved(saved).value_or(std::string(saved));
        const bool known =
            !target_.has_app() || std::ranges::any_of(target_.resources(), [&](const resource_slot* slot) {
                return slot->kind == slot_kind::named && std::string_view(slot->name) == name &&
                       (slot->needed || slot->value != nullptr);
            });
        if (!known || !is_external_name(name)) return unknown(unknown_external, both_names(saved, name));
        return {&type_of<external_image>(), std::move(name)};
    }

    schedule_state of_flags(const schedule_state& saved, purpose use) {
        // A bare world carries an app's flags along, and an app may hold those of a system that is yet to be added.
        const bool keeps_all = use == purpose::replay || !target_.has_app();
        const auto* held = app_value<schedule_state>(target_);
        schedule_state today;
        for (const auto list : {&schedule_state::disabled, &schedule_state::started})
            for (const std::string& saved_name : saved.*list) {
                if (names_.drops(saved_name)) continue;
                std::string name = names_.of_system(saved_name);
                const auto found = systems_.find(name);
                bool kept = keeps_all || (held != nullptr && std::ranges::binary_search(held->*list, name));
                if (found != systems_.end())
                    kept =
                        kept || (list == &schedule_state::started ? found->second.at_start : !found->second.in_frames);
                else if (!kept)
                    unknown(unknown_system, both_names(printable(saved_name), printable(name)));
                if (kept) (today.*list).push_back(std::move(name));
            }
        return today;
    }

    void disable_new_systems(schedule_state& flags) {
        if (!target_.has_app()) return;
        for (const auto& [version, name] : rules_.disabled_systems) {
            if (file_.schema_version >= version) continue;
            if (const auto found = systems_.find(name); found == systems_.end() || found->second.in_frames)
                faults_.add(unknown_to_disable, in_ticks(name));
            flags.disabled.push_back(name);
        }
    }

    // Unlike the names of parts, those in the flags are strings, which may hold any bytes.
    static std::string printable(std::string name) {
        const std::size_t valid = valid_utf8_length(name);
        for (std::size_t i = 0; i != name.size(); ++i)
            if (i >= valid || static_cast<unsigned char>(name[i]) < ' ') name[i] = '?';
        return name;
    }

    world_view target_;
    const schema_rules& rules_;
    const save_file& file_;
    name_rules names_;
    std::map<std::string, const type_info*, std::less<>> types_;
    std::map<std::string_view, system_outline> systems_;
    fault_list faults_;
};

} // namespace

result<save_meanings> resolve_names(world_view target, const schema_rules& rules, const save_file& file, purpose use) {
    return name_resolver(target, rules, file).run(use);
}

} // namespace takt::detail::saves
