#include "app/engine.hpp"
#include <takt/state/hash.hpp>
#include <takt/state/self_check.hpp>

#include <utility>

namespace takt {
namespace detail {
namespace {

class tick_checker {
public:
    explicit tick_checker(engine& app) noexcept : app_(app) {}

    std::optional<self_check_failure> run() {
        const std::uint64_t tick = app_.time().tick;
        const snapshot start = app_.world.snapshot();
        first_run_.clear();
        step_with([&](std::string_view, bool) {
            const std::uint64_t now = hash(app_.world);
            const bool unchanged = !first_run_.empty() && first_run_.back().hash == now;
            first_run_.push_back({now, unchanged ? first_run_.back().state : snapshot_between_systems()});
        });

        app_.world.restore(start);
        // Which systems a tick visits follows from state, so the runs keep in step for as long as they agree.
        std::size_t position = 0;
        std::optional<self_check_failure> failure;
        snapshot second_state;
        step_with([&](std::string_view system, bool after_commands) {
            if (failure || position == first_run_.size()) return;
            if (first_run_[position++].hash == hash(app_.world)) return;
            failure = {tick, std::string(system), after_commands, {}};
            second_state = snapshot_between_systems();
        });
        if (failure) failure->differences = diff(first_run_[position - 1].state, second_state);
        return failure;
    }

private:
    struct checkpoint {
        std::uint64_t hash;
        snapshot state;
    };

    void step_with(decltype(engine::probe) probe) {
        app_.probe.swap(probe);
        const scope_guard put_back{[&] { app_.probe.swap(probe); }};
        app_.step(1);
    }

    // The app refuses a snapshot in the middle of a tick, since it could not go on from one. These are only compared.
    [[nodiscard]] snapshot snapshot_between_systems() const {
        registry& world = registry_of(app_.world);
        world_owner* const owner = std::exchange(world.owner, nullptr);
        const scope_guard put_back{[&] { world.owner = owner; }};
        return app_.world.snapshot();
    }

    engine& app_;
    std::vector<checkpoint> first_run_;
};

} // namespace
} // namespace detail

std::string self_check_failure::message() const {
    std::string text = "tick " + std::to_string(tick) + ": " + (in_commands ? "the commands of " : "") + "system '" +
                       system + "' gave two results from one state";
    for (const difference& each : differences) text += "\n  " + each.message();
    return text;
}

std::optional<self_check_failure> self_check(app_ref app, std::uint64_t ticks) {
    if (ticks == 0) app.step(0);
    detail::tick_checker checker(app.internals());
    for (; ticks != 0; --ticks)
        if (auto failure = checker.run()) return failure;
    return std::nullopt;
}

} // namespace takt
