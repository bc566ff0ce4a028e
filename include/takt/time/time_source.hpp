#pragma once

#include <chrono>
#include <source_location>

namespace takt {

/// Where a loop reads real time and how it waits.
class time_source {
public:
    virtual ~time_source() = default;

    /// The time since some fixed moment. It never decreases.
    [[nodiscard]] virtual std::chrono::nanoseconds now() = 0;
    /// Waits about this long. It may return early, for instance because an event arrived.
    virtual void sleep_for(std::chrono::nanoseconds span) = 0;
    /// True, once, when the source wants the loop that it drives to end.
    [[nodiscard]] virtual bool take_quit() { return false; }

protected:
    time_source() = default;
    time_source(const time_source&) = default;
    time_source& operator=(const time_source&) = default;
};

/// `std::chrono::steady_clock`, and the operating system's sleep.
class real_clock final : public time_source {
public:
    [[nodiscard]] std::chrono::nanoseconds now() override;
    void sleep_for(std::chrono::nanoseconds span) override;
};

/// Time that starts at zero and passes only when told to, so that a test of an hour's run takes no time.
class manual_clock final : public time_source {
public:
    [[nodiscard]] std::chrono::nanoseconds now() override { return now_; }
    /// Returns at once, with the time moved on.
    void sleep_for(std::chrono::nanoseconds span) override;

    /// Stands for work that takes `span`, which must not be negative.
    void advance(std::chrono::nanoseconds span, std::source_location where = std::source_location::current());

private:
    std::chrono::nanoseconds now_{};
};

} // namespace takt
