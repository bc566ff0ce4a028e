#include <takt/ext/tbb/executor.hpp>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

namespace takt {

unsigned tbb_executor::thread_count() const noexcept {
    const int slots = arena_ != nullptr ? arena_->max_concurrency() : ::tbb::this_task_arena::max_concurrency();
    // An arena's size says nothing of the program's limit on threads.
    const std::size_t limit = ::tbb::global_control::active_value(::tbb::global_control::max_allowed_parallelism);
    return static_cast<unsigned>(std::min(static_cast<std::size_t>(slots), limit));
}

void tbb_executor::run(std::size_t count, range_body body) {
    using range = ::tbb::blocked_range<std::size_t>;
    const auto isolated_loop = [&] {
        ::tbb::this_task_arena::isolate([&] {
            ::tbb::task_group_context context(::tbb::task_group_context::isolated);
            ::tbb::parallel_for(
                range(0, count), [body](const range& part) { body(part.begin(), part.end()); }, context);
        });
    };
    if (arena_ != nullptr) {
        arena_->execute(isolated_loop);
    } else {
        isolated_loop();
    }
}

} // namespace takt
