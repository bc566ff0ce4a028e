#include "history.hpp"

#include "ecs/world_view.hpp"

#include <algorithm>

namespace takt::detail::inspector {

void history::record(app_ref app, const imgui::inspector_options& limits, open_writes mode) {
    ++version_;
    gone_back_ = false;
    // An app that never takes a snapshot may hold what cannot be copied, and looking at it must not end it.
    const world_view world(app.world());
    const type_info* uncopyable = nullptr;
    std::size_t bytes = 1;
    for (const auto* values : world.columns()) {
        if (!values->state) continue;
        bytes += values->kind == column_kind::living ? world.bytes_of(*values) : values->bytes();
        if (!values->type.life.copyable) values->for_each_page([&](std::uint32_t) { uncopyable = &values->type; });
    }
    for (const auto* value : world.resources()) {
        if (!value->state || value->value == nullptr) continue;
        bytes += value->type.size;
        if (const external_image* image = external_in(*value)) bytes += image->bytes.size();
        if (!value->type.life.copyable) uncopyable = &value->type;
    }
    if (uncopyable != nullptr) {
        obstacle_ = "No history: '" + uncopyable->display_name() + "' can't be copied and isn't transient.";
        return clear();
    }
    obstacle_.clear();

    const std::uint64_t now = app.clock().tick();
    while (!empty() && last() >= now) ticks_.pop_back();
    if (!empty() && last() + 1 != now) clear();
    const std::size_t earlier = std::min(limits.history_ticks, std::max<std::size_t>(limits.history_memory / bytes, 1));
    while (ticks_.size() > earlier) ticks_.pop_front();
    ticks_.push_back(mode == open_writes::keep ? world.checkpoint() : app.snapshot());
}

void history::go_to(app_ref app, std::uint64_t tick, const imgui::inspector_options& limits) {
    // The program may have changed the world since its last tick, and coming back must not lose that.
    if (!gone_back_ && !empty() && app.clock().tick() == last()) record(app, limits);
    if (!has(tick)) return;
    app.restore(at(tick));
    gone_back_ = tick != last();
}

} // namespace takt::detail::inspector
