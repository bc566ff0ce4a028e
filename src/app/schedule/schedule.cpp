#include "schedule.hpp"

namespace takt::detail {

void system_record::need(resource_slot& value) {
    needs.push_back(&value);
    value.needed = true;
    value.abandoned = false;
    if (value.value == nullptr && value.type.life.construct != nullptr) value.set_default();
}

void system_record::accept() {
    for (const auto& action : std::exchange(when_accepted, {})) action();
}

std::unique_ptr<system_record> schedule::prepare(phase when, std::string_view name) const {
    require(!name.empty(), "a system needs a name");
    if (find(name) != nullptr) fail("the app already has a system named '" + std::string(name) + "'");
    auto made = std::make_unique<system_record>();
    made->name = name;
    // The world keeps what belongs to a name either as state or not, for as long as it lives.
    if (ever_had(made->name) && is_frame_name(made->name) != (when == phase::frame))
        fail("the name '" + made->name + "' cannot pass between a frame system and one of another phase");
    made->when = when;
    made->stage = open_stage_[static_cast<std::size_t>(when)];
    return made;
}

system_record& schedule::add(std::unique_ptr<system_record> system) {
    invalidate();
    make_room(systems_);
    system->zone_name = &names_.emplace(system->name, system->when).first->first;
    system->number = added_++;
    by_name_.emplace(system->name, system.get());
    return *systems_.emplace_back(std::move(system));
}

std::unique_ptr<system_record> schedule::remove(system_record& system) {
    invalidate();
    for (auto& each : plans_) each.clear();
    for (system_record* group : system.groups) std::erase(group->members, &system);
    by_name_.erase(system.name);
    const auto at = std::ranges::find(systems_, &system, [](const auto& each) { return each.get(); });
    std::unique_ptr<system_record> taken = std::move(*at);
    systems_.erase(at);
    return taken;
}

void schedule::move_behind(system_record& system, const system_record& other) {
    invalidate();
    const auto place_of = [&](const system_record& wanted) {
        return std::ranges::find(systems_, &wanted, [](const auto& each) { return each.get(); });
    };
    const auto from = place_of(system), to = place_of(other) + 1;
    from < to ? std::rotate(from, from + 1, to) : std::rotate(to, from, from + 1);
    system.stage = other.stage;
}

void schedule::end_stage(phase of) noexcept {
    if (of != phase::start) ++open_stage_[static_cast<std::size_t>(of)];
}

system_record* schedule::find(std::string_view name) const noexcept {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
}

system_record& schedule::named(std::string_view name) const {
    if (system_record* found = find(name)) return *found;
    std::string known;
    for (const auto& [other, system] : by_name_) known += (known.empty() ? "" : ", ") + std::string(other);
    fail("no system is named '" + std::string(name) + "'; the app has: " + known);
}

} // namespace takt::detail
