#include "pool_state.hpp"

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/precondition.hpp>

#include <algorithm>

namespace takt::detail {

namespace {

constexpr unsigned most_lanes = 64;

bool is_taken(std::uint32_t sequence) noexcept { return sequence % 2 != 0; }

} // namespace

constinit thread_local pool_state::worker_context pool_state::current_context{};

void run_isolated(function_ref<void()> work) {
    const pool_state::scoped_context outermost(pool_state::current_context, {});
    work();
}

pool_state::pool_state(unsigned threads, unsigned cores)
    : cores_(cores), lanes_(std::clamp(std::min(threads, cores), 2U, most_lanes)),
      cells_(std::size_t{lanes_} * (24 + (4 * lanes_))), slots_(cells_.size() / lanes_) {
    for (std::size_t slot = 0; slot != slots_.size(); ++slot) {
        slots_[slot].cells = std::span(cells_).subspan(slot * lanes_, lanes_);
    }
    scope_guard undo([this] { stop_workers(); });
    workers_.reserve(threads - 1);
    for (unsigned index = 1; index != threads; ++index) workers_.emplace_back([this, index] { work(index); });
    undo.dismiss();
}

pool_state::~pool_state() {
    require(std::ranges::none_of(slots_, [](const call_slot& slot) { return is_taken(slot.sequence.load()); }),
            "a thread_pool cannot be destroyed while a call runs on it");
    stop_workers();
}

void pool_state::stop_workers() {
    closing_.store(true, std::memory_order_relaxed);
    idle_workers_.close();
    idle_spares_.close();
    for (std::thread& worker : workers_) worker.join();
}

void pool_state::work(unsigned index) {
    const bool spare = index >= cores_;
    const helper me{
        .self = {.pool = this, .call = {}, .lane = static_cast<std::uint16_t>(index % lanes_), .spare = spare}};
    sleepers& group = spare ? idle_spares_ : idle_workers_;
    do {
        if (spare) {
            while (help(me, true)) {}
            continue;
        }
        for (backoff idle; !closing_.load(std::memory_order_relaxed);) {
            if (help(me, idle.time_to_steal())) {
                idle.reset();
            } else if (!idle.spin()) {
                break;
            }
        }
    } while (group.sleep([&] { return look(spare); }));
}

sleepers::sight pool_state::look(bool for_spares) {
    sleepers::sight sight;
    std::uint64_t wanted = 0;
    for (call_slot& slot : slots_) {
        const std::uint32_t sequence = slot.sequence.load();
        const bool unchanged =
            std::exchange(for_spares ? slot.seen_by_spares : slot.seen_by_regulars, sequence) == sequence;
        sight.calls_made = sight.calls_made || !unchanged || is_taken(sequence);
        sight.calls_open = sight.calls_open || is_taken(sequence);
        if (is_taken(sequence) && (unchanged || !for_spares)) wanted += slot.unclaimed();
    }
    sight.threads_wanted = static_cast<unsigned>(std::min<std::uint64_t>(wanted, UINT32_MAX));
    return sight;
}

/// Takes a slot for a new call. With none free, `own` is null and the caller does the work alone.
pool_state::helper pool_state::open_call() {
    helper caller{.self = current_context.pool == this ? current_context : worker_context{.pool = this, .call = {}}};
    const bool outermost = caller.self.call.depth == 0;
    for (std::size_t index = outermost ? 0 : 1U + caller.self.lane; index != slots_.size(); ++index) {
        call_slot& slot = slots_[index];
        std::uint32_t sequence = slot.sequence.load(std::memory_order_relaxed);
        if (is_taken(sequence) || !slot.sequence.compare_exchange_strong(sequence, sequence + 1)) continue;

        std::size_t used = slots_used_.load(std::memory_order_relaxed);
        while (used <= index && !slots_used_.compare_exchange_weak(used, index + 1, std::memory_order_relaxed)) {}
        idle_workers_.keep_watch();
        idle_spares_.keep_watch();
        if (outermost) caller.self.call.root = static_cast<std::uint16_t>(index);
        ++caller.self.call.depth;
        caller.own = &slot;
        break;
    }
    return caller;
}

void pool_state::close_call(call_slot& slot) noexcept {
    slot.sequence.store(slot.sequence.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

void pool_state::wait_for_call(const helper& caller) {
    for (backoff idle; !caller.own->finished();) {
        if (caller.has_pinned_task()) {
            run_pinned_task(caller);
            idle.reset();
        } else if (help(caller, caller.self.spare || idle.time_to_steal())) {
            idle.reset();
        } else if (caller.self.spare || !idle.spin()) {
            if (sleep_in_call(caller)) idle.reset();
        }
    }
}

/// False if nobody woke the thread. It then looks for work that it was not told of, which only ever costs time.
bool pool_state::sleep_in_call(const helper& caller) {
    using enum call_slot::owner_state;
    call_slot& slot = *caller.own;
    const bool willing = !caller.self.spare;
    std::unique_lock lock(slot.mutex);
    if (willing) willing_waiters_.fetch_add(1);
    slot.owner.store(willing ? asleep_but_willing : asleep);
    const bool woken = caller.is_needed_back() ||
                       slot.bell.wait_for(lock, sleepers::watch_interval, [&] { return slot.owner.load() == awake; });
    slot.owner.store(awake);
    if (willing) willing_waiters_.fetch_sub(1);
    return woken;
}

void pool_state::wake_waiters() {
    if (willing_waiters_.load(std::memory_order_relaxed) == 0) return;
    for (call_slot& slot : used_slots()) {
        if (slot.owner.load() == call_slot::owner_state::asleep_but_willing) slot.wake_owner();
    }
}

/// Does one piece of work, if there is any. This lane's share of another call goes before other lanes' shares of the
/// thread's own call: two loops that run side by side then still find their data in the same caches as last time.
bool pool_state::help(const helper& who, bool steal) {
    if (who.own_graph != nullptr && help_with(who, *who.own, graph_lane(who))) return true;
    for (call_slot& slot : used_slots()) {
        if (help_with(who, slot, who.self.lane)) return true;
    }
    if (who.own != nullptr && steal_from(who, *who.own, !steal)) return true;
    if (!steal) return false;
    return std::ranges::any_of(used_slots(), [&](call_slot& slot) {
        return is_taken(slot.sequence.load(std::memory_order_relaxed)) && steal_from(who, slot, false);
    });
}

bool pool_state::steal_from(const helper& who, call_slot& slot, bool unattended_only) {
    for (unsigned step = 1; step != lanes_; ++step) {
        const unsigned lane = (who.self.lane + step) % lanes_;
        if (unattended_only && slot.cells[lane].unclaimed.load(std::memory_order_relaxed).attended()) continue;
        if (help_with(who, slot, lane)) return true;
    }
    return false;
}

bool pool_state::help_with(const helper& who, call_slot& slot, unsigned lane) {
    lane_cell& share = slot.cells[lane];
    const offer seen = share.unclaimed.load(std::memory_order_relaxed);
    if (!seen.suits(who.self.call)) return false;
    if (seen.is_graph()) return take_task(who, slot, share);
    // Memory is read faster forwards, so a cell whose thread is likely asleep is taken from the front too.
    return drain_loop(who, slot, share, lane == who.self.lane || (idle_workers_.any() && !seen.attended()));
}

/// Records work done while workers slept. Wakes them when enough of it lies `ahead`, or when enough lies behind in
/// calls that followed each other closely, since more are then likely to come.
void pool_state::note_work(nanos start, nanos end, nanos ahead) {
    // The first microseconds after a pause run on cold caches. Even those after them can overstate the rest twofold.
    constexpr nanos enough_to_judge = 50'000;
    constexpr nanos convincing = 2 * worth_a_wake;

    const bool unbroken = start - streak_end_.load(std::memory_order_relaxed) < backoff::spin_time / 2;
    nanos done = (end - start) + (unbroken ? streak_work_.load(std::memory_order_relaxed) : 0);
    if (const nanos expected = std::max(done, ahead); done >= enough_to_judge && expected >= convincing) {
        idle_workers_.wake(static_cast<unsigned>(std::min<nanos>(2 * expected / worth_a_wake, cores_)));
        done = 0;
    }
    streak_work_.store(done, std::memory_order_relaxed);
    streak_end_.store(end, std::memory_order_relaxed);
}

} // namespace takt::detail
