#include "schedule.hpp"

namespace takt::detail {

std::unique_ptr<system_record> schedule::prepare(phase when, std::string_view name) const {
    require(!name.empty(), "a system needs a name");
    if (find(name) != nullptr) fail("the app already has a system named '" + std::string(name) + "'");
    auto made = std::make_unique<system_record>();
    made->name = name;
    made->when = when;
    made->stage = open_stage_[static_cast<std::size_t>(when)];
    return made;
}

system_record& schedule::add(std::unique_ptr<system_record> system) {
    invalidate();
    make_room(systems_);
    by_name_.emplace(system->name, system.get());
    return *systems_.emplace_back(std::move(system));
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
