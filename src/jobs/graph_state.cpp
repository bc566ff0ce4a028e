#include "graph_state.hpp"

#include <takt/base/precondition.hpp>

#include <algorithm>
#include <functional>
#include <string>
#include <tuple>
#include <utility>

namespace takt::detail {

void ready_queue::reset() noexcept {
    const std::uint32_t used = tail_.load(std::memory_order_relaxed);
    for (std::uint32_t at = 0; at != used; ++at) entries_[at].store(0, std::memory_order_relaxed);
    head_.store(0, std::memory_order_relaxed);
    tail_.store(0, std::memory_order_relaxed);
}

void ready_queue::push(std::uint32_t task) noexcept {
    entries_[tail_.fetch_add(1)].store(task + 1, std::memory_order_release);
}

std::uint32_t ready_queue::pop() noexcept {
    const shared_index& entry = entries_[head_.fetch_add(1, std::memory_order_relaxed)];
    // The entry is empty only while its writer is between the two steps of `push`.
    for (backoff idle;; idle.spin()) {
        if (const std::uint32_t value = entry.load(std::memory_order_acquire)) return value - 1;
    }
}

void graph_state::require_idle() const {
    require(!running.load(std::memory_order_relaxed), "a task_graph cannot be changed or destroyed while it runs");
}

void graph_state::begin_change() {
    require_idle();
    prepared_ = false;
}

std::uint32_t graph_state::add(function_ref<void()> work, owned_work owned) {
    begin_change();
    require(nodes.size() < no_task - 1, "a task_graph holds fewer than 2^32 tasks");
    if (nodes.size() == nodes.capacity()) {
        // `nodes` grows last, so that a failed allocation leaves the others large enough.
        const std::size_t room = std::max<std::size_t>(8, 2 * nodes.size());
        serial_.reserve(room);
        by_level_.reserve(room);
        ready.make_room(room);
        ready_pinned.make_room(room);
        nodes.reserve(room);
    }
    nodes.push_back({.work = work, .owned = std::move(owned)});
    return static_cast<std::uint32_t>(nodes.size() - 1);
}

void graph_state::precede(std::uint32_t before, std::uint32_t after) {
    begin_change();
    require(edges_.size() < no_task, "a task_graph holds fewer than 2^32 edges");
    edges_.push_back({.to = after, .next = nodes[before].first_edge});
    nodes[before].first_edge = static_cast<std::uint32_t>(edges_.size() - 1);
    ++nodes[after].predecessors;
}

void graph_state::pin(std::uint32_t task) {
    begin_change();
    nodes[task].pinned = true;
}

void graph_state::clear() {
    begin_change();
    ++generation;
    nodes.clear();
    edges_.clear();
}

void graph_state::prepare() {
    if (prepared_) return;
    std::vector<std::uint32_t>& heap = by_level_; // free until the sort below
    heap.clear();
    serial_.clear();
    for (std::uint32_t task = 0; task != nodes.size(); ++task) {
        nodes[task].waiting_for.store(nodes[task].predecessors, std::memory_order_relaxed);
        nodes[task].level = 0;
        if (nodes[task].predecessors == 0) heap.push_back(task); // ascending, so already a heap
    }
    root_count_ = heap.size();
    while (!heap.empty()) {
        std::ranges::pop_heap(heap, std::greater{});
        const std::uint32_t task = heap.back();
        heap.pop_back();
        nodes[task].rank = static_cast<std::uint32_t>(serial_.size());
        serial_.push_back(task);
        for_each_successor(task, [&](std::uint32_t next) {
            nodes[next].level = std::max(nodes[next].level, nodes[task].level + 1);
            if (nodes[next].waiting_for.fetch_sub(1, std::memory_order_relaxed) != 1) return;
            heap.push_back(next);
            std::ranges::push_heap(heap, std::greater{});
        });
    }
    if (serial_.size() != nodes.size()) report_cycle();

    by_level_.assign(serial_.begin(), serial_.end());
    std::ranges::sort(by_level_, {}, [&](std::uint32_t task) {
        return std::tuple(nodes[task].level, nodes[task].pinned, nodes[task].rank);
    });
    last_duration = never_timed;
    sharing = sharing_policy::for_graph(nodes.size());
    prepared_ = true;
}

void graph_state::report_cycle() const {
    // Each task that still waits has a predecessor that still waits, so walking back must end in a cycle.
    std::vector<std::uint32_t> waits_on(nodes.size(), no_task);
    std::uint32_t start = 0;
    for (std::uint32_t task = 0; task != nodes.size(); ++task) {
        if (nodes[task].waiting_for.load(std::memory_order_relaxed) == 0) continue;
        start = task;
        for_each_successor(task, [&](std::uint32_t next) { waits_on[next] = task; });
    }
    for (std::size_t step = 0; step != nodes.size(); ++step) start = waits_on[start];

    std::vector<std::uint32_t> cycle{start};
    for (std::uint32_t task = waits_on[start]; task != start; task = waits_on[task]) cycle.push_back(task);
    std::ranges::reverse(cycle);
    std::ranges::rotate(cycle, std::ranges::min_element(cycle));

    std::string rule = "a task_graph must have no cycle, but these tasks (counted from 0, as added) form one: ";
    for (const std::uint32_t task : cycle) rule += std::to_string(task) + " -> ";
    fail(rule + std::to_string(cycle.front()));
}

} // namespace takt::detail
