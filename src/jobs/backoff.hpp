#pragma once

#include <takt/jobs/detail/clock.hpp>

#include <cstddef>
#include <thread>

#ifdef _MSC_VER
#include <intrin.h>
#endif

// How a thread spins before it sleeps, and the size of a cache line.
// All the waits of the pool use it.
namespace takt::detail {

/// Two lines of 64 bytes: x86 fetches them in pairs, and Apple's cores have lines of this size.
inline constexpr std::size_t cache_line = 128;

inline void relax_core() noexcept {
#if defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
    _mm_pause();
#elif defined(_MSC_VER)
    __yield();
#elif defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/// Paces a thread that has nothing to do, and says when it should sleep instead.
class backoff {
public:
    /// A few wakes' worth: long enough to bridge the serial parts of a tick.
    static constexpr nanos spin_time = 200'000;

    /// Waits a moment. False once `spin_time` has passed.
    bool spin() noexcept {
        relax_core();
        if (++rounds_ % 64 != 0) return true;
        const nanos now = clock_now();
        if (rounds_ == 64) started_ = yielded_ = now;
        if (now - yielded_ > yield_interval) {
            // The thread that we wait for may be queued on this very core.
            std::this_thread::yield();
            yielded_ = now;
        }
        return now - started_ < spin_time;
    }

    /// Looking at other threads' cells takes cache lines from them, and stealing their last items takes their data.
    /// So a thread steals only after waiting for about a microsecond.
    [[nodiscard]] bool time_to_steal() const noexcept { return rounds_ % 32 == 31; }

    void reset() noexcept { rounds_ = 0; }

private:
    static constexpr nanos yield_interval = 10'000;

    unsigned rounds_ = 0;
    nanos started_ = 0;
    nanos yielded_ = 0;
};

} // namespace takt::detail
