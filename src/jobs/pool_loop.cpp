#include "pool_state.hpp"

#include <takt/base/detail/scope_guard.hpp>

#include <algorithm>
#include <bit>

namespace takt::detail {

namespace {

/// Sizes the claims that one thread makes on one cell. What is claimed cannot be stolen, so it starts small, grows
/// while the work proves cheap, and shrinks towards the end so that threads finish together.
class pace {
public:
    [[nodiscard]] std::uint32_t next(std::uint32_t left) const noexcept {
        const std::uint32_t units =
            most_ == 0 ? (left + 63) / 64 : std::min({left, most_, std::max((left + 1) / 2, least_)});
        // A cut at a multiple of 64 leaves the body's arrays as aligned as at the start of the cell.
        return units == left || units < 128 ? units : units / 64 * 64;
    }

    void record(std::uint32_t units, nanos took, std::uint32_t cell_units) noexcept {
        unit_time_ = static_cast<float>(std::max<nanos>(took, 1)) / static_cast<float>(units);
        least_ = units_in(shortest_claim);
        // Cheap work says nothing about what follows it, hence the bounds that ignore time.
        const std::uint32_t fraction =
            std::clamp(units_in(2 * shortest_claim), (cell_units + 7) / 8, (cell_units + 3) / 4);
        most_ = std::min({units_in(longest_claim), units * 8, fraction});
    }

    [[nodiscard]] nanos time_for(std::uint64_t units) const noexcept {
        return static_cast<nanos>(std::min(unit_time_ * static_cast<float>(units), 1e12F));
    }

private:
    static constexpr float shortest_claim = 1'250;
    static constexpr float longest_claim = 40'000;

    [[nodiscard]] std::uint32_t units_in(float time) const noexcept {
        return static_cast<std::uint32_t>(std::clamp(time / unit_time_, 1.0F, float{offer::most_units}));
    }

    float unit_time_ = 0;
    std::uint32_t least_ = 0;
    std::uint32_t most_ = 0;
};

void run_units(call_slot& slot, const lane_cell& share, std::uint32_t first, std::uint32_t last) noexcept {
    const std::size_t begin = share.begin + (std::size_t{first} << share.unit_shift);
    const std::size_t end = last == share.units ? share.end : share.begin + (std::size_t{last} << share.unit_shift);
    const borrowed_float_mode mode(share.mode);
    slot.failure.attempt(begin, [&] { share.body(begin, end); });
}

} // namespace

void pool_state::run_loop(std::size_t count, executor::range_body body) {
    const helper caller = open_call();
    if (caller.own == nullptr) {
        run_unshared([&] { body(0, count); });
        return;
    }
    call_slot& slot = *caller.own;
    const scope_guard close([&slot] { close_call(slot); });

    offer_loop(caller, count, body);
    if (caller.self.call.depth > 1) wake_waiters();
    // With so few items, timing the first would already give away much of the gain.
    if (idle_workers_.any() && count <= std::size_t{4} * lanes_) idle_workers_.wake(static_cast<unsigned>(count - 1));

    drain_loop(caller, slot, slot.cells[caller.self.lane], true);
    wait_for_call(caller);
    slot.failure.rethrow();
}

void pool_state::offer_loop(const helper& caller, std::size_t count, executor::range_body body) const {
    // A lane gets the same part whoever calls. Only when there are too few to go round do they start at the caller.
    const bool few = count < lanes_;
    const std::size_t parts = few ? count : lanes_;
    const std::size_t size = count / parts;
    const std::size_t longer = count % parts;
    const auto shift = static_cast<std::uint8_t>(std::bit_width(size / (offer::most_units - 1U)));

    const float_mode mode = current_float_mode();
    std::size_t begin = 0;
    for (std::size_t part = 0; part != parts; ++part) {
        const std::size_t items = size + (part < longer ? 1 : 0);
        const auto units = static_cast<std::uint16_t>(((items - 1) >> shift) + 1);
        lane_cell& share = caller.own->cells[few ? (caller.self.lane + part) % lanes_ : part];
        share.units = units;
        share.unit_shift = shift;
        share.begin = begin;
        begin += items;
        share.end = begin;
        share.body = body;
        share.mode = mode;
        share.unfinished.store(units, std::memory_order_relaxed);
        share.unclaimed.store(offer::of_loop(caller.self.call, units), std::memory_order_release);
    }
}

/// Runs ranges of one cell until it is empty or the thread is needed for its own call. False if it got none.
bool pool_state::drain_loop(const helper& who, call_slot& slot, lane_cell& share, bool from_front) {
    pace claims;
    std::uint32_t done = 0;
    nanos started = 0;
    offer seen = share.unclaimed.load(std::memory_order_relaxed);
    while (seen.suits(who.self.call) && !seen.is_graph()) {
        const std::uint32_t units = claims.next(seen.size());
        const std::uint32_t first = from_front ? seen.begin() : seen.end() - units;
        const offer rest =
            from_front ? seen.with_range(first + units, seen.end()) : seen.with_range(seen.begin(), first);
        if (!share.unclaimed.compare_exchange_weak(seen, rest, std::memory_order_acquire, std::memory_order_relaxed)) {
            continue;
        }
        if (done == 0 && rest.work != 0) started = clock_now();
        done += units;
        {
            const scoped_context inside(who.self, seen.call());
            run_units(slot, share, first, first + units);
        }
        if (rest.work == 0) break;

        const nanos now = clock_now();
        claims.record(units, now - started, share.units);
        if (idle_workers_.any()) note_work(started, now, claims.time_for(slot.unclaimed()));
        started = now;
        if (who.own != &slot && who.is_needed_back()) break;
        seen = share.unclaimed.load(std::memory_order_relaxed);
    }
    if (done != 0) slot.report(share, done);
    return done != 0;
}

} // namespace takt::detail
