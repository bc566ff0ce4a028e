#include "../check.hpp"

#include <takt/ext/tbb/executor.hpp>

#include <oneapi/tbb/task_arena.h>

#include <atomic>

CASE(work_runs_on_an_arena) {
    tbb::task_arena arena(1);
    takt::tbb_executor chosen(arena), callers;
    std::atomic<std::size_t> sum = 0;
    chosen.run(10, [&](std::size_t begin, std::size_t end) { sum += end - begin; });
    callers.parallel_for(10, [&](std::size_t index) { sum += index; });
    CHECK(sum == 55 && chosen.thread_count() == 1);
}
