#pragma once

#include <cstdint>

#if defined(__SSE__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || _M_IX86_FP >= 1
#define TAKT_DETAIL_SSE_FLOATS
#include <xmmintrin.h>
#elif defined(_MSC_VER) && !defined(__clang__)
#include <cfloat>
#endif

namespace takt::detail {

/// A thread's rounding direction and its handling of denormals. Engines change these on their main thread, and a
/// worker that kept its own would make results depend on who ran what.
enum class float_mode : std::uint32_t {};

#ifdef TAKT_DETAIL_SSE_FLOATS

inline float_mode current_float_mode() noexcept {
    constexpr unsigned status_flags = 0x3f;
    return float_mode{_mm_getcsr() & ~status_flags};
}
inline void set_float_mode(float_mode mode) noexcept { _mm_setcsr(static_cast<unsigned>(mode)); }

#elif defined(_MSC_VER) && !defined(__clang__)

inline float_mode current_float_mode() noexcept {
    unsigned bits = 0;
    _controlfp_s(&bits, 0, 0);
    return float_mode{bits & (_MCW_RC | _MCW_DN)};
}
inline void set_float_mode(float_mode mode) noexcept {
    unsigned now = 0;
    _controlfp_s(&now, static_cast<unsigned>(mode), _MCW_RC | _MCW_DN);
}

#elif defined(__arm__) && defined(__ARM_FP)

inline float_mode current_float_mode() noexcept {
    constexpr std::uint32_t control_bits = 0x07ff'9f00; // The others are results of earlier operations.
    std::uint32_t bits = 0;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(bits));
    return float_mode{bits & control_bits};
}
inline void set_float_mode(float_mode mode) noexcept {
    __asm__ volatile("vmsr fpscr, %0" : : "r"(static_cast<std::uint32_t>(mode)) : "memory");
}

#elif defined(__aarch64__)

inline float_mode current_float_mode() noexcept {
    std::uint64_t bits = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return float_mode{static_cast<std::uint32_t>(bits)};
}
inline void set_float_mode(float_mode mode) noexcept {
    __asm__ volatile("msr fpcr, %0" : : "r"(static_cast<std::uint64_t>(mode)) : "memory");
}

#else

inline float_mode current_float_mode() noexcept { return {}; }
inline void set_float_mode(float_mode /*mode*/) noexcept {}

#endif

/// Takes on a caller's mode for a scope.
class borrowed_float_mode {
public:
    explicit borrowed_float_mode(float_mode mode) noexcept : own_(current_float_mode()), differs_(mode != own_) {
        if (differs_) set_float_mode(mode);
    }
    borrowed_float_mode(const borrowed_float_mode&) = delete;
    borrowed_float_mode& operator=(const borrowed_float_mode&) = delete;
    ~borrowed_float_mode() {
        if (differs_) set_float_mode(own_);
    }

private:
    float_mode own_;
    bool differs_;
};

} // namespace takt::detail
