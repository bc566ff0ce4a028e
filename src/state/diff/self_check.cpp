#include "app/app_view.hpp"
#include "ecs/world_view.hpp"

#include <takt/state/hash.hpp>
#include <takt/state/self_check.hpp>

#include <utility>

namespace takt {
namespace detail {
namespace {

class tick_checker final : app_listener {
public:
    explicit tick_checker(const app_ref& app) : app_(app) { app_view(app).attach(*this); }

    std::optional<self_check_failure> run() {
        const std::uint64_t tick = app_.clock().tick();
        const snapshot start = app_.world().snapshot();
        const std::uint64_t start_hash = hash(app_.world());
        first_run_.clear();
        step_with([&](std::string_view, bool) {
            const std::uint64_t now = hash(app_.world());
            const bool unchanged = !first_run_.empty() && first_run_.back().hash == now;
            first_run_.push_back({now, unchanged ? first_run_.back().state : world_view(app_.world()).checkpoint()});
        });

        app_.world().restore(start);
        // Which systems a tick visits follows from state, so the runs keep in step for as long as they agree.
        std::size_t position = 0;
        std::optional<self_check_failure> failure;
        if (hash(app_.world()) != start_hash) {
            failure = {tick, {}, false, diff(start, app_.world().snapshot())};
            step_with([](std::string_view, bool) {});
            return failure;
        }
        snapshot second_state;
        step_with([&](std::string_view system, bool after_commands) {
            if (failure || position == first_run_.size()) return;
            if (first_run_[position++].hash == hash(app_.world())) return;
            failure = {tick, std::string(system), after_commands, {}};
            second_state = world_view(app_.world()).checkpoint();
        });
        if (failure) failure->differences = diff(first_run_[position - 1].state, second_state);
        return failure;
    }

private:
    struct checkpoint {
        std::uint64_t hash;
        snapshot state;
    };

    using probe = function_ref<void(std::string_view system, bool after_commands)>;

    void step_with(probe after_each) {
        probe_ = &after_each;
        app_.step(1);
    }
    [[nodiscard]] bool follows_each_system() const noexcept override { return true; }
    void system_ran(std::string_view system, bool after_commands) override { (*probe_)(system, after_commands); }

    app_ref app_;
    const probe* probe_ = nullptr;
    std::vector<checkpoint> first_run_;
};

} // namespace
} // namespace detail

std::string self_check_failure::message() const {
    std::string text = "tick " + std::to_string(tick) + ": " + (in_commands ? "the commands of " : "") + "system '" +
                       system + "' gave two results from one state";
    if (system.empty()) text = "tick " + std::to_string(tick) + ": a restore did not bring back the state";
    for (const difference& each : differences) text += "\n  " + each.message();
    return text;
}

std::optional<self_check_failure> self_check(app_ref app, std::uint64_t ticks) {
    if (ticks == 0) app.step(0);
    detail::tick_checker checker(app);
    for (; ticks != 0; --ticks)
        if (auto failure = checker.run()) return failure;
    return std::nullopt;
}

} // namespace takt
