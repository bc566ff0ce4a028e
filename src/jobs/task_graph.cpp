#include <takt/jobs/task_graph.hpp>

#include "graph_state.hpp"

#include <takt/base/precondition.hpp>

#include <utility>

namespace takt {

task_graph& task_graph::operator=(task_graph&& other) noexcept {
    task_graph previous(std::move(other));
    std::swap(state_, previous.state_);
    return *this;
}

task_graph::~task_graph() {
    if (state_ != nullptr) state_->require_idle();
    delete state_;
}

task task_graph::add_owned(function_ref<void()> work, void* object, void (*destroy)(void*) noexcept) {
    detail::graph_state::owned_work owned(object, destroy);
    if (state_ == nullptr) state_ = new detail::graph_state;
    task added;
    added.index_ = state_->add(work, std::move(owned));
    added.graph_ = state_;
    added.generation_ = state_->generation;
    return added;
}

std::uint32_t task_graph::index_of(task handle) const {
    detail::require(handle && handle.graph_ == state_ && handle.generation_ == state_->generation &&
                        handle.index_ < state_->nodes.size(),
                    "a task must come from this task_graph's add, since its last clear");
    return handle.index_;
}

void task_graph::precede(task before, task after) {
    const std::uint32_t from = index_of(before);
    const std::uint32_t to = index_of(after);
    state_->precede(from, to);
}

void task_graph::pin(task pinned) {
    const std::uint32_t index = index_of(pinned);
    state_->pin(index);
}

void task_graph::clear() {
    if (state_ != nullptr) state_->clear();
}

std::size_t task_graph::size() const noexcept { return state_ != nullptr ? state_->nodes.size() : 0; }

} // namespace takt
