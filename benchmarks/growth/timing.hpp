#pragma once

#include <takt/base/function_ref.hpp>

#include <algorithm>
#include <chrono>
#include <vector>

// How the tables of `./dev growth` take their times.
// All are in nanoseconds.
namespace growth {

template <class Work>
double time_of(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

inline double percentile(std::vector<double> samples, double share) {
    std::sort(samples.begin(), samples.end());
    return samples[static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1))];
}

inline std::vector<double> sample(int count, takt::function_ref<void()> work) {
    std::vector<double> samples(static_cast<std::size_t>(count));
    for (double& taken : samples) taken = time_of(work);
    return samples;
}

inline double median(int count, takt::function_ref<void()> work) { return percentile(sample(count, work), 0.5); }

/// The tables of changes.cpp.
void by_change();
/// Those of cores.cpp.
void by_threads();
void by_serial_share();

} // namespace growth
