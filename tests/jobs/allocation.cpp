// A program of its own, since it replaces operator new. Sanitizers bring their own, and offer a hook in its place.

#include <takt/jobs/task_graph.hpp>
#include <takt/jobs/thread_pool.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <functional>
#include <thread>

namespace allocation_test {
thread_local bool counting = false;
std::atomic<int> allocations{0};
} // namespace allocation_test

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    if (allocation_test::counting) ++allocation_test::allocations;
}
#else
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (allocation_test::counting) ++allocation_test::allocations;
    void* const memory = std::malloc(size != 0 ? size : 1);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

namespace allocation_test {

TEST(thread_pool, no_call_allocates_not_even_the_first) {
    takt::thread_pool pool(2);
    // A worker is counted from its first piece of work on.
    const auto work = [] {
        counting = true;
        std::this_thread::sleep_for(std::chrono::microseconds(300));
    };
    const auto nested = [&] { pool.parallel_for(10, [&](std::size_t) { work(); }); };

    takt::task_graph graph;
    counting = true;
    const takt::task last = graph.add(work);
    ASSERT_GT(allocations, 0) << "the counter does not work";
    graph.pin(last);
    for (int task = 0; task != 10; ++task) graph.precede(graph.add(nested), last);

    allocations = 0;
    pool.execute(graph);
    pool.execute({work, nested});
    const int sum = pool.parallel_reduce(1'000, 0, [](std::size_t) { return 1; }, std::plus{});
    EXPECT_EQ(allocations.load(), 0);
    EXPECT_EQ(sum, 1'000);
    counting = false;
}

} // namespace allocation_test
