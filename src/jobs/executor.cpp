#include <takt/jobs/executor.hpp>

#include "first_failure.hpp"
#include "float_mode.hpp"
#include "graph_state.hpp"

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/precondition.hpp>
#include <takt/jobs/task_graph.hpp>

#include <algorithm>

namespace takt {

executor::~executor() = default;

void executor::execute(std::span<const function_ref<void()>> tasks) {
    parallel_for(tasks.size(), [tasks](std::size_t index) { tasks[index](); });
}

void executor::execute(task_graph& graph) {
    detail::graph_state* const state = graph.state_;
    if (state == nullptr || state->nodes.empty()) return;
    detail::require(!state->running.exchange(true, std::memory_order_acquire),
                    "a task_graph cannot be executed while it already runs");
    const detail::scope_guard finish([state] { state->running.store(false, std::memory_order_release); });
    state->prepare();
    if (thread_count() <= 1 || state->nodes.size() == 1) {
        state->run_serially();
    } else {
        run_graph(*state);
    }
}

void executor::run_throwing(std::size_t count, range_body body) {
    if (count == 0) return;
    detail::first_failure failure;
    const detail::float_mode callers_mode = detail::current_float_mode();
    run(count, [&](std::size_t begin, std::size_t end) {
        const detail::borrowed_float_mode mode(callers_mode);
        if (begin != end) failure.attempt(begin, [&] { body(begin, end); });
    });
    failure.rethrow();
}

// A host promises neither that ranges run at the same time nor that the caller takes one. So no task may wait for
// another here, and pinned tasks run outside `run`.
void executor::run_graph(detail::graph_state& graph) {
    const auto order = graph.level_order();
    for (auto first = order.begin(); first != order.end();) {
        const std::uint32_t level = graph.nodes[*first].level;
        const auto last =
            std::find_if(first, order.end(), [&](auto index) { return graph.nodes[index].level != level; });
        auto pinned = std::find_if(first, last, [&](auto index) { return graph.nodes[index].pinned; });
        if (pinned - first <= 1) pinned = first;
        if (const std::span shared(first, pinned); !shared.empty()) {
            parallel_for(shared.size(), [&](std::size_t at) { graph.attempt(shared[at]); });
        }
        for (const std::uint32_t index : std::span(pinned, last)) graph.attempt(index);
        first = last;
    }
    graph.failure.rethrow();
}

} // namespace takt
