#pragma once

// How a benchmark file adds a row to takt-bench:
//
//     void with_takt(bench::trial& trial) {
//         auto things = make_things(trial.size());                     // not timed
//         for (int i = 0; i < 20; ++i) trial.time(trial.size(), [&] { update(things); });
//         trial.checksum(sum(things));
//     }
//
//     const bench::add update_row{{.name = "group.update", .target = 0.5, .sizes = {100'000, 10'000},
//                                  .takt = with_takt, .baselines = {{"EnTT", BENCH_IF(ENTT, with_entt)}}}};

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

/// The side, or a missing one if the peer (such as ENTT: see peers.cmake) was not found. Put the
/// side's code under `#if BENCH_HAS_<PEER>`.
#define BENCH_IF(peer, ...) BENCH_DETAIL_EXPAND(BENCH_HAS_##peer, __VA_ARGS__)
#define BENCH_DETAIL_EXPAND(present, ...) BENCH_DETAIL_CHOOSE(present, __VA_ARGS__)
#define BENCH_DETAIL_CHOOSE(present, ...) BENCH_DETAIL_IF_##present(__VA_ARGS__)
#define BENCH_DETAIL_IF_0(...) nullptr
#define BENCH_DETAIL_IF_1(...) __VA_ARGS__

namespace bench {

/// One turn of one side. The sides of a row take turns until its time is used, so keep a turn to tens of milliseconds.
/// A turn does a fixed amount of work, takes at least one sample and gives a checksum.
class trial {
public:
    trial(std::size_t size, double units_per_second) : size_(size), units_per_second_(units_per_second) {}

    /// Which of the row's `sizes` this turn is for.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Takes one sample: the time of `work()` divided by `items`. Reading the clock costs some 30 ns, so `work` should
    /// last microseconds. Never inlined, so that the code around a call cannot change how the work is compiled.
    template <class Count, class Work>
    [[gnu::noinline]] void time(Count items, Work&& work) {
        const auto start = std::chrono::steady_clock::now();
        benchmark::ClobberMemory();
        work();
        benchmark::ClobberMemory();
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        sample(elapsed.count() * units_per_second_ / static_cast<double>(items));
    }

    /// Takes one sample that the side measured itself, in the row's unit: bytes or CPU time, say.
    void sample(double value) { samples_.push_back(value); }

    /// Adds a number to the checksum, which must be equal in every turn of every side. The order of calls counts.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    void checksum(Number value) {
        if constexpr (std::is_floating_point_v<Number>) {
            mix_real(static_cast<double>(value));
        } else {
            mix(static_cast<std::uint64_t>(value));
        }
    }

    [[nodiscard]] const std::vector<double>& samples() const { return samples_; }
    [[nodiscard]] std::optional<std::uint64_t> sum() const { return sum_; }

private:
    void mix(std::uint64_t bits);
    void mix_real(double value);

    std::size_t size_;
    double units_per_second_;
    std::vector<double> samples_;
    std::optional<std::uint64_t> sum_;
};

struct side {
    std::string name;
    std::function<void(trial&)> run; ///< Null when the peer is missing.
};

/// Single-threaded rows take the minimum of their samples, threaded rows the median.
enum class statistic : std::uint8_t { minimum, median };

// The braces let a row leave members out without a warning.
// NOLINTBEGIN(readability-redundant-member-init)
struct row {
    std::string name;
    std::string unit = "ns"; ///< `trial::time` needs "ns", "us", "ms" or "s".
    double target = 1;       ///< Takt divided by the baseline, at most.
    bench::statistic statistic = statistic::minimum;
    std::vector<std::size_t> sizes{}; ///< The first is held to the target; the others are only printed.
    std::function<void(trial&)> takt{};
    std::vector<side> baselines{}; ///< Takt is compared with the best of these.
    std::vector<side> beside{};    ///< Other ways to use Takt. Each is printed with its ratio to the baseline.
    std::vector<side> others{};    ///< Only printed.
    double seconds = 2;            ///< Turns go on for this long at the first size, and a tenth as long at the others.
    int turns = 3;                 ///< Each side gets at least this many at the first size.
};
// NOLINTEND(readability-redundant-member-init)

/// A constant of this type adds its row to the program.
struct add {
    explicit add(row added);
};

} // namespace bench
