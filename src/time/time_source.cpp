#include <takt/time/time_source.hpp>

#include <takt/base/precondition.hpp>
#include <takt/time/detail/play_timing.hpp>

#include <thread>

namespace takt {

using std::chrono::nanoseconds;

nanoseconds real_clock::now() { return std::chrono::steady_clock::now().time_since_epoch(); }

void real_clock::sleep_for(nanoseconds span) { std::this_thread::sleep_for(span); }

void manual_clock::sleep_for(nanoseconds span) {
    if (span.count() > 0) advance(span);
}

void manual_clock::advance(nanoseconds span, std::source_location where) {
    detail::require(span.count() >= 0, "a manual_clock cannot go backwards", where);
    now_ = detail::saturating_add(now_, span);
}

} // namespace takt
