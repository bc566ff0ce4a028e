// A worker computes in the float mode of the thread that called it, and goes back to its own.

#include <takt/jobs/thread_pool.hpp>

#include <atomic>
#include <cfenv>
#include <cstdio>
#include <thread>

namespace {

/// On how many of the pool's two threads one plus a little is more than one.
int threads_rounding_up(takt::thread_pool& pool) {
    std::atomic<int> arrived = 0;
    std::atomic<int> found = 0;
    pool.parallel_for(2, [&](std::size_t /*index*/) {
        for (++arrived; arrived < 2;) std::this_thread::yield();
        const volatile float little = 0x1p-30F;
        const volatile float sum = 1 + little;
        found += sum > 1 ? 1 : 0;
    });
    return found;
}

} // namespace

int main() {
    takt::thread_pool pool(2);
    std::fesetround(FE_UPWARD);
    const int upward = threads_rounding_up(pool);
    std::fesetround(FE_TONEAREST);
    const int nearest = threads_rounding_up(pool);
    std::printf("%d of 2 threads rounded up when asked to, and %d when not\n", upward, nearest);
    return upward == 2 && nearest == 0 ? 0 : 1;
}
