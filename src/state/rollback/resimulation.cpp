#include "resimulation.hpp"

#include <takt/state/hash.hpp>

namespace takt::detail {
namespace {

std::size_t snapshots_for(const app_ref& app, unsigned window) {
    require(window <= resimulation::max_window, "the rollback window is at most 128 ticks");
    require(window <= app_view(app).settings().effect_memory,
            "options::effect_memory must cover the rollback window, or effects would be delivered twice");
    return std::max(window, 1U);
}

} // namespace

resimulation::resimulation(const app_ref& target, std::uint64_t first_tick, unsigned window, unsigned period)
    : app(target), origin(first_tick), hash_period(period), snapshots_(snapshots_for(target, window)),
      tick_(target.clock().tick() - origin) {
    require(period != 0, "the hash period is at least 1");
    app_view(app).attach(app_alive_);
}

void resimulation::check_usable() const {
    require(app_alive_.attached(), "a session can be used only while its app is alive");
    require(!running_, "a session cannot be used from inside one of its ticks, or after one has thrown");
    require(app.clock().tick() == origin + tick_, "while a session runs, nothing else may step or restore its app");
}

void resimulation::step(function_ref<bool()> set_inputs) {
    running_ = true;
    if (set_inputs()) {
        ++snapshots_taken;
        snapshots_.record_and_step(app);
    } else {
        app.step();
    }
    if ((tick_ + 1) % hash_period == 0) hashes_[place_of(tick_ / hash_period)] = hash(app);
    ++tick_;
    running_ = false;
}

void resimulation::rewind(std::uint64_t to) {
    running_ = true;
    app.restore(snapshots_.at(origin + to));
    tick_ = to;
    running_ = false;
}

void resimulation::roll_back(std::uint64_t to, std::uint64_t ticks) {
    rewind(to);
    ++counts.rollbacks;
    counts.ticks_run_again += ticks;
    counts.longest_rollback = std::max(counts.longest_rollback, ticks);
}

void resimulation::restart() noexcept {
    snapshots_.clear();
    tick_ = app.clock().tick() - origin;
}

} // namespace takt::detail
