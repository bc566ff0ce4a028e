#include "app_view.hpp"

#include "engine.hpp"

#include <takt/app/check_floats.hpp>

namespace takt::detail {

const options& app_view::settings() const noexcept { return app_.settings; }
executor& app_view::pool() const noexcept { return app_.pool; }
bool app_view::idle() const noexcept { return app_.idle(); }
bool app_view::ticking() const noexcept { return app_.ticking(); }
bool app_view::timed() const noexcept { return app_.timed; }
void app_view::set_timed(bool on) const noexcept { app_.timed = on; }
zone app_view::open_zone(std::string_view name) const noexcept { return {app_.zones, name}; }
unsigned app_view::float_faults() const noexcept { return float_faults_of(app_); }
std::span<const resource_slot* const> app_view::inputs() const noexcept { return app_.inputs; }
listener_list& app_view::listeners() const noexcept { return app_.listeners; }

void* app_view::find_service(const service_request& request) const {
    for (const service_entry& entry : app_.services)
        if (void* found = as_interface(entry, request)) return found;
    return nullptr;
}

const char* app_view::driver() const noexcept {
    const char* found = nullptr;
    listeners().for_each([&](const app_listener& each) { found = found != nullptr ? found : each.driver(); });
    return found;
}

bool app_view::followed() const noexcept {
    bool any = false;
    listeners().for_each([&](const app_listener& each) { any = any || each.follows_each_system(); });
    return any;
}

std::vector<const type_info*> app_view::event_types() const {
    std::vector<const type_info*> all;
    all.reserve(app_.channels.size());
    for (const event_channel_record& channel : app_.channels) all.push_back(channel.type);
    return all;
}

bool app_view::is_frame_name(const std::string& name) const noexcept { return app_.systems.is_frame_name(name); }

app_view::waiting_orders app_view::orders_against_removed(std::string_view system) const {
    const system_record& record = app_.systems.named(system);
    waiting_orders orders{record.after, record.before};
    for (auto* names : {&orders.after, &orders.before})
        std::erase_if(*names, [&](const std::string& name) { return app_.systems.find(name) != nullptr; });
    return orders;
}

void app_view::move_behind(std::string_view system, std::string_view other) const {
    app_.begin_edit();
    app_.systems.move_behind(app_.systems.named(system), app_.systems.named(other));
}

std::vector<std::string> app_view::modes() const {
    std::vector<std::string> all;
    for (const mode_record& mode : app_.modes)
        if (const std::optional<std::int64_t> now = mode.current()) all.push_back(mode.text(*now));
    return all;
}

void app_view::for_each_frame_journal(function_ref<void(const journal&)> visit) const {
    for (const stage_plan& stage : app_.systems.stages(phase::frame))
        for (const system_record* system : stage.systems)
            for (const journal& recorded : system->journals) visit(recorded);
}

} // namespace takt::detail
