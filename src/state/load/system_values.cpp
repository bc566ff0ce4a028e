#include "system_values.hpp"

#include <takt/ecs/detail/inbox.hpp>

#include <algorithm>

namespace takt::detail::saves {
namespace {

constexpr fault_kind shifted_value{
    "holds ", "holds ",
    " by position, and the system's parameters have changed: use save_schema::rename with a version to say where each "
    "belongs now, even if it has not moved, or drop"};

// As a save would spell it, which knows an enum or a duration as a number.
std::string saved_spelling(const type_info& type) {
    if (!undescribed_part(type).empty()) return {};
    type_table_writer writer;
    const std::uint32_t number = writer.add(type);
    std::string bytes;
    writer.write(bytes);
    byte_reader in(bytes);
    type_table table;
    table.read(in, writer.version());
    return in ? table.name_of(number) : std::string();
}

// A system that was removed leaves its slots behind, empty until a restore fills them.
bool is_kept_for_a_system(const resource_slot& slot) noexcept {
    return slot.state && slot.key.part != system_part::none && (!slot.abandoned || slot.value != nullptr);
}

/// The locals, event readers or removal readers of one system, as far as no name or rule places them.
struct siblings {
    struct saved {
        std::size_t part;
        std::string type;
    };
    struct present {
        const resource_slot* slot;
        std::string type;
    };

    std::vector<saved> then;
    std::vector<present> now; ///< In the order of the parameters.
};

class value_placer {
public:
    value_placer(const name_rules& names, const save_file& file, fault_list& faults)
        : names_(names), file_(file), faults_(faults), places_(file.parts.size()) {}

    std::vector<value_place> run(world_view target) {
        std::map<std::string_view, const resource_slot*> by_name;
        for (const resource_slot* slot : target.resources())
            if (is_kept_for_a_system(*slot)) by_name.emplace(slot->name, slot);

        std::map<std::pair<std::string, system_part>, siblings> open;
        std::set<const resource_slot*> taken;
        for (std::size_t i = 0; i != places_.size(); ++i) {
            const saved_part& part = file_.parts[i];
            const std::optional<system_key> key =
                part.kind == part_kind::named ? system_key::of_slot(part.name) : std::nullopt;
            if (!key) continue;
            value_place& place = places_[i];
            const std::optional<std::string> moved = names_.moved(part.name);
            place.name = moved ? *moved : names_.with_todays_system(part.name);
            place.left_out = names_.drops(part.name) || names_.drops(key->system);
            if (const auto found = by_name.find(place.name); found != by_name.end()) place.slot = found->second;
            if (!moved && !place.left_out && key->subject.empty())
                open[{names_.of_system(key->system), key->part}].then.push_back(
                    {i, names_.of_type(file_.types.name_of(part.type))});
            else if (!place.left_out || key->part != system_part::events)
                taken.insert(place.slot);
        }
        for (const resource_slot* slot : target.resources()) {
            if (!is_kept_for_a_system(*slot) || taken.contains(slot)) continue;
            if (const auto found = open.find({std::string(slot->key.system), slot->key.part}); found != open.end())
                found->second.now.push_back({slot, saved_spelling(slot->type)});
        }
        for (auto& [whose, group] : open) {
            if (whose.second == system_part::events)
                place_by_type(group);
            else
                check_positions(group, whose.second);
        }
        return std::move(places_);
    }

private:
    // An inbox of events says what it holds, so its position does not matter.
    void place_by_type(siblings& group) {
        for (const siblings::saved& each : group.then) {
            const auto same = std::ranges::find(group.now, each.type, &siblings::present::type);
            places_[each.part].slot = same != group.now.end() ? same->slot : nullptr;
            if (same != group.now.end()) group.now.erase(same);
        }
    }

    // A value keeps its position unless another reading fits as well.
    void check_positions(const siblings& group, system_part kind) {
        if (group.now.empty()) return;
        std::map<const resource_slot*, const siblings::saved*> holders;
        std::set<std::string_view> gone; // the types of those whose position no longer exists
        for (const siblings::saved& each : group.then) {
            if (const resource_slot* slot = places_[each.part].slot)
                holders.emplace(slot, &each);
            else
                gone.insert(each.type);
        }
        const auto is_in_doubt = [&](const siblings::saved& each, const siblings::present& there) {
            const bool same_type = each.type == there.type;
            if (same_type ? gone.contains(each.type) : !gone.empty()) return true;
            return std::ranges::any_of(group.now, [&](const siblings::present& rival) {
                if (const auto held = holders.find(rival.slot); held != holders.end())
                    return !same_type && rival.type == each.type && held->second->type != rival.type;
                // It is new. A named one may be the saved one under its first name.
                if (rival.slot->key.subject.empty()) return !same_type || rival.type == each.type;
                return rival.type == each.type && (!same_type || &rival < &there);
            });
        };
        const bool in_doubt = std::ranges::any_of(group.now, [&](const siblings::present& there) {
            const auto held = holders.find(there.slot);
            return held != holders.end() && is_in_doubt(*held->second, there);
        });
        if (!in_doubt) return;
        for (const siblings::saved& each : group.then) {
            const saved_part& part = file_.parts[each.part];
            value_place& place = places_[each.part];
            // An empty list of removals is right for whichever reader gets it.
            if (kind == system_part::removed &&
                peek<inbox<entity>>(file_, part, part.value.size() * 8 + 65'536).empty()) {
                place.left_out = place.slot == nullptr;
                continue;
            }
            faults_.add(shifted_value,
                        in_ticks(part.name) + (kind == system_part::local ? " (" + each.type + ")" : ""));
            place.left_out = true;
        }
    }

    const name_rules& names_;
    const save_file& file_;
    fault_list& faults_;
    std::vector<value_place> places_;
};

} // namespace

std::vector<value_place> place_system_values(world_view target, const name_rules& names, const save_file& file,
                                             fault_list& faults) {
    return value_placer(names, file, faults).run(target);
}

} // namespace takt::detail::saves
