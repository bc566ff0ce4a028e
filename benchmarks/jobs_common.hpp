#pragma once

#include <harness/bench.hpp>

#include <chrono>
#include <ctime>
#include <thread>

namespace jobs_bench {

/// Every side of every row gets this many, the caller included.
inline constexpr int threads = 2;

/// Lets the workers of the side before stop spinning. Those of Clang's OpenMP go on for 200 ms.
inline void settle() {
    for (int tries = 0; tries != 40; ++tries) {
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(std::chrono::milliseconds(15));
        if (std::clock() - before < CLOCKS_PER_SEC / 500) return;
    }
}

/// Times `samples` batches of calls made back to back, after a tenth as many to warm up.
template <class Call>
void time_calls(bench::trial& trial, int samples, int batch, const Call& call) {
    settle();
    for (int i = 0; i < samples * batch / 10; ++i) call();
    for (int sample = 0; sample < samples; ++sample) {
        trial.time(batch, [&] {
            for (int i = 0; i < batch; ++i) call();
        });
    }
}

} // namespace jobs_bench
