#include "graph_state.hpp"
#include "pool_state.hpp"

#include <takt/base/detail/scope_guard.hpp>

#include <utility>

namespace takt::detail {

bool pool_state::helper::has_pinned_task() const noexcept {
    return own_graph != nullptr && !own_graph->ready_pinned.empty();
}

void pool_state::run_graph(graph_state& graph, clock_function now) {
    const auto work = [&](bool on_caller) {
        if (on_caller) {
            run_unshared([&] { graph.run_serially(); });
        } else {
            share_graph(graph);
        }
    };
    const auto [start, end, on_caller] = graph.sharing.run(work, now);
    graph.last_duration = end - start;
    if (!on_caller && idle_workers_.any() && graph.last_duration < worth_a_wake) note_work(start, end, 0);
}

void pool_state::share_graph(graph_state& graph) {
    helper caller = open_call();
    if (caller.own == nullptr) {
        run_unshared([&] { graph.run_serially(); });
        return;
    }
    caller.own_graph = &graph;
    call_slot& slot = *caller.own;
    const scope_guard close([&slot] { close_call(slot); });

    graph.ready.reset();
    graph.ready_pinned.reset();
    for (graph_state::node& node : graph.nodes) node.waiting_for.store(node.predecessors, std::memory_order_relaxed);

    std::uint32_t first = no_task;
    std::uint32_t offered = 0;
    const auto roots = graph.level_order().first(graph.root_count());
    const bool caller_is_free = !graph.nodes[roots.back()].pinned;
    for (const std::uint32_t task : roots) {
        if (graph.nodes[task].pinned) {
            graph.ready_pinned.push(task);
        } else if (first == no_task && caller_is_free) {
            first = task;
        } else {
            graph.ready.push(task);
            ++offered;
        }
    }

    lane_cell& share = slot.cells[graph_lane(caller)];
    share.graph = &graph;
    share.mode = current_float_mode();
    share.unfinished.store(static_cast<std::uint32_t>(graph.nodes.size()), std::memory_order_relaxed);
    share.unclaimed.store(offer::of_graph(caller.self.call), std::memory_order_release);
    if (offered != 0) {
        offer_tasks(share, offered);
    } else if (idle_workers_.any() && graph.last_duration >= worth_a_wake) {
        idle_workers_.wake(1); // for the loops inside the first task, or the tasks after it
    }

    if (first != no_task) run_chain(caller, slot, share, first);
    wait_for_call(caller);
    graph.failure.rethrow();
}

/// Lets other threads claim `count` tasks that were just put in the ready queue.
void pool_state::offer_tasks(lane_cell& share, std::uint32_t count) {
    offer seen = share.unclaimed.load(std::memory_order_relaxed);
    while (!share.unclaimed.compare_exchange_weak(seen, seen.with_work(seen.work + count))) {}
    wake_waiters();
    if (idle_workers_.any() && share.graph->last_duration >= worth_a_wake) idle_workers_.wake(count);
}

bool pool_state::take_task(const helper& who, call_slot& slot, lane_cell& share) {
    offer seen = share.unclaimed.load(std::memory_order_relaxed);
    do {
        if (!seen.suits(who.self.call) || !seen.is_graph()) return false;
    } while (!share.unclaimed.compare_exchange_weak(seen, seen.with_work(seen.work - 1)));
    run_chain(who, slot, share, share.graph->ready.pop());
    return true;
}

void pool_state::run_pinned_task(const helper& caller) {
    run_chain(caller, *caller.own, caller.own->cells[graph_lane(caller)], caller.own_graph->ready_pinned.pop());
}

/// Runs a task and then, without a trip through the queue, one of those it makes ready, and so on.
void pool_state::run_chain(const helper& who, call_slot& slot, lane_cell& share, std::uint32_t task) {
    graph_state& graph = *share.graph;
    const scoped_context inside(who.self, share.unclaimed.load(std::memory_order_relaxed).call());
    const borrowed_float_mode mode(share.mode);
    std::uint32_t done = 0;
    while (task != no_task) {
        graph.attempt(task);
        ++done;

        std::uint32_t kept = no_task;
        std::uint32_t offered = 0;
        const auto give_away = [&](std::uint32_t other) {
            graph.ready.push(other);
            ++offered;
        };
        graph.for_each_successor(task, [&](std::uint32_t next) {
            graph_state::node& node = graph.nodes[next];
            if (node.predecessors != 1 && node.waiting_for.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
            if (node.pinned) {
                graph.ready_pinned.push(next);
                slot.wake_owner();
                return;
            }
            if (kept == no_task || next < kept) std::swap(kept, next);
            if (next != no_task) give_away(next);
        });
        // Any thread can run the kept task, but only this one can run its pinned tasks or return from its call.
        if (kept != no_task && (who.own == &slot ? who.has_pinned_task() : who.is_needed_back())) {
            give_away(std::exchange(kept, no_task));
        }
        if (offered != 0) offer_tasks(share, offered);
        task = kept;
    }
    slot.report(share, done);
}

} // namespace takt::detail
