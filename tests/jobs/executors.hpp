#pragma once

#include <jobs/pool_state.hpp>
#include <takt/jobs/thread_pool.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <string>
#include <thread>

namespace jobs_support {

/// The least helpful host that keeps the contract: one index at a time, backwards, never on the caller, and an
/// exception would end the program.
class awkward_host final : public takt::executor {
public:
    [[nodiscard]] unsigned thread_count() const noexcept override { return 2; }
    void run(std::size_t count, range_body body) override {
        const auto backwards = [&]() noexcept {
            inside = true;
            for (std::size_t end = count; end != 0; --end) body(end - 1, end);
        };
        if (inside) {
            backwards();
        } else {
            std::thread(backwards).join();
        }
    }

private:
    static inline thread_local bool inside = false;
};

/// The pool as it is set up on a machine with this many cores, whatever the tests run on.
class larger_machine final : public takt::executor {
public:
    larger_machine(unsigned threads, unsigned cores) : threads_(threads), state_(threads, cores) {}
    [[nodiscard]] unsigned thread_count() const noexcept override { return threads_; }
    void run(std::size_t count, range_body body) override { state_.run_loop(count, body); }

private:
    void run_graph(takt::detail::graph_state& graph) override { state_.run_graph(graph); }

    unsigned threads_;
    takt::detail::pool_state state_;
};

template <class Test>
void on_every_executor(const Test& test) {
    for (const unsigned threads : {1U, 2U, 3U, 8U}) {
        SCOPED_TRACE(std::to_string(threads) + " threads");
        takt::thread_pool pool(threads);
        test(static_cast<takt::executor&>(pool));
    }
    {
        SCOPED_TRACE("7 threads on 5 cores");
        larger_machine machine(7, 5);
        test(static_cast<takt::executor&>(machine));
    }
    SCOPED_TRACE("a host's executor");
    awkward_host host;
    test(static_cast<takt::executor&>(host));
}

/// Waits for another thread. False if it never comes, so that a fault fails the test and does not hang it.
template <class Condition>
bool eventually(const Condition& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
    return true;
}

/// Holds each thread until `expected` have come, which proves that they run at the same time.
class meeting {
public:
    explicit meeting(int expected) : expected_(expected) {}
    void attend() {
        ++arrived_;
        EXPECT_TRUE(eventually([&] { return arrived_ >= expected_; }));
    }

private:
    int expected_;
    std::atomic<int> arrived_{0};
};

/// The number that `action` throws, or -1.
template <class Action>
int thrown_by(const Action& action) {
    try {
        action();
    } catch (int number) {
        return number;
    }
    return -1;
}

} // namespace jobs_support
