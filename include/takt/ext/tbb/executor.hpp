#pragma once

#include <takt/jobs/executor.hpp>

#include <oneapi/tbb/task_arena.h>

#include <cstddef>

namespace takt {

/// Runs Takt's work on oneTBB, so that a program that already uses it has one set of threads.
///
/// A call is isolated: a thread that waits for it takes none of the program's other tasks meanwhile, and cancelling an
/// enclosing task group does not cut it short.
class tbb_executor final : public executor {
public:
    /// Uses the arena of whichever thread calls.
    tbb_executor() = default;

    /// Uses `arena`, which must outlive the executor.
    explicit tbb_executor(::tbb::task_arena& arena) noexcept : arena_(&arena) {}

    [[nodiscard]] unsigned thread_count() const noexcept override;
    void run(std::size_t count, range_body body) override;

private:
    ::tbb::task_arena* arena_ = nullptr;
};

} // namespace takt
