#pragma once

#include <takt/base/result.hpp>

#include <string>

namespace takt {

class app_ref;

/// Whether the app's floating-point results can match another machine's. The error names each cause and its cure: a
/// start-up or tick system added from a file built with fast math or contraction, or a calling thread that flushes
/// denormals or does not round to nearest. Workers take on the caller's mode, so call it on the thread that steps.
[[nodiscard]] result<> check_floats(const app_ref& app);

/// \cond
namespace detail {

class engine;

/// The `float_fault` bits of an app's systems and of this thread.
[[nodiscard]] unsigned float_faults_of(const engine& app) noexcept;
/// Such as "fast math and flushed denormals", or "plain IEEE 754 arithmetic" for none.
[[nodiscard]] std::string name_float_faults(unsigned faults);

} // namespace detail
/// \endcond
} // namespace takt
