#pragma once

#include "timing.hpp"

#include <takt/jobs/executor.hpp>

#include <array>
#include <utility>

// An executor that stands in for a machine with many cores, and works out how long they would take.
// The table of serial shares runs its scenes on it.
namespace growth {

/// Claims 16 threads, so that Takt cuts its work as it would for them, and then runs and times each piece on the
/// caller. Time outside a call counts in full. A call takes its work divided by the cores, or its longest piece if that
/// is more; so a system without a parallel loop is serial too, unless others run beside it. Handing work over, and the
/// memory that cores share, cost nothing here.
class many_cores final : public takt::executor {
public:
    static constexpr std::array<unsigned, 3> cores{1, 8, 16};
    /// For each number of `cores`.
    using times = std::array<double, cores.size()>;

    [[nodiscard]] unsigned thread_count() const noexcept override { return cores.back(); }

    void run(std::size_t count, range_body body) override {
        const std::size_t pieces = std::min<std::size_t>(count, std::size_t{2} * cores.back());
        double work = 0;
        times longest{};
        for (std::size_t piece = 0; piece != pieces; ++piece) {
            const times taken = measure([&] { body(count * piece / pieces, count * (piece + 1) / pieces); });
            work += taken[0];
            for (std::size_t i = 0; i != cores.size(); ++i) longest[i] = std::max(longest[i], taken[i]);
        }
        for (std::size_t i = 0; i != cores.size(); ++i) saved_[i] += work - std::max(work / cores[i], longest[i]);
    }

    times measure(takt::function_ref<void()> work) {
        const times outer = std::exchange(saved_, {});
        const double alone = time_of(work);
        times taken = std::exchange(saved_, outer);
        for (double& each : taken) each = alone - each;
        return taken;
    }

    /// The share that explains the time on the most cores, by Amdahl's law.
    static double serial_share(const times& taken) {
        const double ideal = 1.0 / cores.back();
        return (taken.back() / taken[0] - ideal) / (1 - ideal);
    }

private:
    times saved_{}; ///< By the calls inside the innermost `measure`.
};

} // namespace growth
