// The clock by which jobs are timed. The pool and `sharing_policy` read it.
// Time only ever decides which thread does what, never a result.
#pragma once

#include <chrono>
#include <cstdint>

namespace takt::detail {

using nanos = std::int64_t;

inline nanos clock_now() noexcept {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// `clock_now`, or a test's manual clock.
using clock_function = nanos (*)() noexcept;

} // namespace takt::detail
