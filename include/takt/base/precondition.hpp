#pragma once

#include <takt/base/detail/config.hpp>

#include <source_location>
#include <string_view>

namespace takt {

/// A rule of the library that the calling code broke. Rules are checked in release builds too.
struct violation {
    std::string_view rule;      ///< A sentence that says what is required. Valid until the handler ends.
    std::source_location where; ///< The caller's place where the call can carry it, otherwise the check's.
};

/// May be called on any thread. It may throw or end the program; if it returns, the program aborts.
using violation_handler = void (*)(const violation&);

/// Replaces the handler for the whole program and returns the previous one.
/// Null restores the default, which prints to standard error and aborts.
violation_handler set_violation_handler(violation_handler handler) noexcept;

namespace detail {

/// From now on, a broken rule names the system that `running` gives for the calling thread, unless that is null.
void name_systems_in_violations(const char* (*running)() noexcept) noexcept;

/// Reports a broken precondition. Call it before changing anything: the handler may throw.
[[noreturn]] TAKT_DETAIL_COLD void fail(std::string_view rule,
                                        std::source_location where = std::source_location::current());

TAKT_DETAIL_INLINE void require(bool holds, const char* rule,
                                std::source_location where = std::source_location::current()) {
    if (!holds) [[unlikely]]
        fail(rule, where);
}

} // namespace detail
} // namespace takt
