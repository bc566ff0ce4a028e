#include "executors.hpp"

#include <jobs/graph_state.hpp>
#include <jobs/pool_state.hpp>
#include <takt/jobs/detail/sharing_policy.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <stdexcept>
#include <utility>

namespace sharing_policy_test {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;
using takt::detail::sharing_policy;

struct manual_clock {
    static inline std::atomic<takt::detail::nanos> time{0};
    static takt::detail::nanos now() noexcept { return time; }
    static void advance(nanoseconds by) noexcept { time += by.count(); }
};

/// Runs work that takes `cost` wherever it is, and tells how many of the runs were on the caller.
int run(sharing_policy& policy, nanoseconds cost, int times = 1) {
    int count = 0;
    for (; times != 0; --times)
        policy.run(
            [&](bool on_caller) {
                count += on_caller ? 1 : 0;
                manual_clock::advance(cost);
            },
            manual_clock::now);
    return count;
}

/// How many of 1,000 runs are on the caller, after as many to settle. `cost` is told where the run is, and its number.
template <class Cost>
int runs_on_the_caller(Cost cost, sharing_policy policy = sharing_policy::for_systems()) {
    int count = 0;
    for (int number = 0; number != 2000; ++number) {
        const auto work = [&](bool alone) { manual_clock::advance(cost(alone, number)); };
        if (policy.run(work, manual_clock::now).on_caller && number >= 1000) ++count;
    }
    return count;
}

TEST(sharing_policy, a_tiny_batch_comes_to_stay_on_the_caller_whatever_sharing_costs) {
    for (const auto shared : {3us, 14us, 30us, 55us})
        EXPECT_EQ(runs_on_the_caller([&](bool alone, int run) { return alone ? 4us : shared + run % 2 * 2us; }), 1000);
}

TEST(sharing_policy, a_first_run_with_cold_caches_is_forgiven) {
    for (const sharing_policy policy : {sharing_policy::for_systems(), sharing_policy::for_graph(20)}) {
        bool was_alone = false;
        const auto cost = [&](bool alone, int) { return std::exchange(was_alone, alone) && alone ? 4us : 20us; };
        EXPECT_EQ(runs_on_the_caller(cost, policy), 1000);
    }
}

TEST(sharing_policy, work_that_gains_from_sharing_is_seldom_kept_from_it) {
    EXPECT_LE(runs_on_the_caller([](bool alone, int) { return alone ? 90us : 50us; }), 16);
    EXPECT_EQ(runs_on_the_caller([](bool alone, int) { return alone ? 200us : 100us; }), 0);
    EXPECT_EQ(runs_on_the_caller([](bool, int run) { return run % 60 == 0 ? 900us : 2us; }), 0);
    EXPECT_LE(runs_on_the_caller([](bool alone, int) { return alone ? 40us : 20us; }, sharing_policy::for_graph(20)),
              32);
}

TEST(sharing_policy, a_trial_needs_its_short_runs_in_a_row) {
    sharing_policy policy = sharing_policy::for_systems();
    EXPECT_EQ(run(policy, 60us - 1ns, 127), 0);
    EXPECT_EQ(run(policy, 60us), 0);
    EXPECT_EQ(run(policy, 60us - 1ns, 128), 0);
    EXPECT_EQ(run(policy, 1us), 1);
}

TEST(sharing_policy, a_graph_is_tried_after_one_short_run_and_after_a_failed_trial_much_later) {
    sharing_policy policy = sharing_policy::for_graph(20);
    EXPECT_EQ(run(policy, 28us, 10), 0);
    EXPECT_EQ(run(policy, 27us), 0);
    EXPECT_EQ(run(policy, 7us, 2), 2);
    EXPECT_EQ(run(policy, 1us, 64), 0);
    EXPECT_EQ(run(policy, 7us - 1ns, 500), 500);
}

TEST(sharing_policy, a_graphs_limit_grows_with_its_tasks) {
    const auto cost = [](bool, int) { return 100us; };
    EXPECT_EQ(runs_on_the_caller(cost, sharing_policy::for_graph(100)), 0);
    EXPECT_EQ(runs_on_the_caller(cost, sharing_policy::for_graph(500)), 1000);
}

TEST(sharing_policy, settled_work_survives_eight_late_runs_but_not_nine_or_a_very_slow_one) {
    sharing_policy settled = sharing_policy::for_systems();
    run(settled, 1us, 5000);

    sharing_policy policy = settled;
    EXPECT_EQ(run(policy, 100us, 8) + run(policy, 1us), 9);
    policy = settled;
    EXPECT_EQ(run(policy, 100us, 9) + run(policy, 1us), 9);
    policy = settled;
    EXPECT_EQ(run(policy, 200us) + run(policy, 1us, 128), 1);
}

TEST(sharing_policy, a_run_that_throws_is_not_counted) {
    sharing_policy policy = sharing_policy::for_graph(1);
    const auto fails = [](bool) { throw std::runtime_error("failed"); };
    EXPECT_THROW(policy.run(fails, manual_clock::now), std::runtime_error);
    EXPECT_EQ(run(policy, 1us, 2), 1);
}

/// Two independent tasks on a pool of two, which take as long on the manual clock as a test says.
class timed_graph {
public:
    timed_graph() { add_pair(); }

    void add_pair() {
        for (int i = 0; i != 2; ++i) graph_.add(task_, {nullptr, nullptr});
        graph_.prepare();
    }

    /// The first two tasks wait for each other, so this fails unless the run is shared.
    void expect_shared(nanoseconds cost) {
        jobs_support::meeting both(2);
        std::atomic<int> started{0};
        run(cost, [&] {
            if (started++ < 2) both.attend();
        });
    }

    /// The tasks leave a worker time to take one, if it were offered.
    void expect_on_caller(nanoseconds cost) {
        run(cost, [caller = std::this_thread::get_id()] {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            std::this_thread::sleep_for(10ms);
        });
    }

private:
    void run(nanoseconds cost, const std::function<void()>& body) {
        task_ = [&] {
            body();
            manual_clock::advance(cost / std::ssize(graph_.nodes));
        };
        pool_.run_graph(graph_, manual_clock::now);
    }

    std::function<void()> task_;
    takt::detail::graph_state graph_;
    takt::detail::pool_state pool_{2, 2};
};

TEST(sharing_policy, a_pool_tries_a_short_graph_on_the_caller_and_shares_it_again_if_it_is_slow_there) {
    timed_graph graph;
    graph.expect_shared(1ms);
    graph.expect_shared(10us);
    graph.expect_on_caller(10us);
    graph.expect_on_caller(10us);
    for (int i = 0; i != 64; ++i) graph.expect_shared(10us);
    for (int i = 0; i != 3; ++i) graph.expect_on_caller(1us);
}

TEST(sharing_policy, a_pool_judges_a_changed_graph_anew) {
    timed_graph graph;
    graph.expect_shared(1us);
    graph.expect_on_caller(1us);
    graph.add_pair();
    graph.expect_shared(1us);
    graph.expect_on_caller(1us);
}

} // namespace sharing_policy_test
