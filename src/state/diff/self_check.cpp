#include "reload.hpp"

#include "app/app_view.hpp"
#include "ecs/world_view.hpp"

#include <takt/state/hash.hpp>
#include <takt/state/self_check.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace takt {
namespace detail {
namespace {

class tick_checker final : app_listener {
public:
    explicit tick_checker(const app_ref& app) : app_(app) { app_view(app).attach(*this); }

    // The reloaded run comes first, so that the state which stays is that of a plain step.
    std::optional<self_check_failure> run() {
        const std::uint64_t tick = app_.clock().tick();
        start_ = app_.world().snapshot();
        const std::uint64_t start_hash = hash(app_.world());
        const trace loaded = record(value_change::reloaded);
        app_.world().restore(start_);
        std::optional<self_check_failure> failure;
        if (hash(app_.world()) != start_hash) {
            failure = {tick, {}, false, diff(start_, app_.world().snapshot())};
            step_with([](std::string_view, bool) {});
            return failure;
        }
        snapshot second_state;
        std::vector<std::uint64_t> plain;
        step_with([&](std::string_view system, bool after_commands) {
            // Which systems a tick visits follows from state, so the runs keep in step for as long as they agree.
            if (failure || plain.size() == loaded.hashes.size()) return;
            plain.push_back(hash(app_.world()));
            if (plain.back() == loaded.hashes[plain.size() - 1]) return;
            failure = {tick, std::string(system), after_commands, {}};
            second_state = world_view(app_.world()).checkpoint();
        });
        if (!failure) return failure;
        failure->differences = diff(loaded.states[plain.size() - 1], second_state);
        failure->cause = find_cause(plain, std::span(loaded.hashes).first(plain.size()));
        return failure;
    }

private:
    /// The state after each system and its commands.
    struct trace {
        std::vector<std::uint64_t> hashes;
        std::vector<snapshot> states;
    };

    trace record(value_change change) {
        trace seen;
        const auto note = [&](std::string_view, bool) {
            const std::uint64_t now = hash(app_.world());
            const bool unchanged = !seen.hashes.empty() && seen.hashes.back() == now;
            seen.states.push_back(unchanged ? seen.states.back() : world_view(app_.world()).checkpoint());
            seen.hashes.push_back(now);
        };
        with_changed_values(app_.world(), change, [&] { step_with(note); });
        return seen;
    }

    /// Runs the tick again, after `change`. True if its hashes start with these.
    bool repeats(std::span<const std::uint64_t> hashes, value_change change) {
        app_.world().restore(start_);
        const std::vector<std::uint64_t> again = record(change).hashes;
        return again.size() >= hashes.size() && std::equal(hashes.begin(), hashes.end(), again.begin());
    }

    // The load is to blame only if both results come again, each from its own start.
    self_check_cause find_cause(std::span<const std::uint64_t> plain, std::span<const std::uint64_t> loaded) {
        if (!repeats(plain, value_change::none)) return self_check_cause::outside_state;
        self_check_cause cause = self_check_cause::outside_state;
        if (repeats(loaded, value_change::reloaded))
            cause =
                repeats(plain, value_change::reordered) ? self_check_cause::not_saved : self_check_cause::bucket_order;
        return repeats(plain, value_change::none) ? cause : self_check_cause::outside_state;
    }

    using probe = function_ref<void(std::string_view system, bool after_commands)>;

    void step_with(probe after_each) {
        probe_ = &after_each;
        app_.step(1);
    }
    [[nodiscard]] bool follows_each_system() const noexcept override { return true; }
    void system_ran(std::string_view system, bool after_commands) override { (*probe_)(system, after_commands); }

    app_ref app_;
    const probe* probe_ = nullptr;
    snapshot start_;
};

} // namespace
} // namespace detail

std::string self_check_failure::message() const {
    const char* fault = "' gave two results from one state";
    if (cause == self_check_cause::bucket_order) fault = "' depends on the order of an unordered container";
    if (cause == self_check_cause::not_saved) fault = "' depends on what a save leaves out: see takt::audit";
    std::string text =
        "tick " + std::to_string(tick) + ": " + (in_commands ? "the commands of " : "") + "system '" + system + fault;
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
