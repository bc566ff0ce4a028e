#pragma once

#include <takt/app/profiler.hpp>
#include <takt/base/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace takt {

/// A profiler that keeps zones in memory and writes them in Chrome's trace format, which Perfetto opens.
///
///     takt::trace_recorder trace;
///     app.set_profiler(&trace);
///     app.step(600);
///     takt::result<> saved = trace.save("trace.json");
///
/// Each thread records into a buffer of its own, without a lock. Several apps may share one, and it may outlive them.
class trace_recorder final : public profiler {
public:
    /// A thread keeps its latest `zones_per_thread` zones, at 24 bytes each. Memory is taken as they come.
    explicit trace_recorder(std::size_t zones_per_thread = 1'000'000);
    trace_recorder(const trace_recorder&) = delete;
    trace_recorder& operator=(const trace_recorder&) = delete;
    ~trace_recorder() override;

    /// The name is copied. If memory runs out, the zone is left out.
    void begin_zone(std::string_view name) noexcept override;
    void end_zone() noexcept override;

    /// The zones that have ended. Call this and `save` while no other thread records.
    [[nodiscard]] std::string json() const;
    /// A file that is there is replaced whole or not at all.
    [[nodiscard]] result<> save(std::string_view path) const;

private:
    struct state;
    state* state_;
};

} // namespace takt
