#include "subject.hpp"

#include "labels.hpp"

#include <algorithm>

namespace takt::detail::inspector {

void subject::watch(const void* viewer, const history_limits& wanted) {
    if (viewers_.empty()) was_timed_ = app_view(app).timed();
    app_view(app).set_timed(true);
    viewers_[viewer] = wanted;
    follow_viewers();
    after_tick();
    if (past.forget_if_redefined(app.world())) ++revision_;
    // The program may be holding a reference.
    if (limits_.snapshots && !past.has(app.clock().tick())) past.amend(app, limits_, open_writes::keep);
}

void subject::unwatch(const void* viewer) {
    if (viewers_.erase(viewer) == 0) return;
    follow_viewers();
    if (!viewers_.empty()) return;
    app_view(app).set_timed(was_timed_);
    counters.clear();
}

void subject::follow_viewers() {
    limits_ = {};
    for (const auto& [viewer, wanted] : viewers_)
        limits_ = {std::max(limits_.ticks, wanted.ticks), std::max(limits_.memory, wanted.memory),
                   limits_.snapshots || wanted.snapshots, limits_.inputs || wanted.inputs};
    if (!limits_.snapshots) past.clear();
}

std::string subject::read_only_reason() const {
    const char* const driver = network.has_client ? "a match" : app_view(app).driver();
    return driver != nullptr ? "the app is in " + std::string(driver) + ", which decides its ticks" : "";
}

void subject::edited(bool state) {
    ++revision_;
    if (state && limits_.snapshots) past.amend(app, limits_);
}

result<> subject::seek(std::uint64_t tick) {
    if (!past.has(tick)) return state_at(tick).error();
    app.loop().pause();
    past.go_to(app, tick, limits_);
    ++revision_;
    return app.clock().tick() == tick ? result<>() : state_at(tick).error();
}

bool subject::step(std::uint32_t ticks) {
    app.loop().pause();
    if (app.loop().running()) {
        app.loop().single_step(ticks);
        return false;
    }
    app.step(ticks);
    return true;
}

result<snapshot> subject::state_at(std::uint64_t tick) const {
    if (past.empty()) return refusal(past.obstacle().empty() ? "no ticks are kept" : past.obstacle());
    if (!past.has(tick))
        return refusal("tick " + std::to_string(tick) + " is not kept: the history has the ticks from " +
                       std::to_string(past.first()) + " to " + std::to_string(past.last()));
    if (tick != app.clock().tick()) return past.at(tick).state;
    if (std::string obstacle = obstacle_to_history(app.world()); !obstacle.empty()) return refusal(std::move(obstacle));
    return world_view(app.world()).checkpoint();
}

void subject::tick_begins() {
    if (limits_.inputs) past.begin_tick(app);
}

void subject::after_tick() {
    if (!std::exchange(tick_is_new_, false)) return;
    ++revision_;
    if (viewers_.empty()) return;
    counters.sample(app, limits_.ticks);
    if (limits_.snapshots) past.end_tick(app, limits_);
}

} // namespace takt::detail::inspector
