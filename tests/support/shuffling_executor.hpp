#pragma once

#include <takt/jobs/thread_pool.hpp>
#include <takt/math/random.hpp>

#include <atomic>
#include <chrono>
#include <thread>

namespace support {

/// A pool that cuts every loop into single items, whatever their cost, and delays some of them at random, so that they
/// finish in another order each time.
class shuffling_executor final : public takt::executor {
public:
    explicit shuffling_executor(unsigned threads) : pool_(threads) {}

    [[nodiscard]] unsigned thread_count() const noexcept override { return pool_.thread_count(); }

    void run(std::size_t count, range_body body) override {
        const takt::rng call = takt::rng(calls_++);
        pool_.parallel_for(count, [&](std::size_t place) {
            const std::size_t item = call.fork(count).chance(0.5F) ? place : count - 1 - place;
            if (call.fork(item).chance(0.05F)) std::this_thread::sleep_for(std::chrono::microseconds(30));
            body(item, item + 1);
        });
    }

private:
    takt::thread_pool pool_;
    std::atomic<std::uint64_t> calls_{0};
};

} // namespace support
