#include <takt/time/timer_wheel.hpp>

#include <takt/base/detail/scope_guard.hpp>
#include <takt/time/detail/play_timing.hpp>

#include "deadline_sort.hpp"
#include "deadline_wheel.hpp"

namespace takt {

using std::chrono::nanoseconds;

namespace detail {

/// The inside of a `timer_wheel`. It is on the heap so that it can outlast a wheel that a callback destroys.
///
/// Cancelling, pausing and restarting leave the old entry in the wheel and change the timer's version, which makes the
/// entry stale. Stale entries are dropped when they fall due, or all at once when they far outnumber the others.
class timer_store {
public:
    using stored_callback = timer_wheel::stored_callback;
    enum class phase : std::uint8_t { unused, counting, paused, spent };

    /// All that cancelling touches, kept small so that it stays in the cache.
    struct tag {
        std::uint32_t generation = 1;
        std::uint16_t version = 0;
        phase state = phase::unused;
        bool repeats : 1 = false;
        bool trivial : 1 = false;
    };

    struct alignas(64) body {
        stored_callback callback;
        nanoseconds interval{};
        std::uint64_t order = 0;
    };

    timer_wheel::opening insert(nanoseconds interval, bool repeats, bool trivial) {
        reserve_entry();
        const std::uint32_t index = claim();
        body& timer = body_of(index);
        const nanoseconds delay = std::max(interval, nanoseconds{0});
        const std::uint64_t order = created_++;
        timer.interval = delay;
        timer.order = order;
        ++size;
        schedule(index, delay, order);
        tag& made = tags_[index];
        made.repeats = repeats;
        made.trivial = trivial;
        return {{index, made.generation}, &timer.callback};
    }

    [[nodiscard]] phase phase_of(timer_id timer) const noexcept {
        const bool known = timer.index_ < tags_.size() && tags_[timer.index_].generation == timer.generation_;
        return known ? tags_[timer.index_].state : phase::unused;
    }

    bool cancel(timer_id timer) noexcept {
        if (phase_of(timer) == phase::unused) return false;
        unschedule(timer.index_);
        retire(timer.index_);
        if (timer.index_ != running_) recycle(timer.index_);
        return true;
    }

    bool pause(timer_id timer) noexcept {
        if (phase_of(timer) != phase::counting) return false;
        unschedule(timer.index_);
        times_[timer.index_] -= now;
        return true;
    }

    bool start_again(timer_id timer, bool from_the_start) {
        const phase state = phase_of(timer);
        if (from_the_start ? state == phase::unused : state != phase::paused) return false;
        reserve_entry();
        unschedule(timer.index_);
        const body& kept = body_of(timer.index_);
        schedule(timer.index_, from_the_start ? kept.interval : times_[timer.index_], kept.order);
        return true;
    }

    [[nodiscard]] std::optional<nanoseconds> remaining(timer_id timer) const noexcept {
        switch (phase_of(timer)) {
        case phase::counting: return times_[timer.index_] - now;
        case phase::paused: return times_[timer.index_];
        case phase::spent: return nanoseconds{0};
        case phase::unused: break;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<nanoseconds> idle_time() const noexcept {
        if (counting_ == 0) return std::nullopt;
        if (!held_.empty()) return nanoseconds{0};
        const std::uint64_t taken = due_.empty() ? as_key(never) : due_.back().deadline;
        const nanoseconds earliest{static_cast<std::int64_t>(std::min(wheel_.lower_bound(), taken))};
        return std::max(earliest - goal_, nanoseconds{0});
    }

    void advance(nanoseconds elapsed) {
        goal_ = std::min(saturating_add(goal_, elapsed), never - nanoseconds{1});
        for (; !held_.empty(); held_.pop_back()) wheel_.insert(held_.back());
        while (!orphaned) {
            find_earliest();
            if (due_.empty()) break;
            if (due_.size() > look_ahead) warm(due_[due_.size() - 1 - look_ahead].index);
            const deadline_entry entry = due_.back();
            if (!is_current(entry))
                due_.pop_back();
            else if (entry.deadline <= as_key(goal_))
                fire(entry);
            else
                break;
        }
        now = goal_;
    }

    /// Destroying a callback may run code that uses the wheel, so this happens while the wheel is whole.
    void cancel_all() noexcept {
        while (size != 0)
            for (std::uint32_t i = 0; i < tags_.size(); ++i) cancel({i, tags_[i].generation});
    }

    nanoseconds now{};
    std::size_t size = 0;
    bool advancing = false;
    bool orphaned = false;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint32_t page_length = 64;
    /// How many timers before its turn one is fetched from memory. Asking for a whole run at once overlaps the waits.
    static constexpr std::size_t look_ahead = deadline_wheel::run_length;

    static std::uint64_t as_key(nanoseconds time) noexcept { return static_cast<std::uint64_t>(time.count()); }

    body& body_of(std::uint32_t index) noexcept { return pages_[index / page_length][index % page_length]; }

    TAKT_DETAIL_INLINE void warm(std::uint32_t index) noexcept {
        prefetch(&tags_[index]);
        prefetch(&body_of(index));
    }

    [[nodiscard]] bool is_current(const deadline_entry& entry) const noexcept {
        return tags_[entry.index].version == entry.version;
    }

    // Filling one page at a time keeps new timers together in memory, in whatever order the old ones ended.
    std::uint32_t claim() {
        if (open_pages_.empty()) [[unlikely]]
            add_page();
        const std::uint32_t page = open_pages_.back();
        const std::uint64_t holes = holes_[page];
        holes_[page] = holes & (holes - 1);
        if (holes_[page] == 0) open_pages_.pop_back();
        const auto slot = static_cast<std::uint32_t>(std::countr_zero(holes));
        if (open_pages_.size() > 1) {
            const std::uint32_t upcoming = open_pages_[open_pages_.size() - 2] * page_length + slot;
            warm(upcoming);
            prefetch(&times_[upcoming]);
        }
        return page * page_length + slot;
    }

    TAKT_DETAIL_NOINLINE void add_page() {
        const std::size_t count = pages_.size() + 1;
        require(count < none / page_length, "a timer_wheel holds fewer than 2^32 timers");
        if (count > open_pages_.capacity()) open_pages_.reserve(2 * count); // so that recycling never allocates
        tags_.resize(count * page_length);
        times_.resize(count * page_length);
        holes_.resize(count, UINT64_MAX);
        pages_.push_back(std::make_unique<body[]>(page_length));
        open_pages_.push_back(static_cast<std::uint32_t>(count - 1));
    }

    void retire(std::uint32_t index) noexcept {
        tags_[index].state = phase::unused;
        ++tags_[index].generation;
        --size;
    }

    void recycle(std::uint32_t index) noexcept {
        if (!tags_[index].trivial) destroy_callback(index);
        if (tags_[index].generation == none) return; // worn out: another use would revive old ids
        std::uint64_t& holes = holes_[index / page_length];
        if (holes == 0) open_pages_.push_back(index / page_length);
        holes |= std::uint64_t{1} << (index % page_length);
    }

    // Its captures may use the wheel as they end. The timer is already stale, and its place not yet free.
    TAKT_DETAIL_NOINLINE void destroy_callback(std::uint32_t index) noexcept { body_of(index).callback = nullptr; }

    /// After this, `schedule` does not allocate.
    void reserve_entry() {
        wheel_.reserve_one();
        if (advancing && held_.size() == held_.capacity()) held_.reserve(2 * held_.size() + 8);
    }

    TAKT_DETAIL_INLINE void schedule(std::uint32_t index, nanoseconds delay, std::uint64_t order) {
        // Within an advance, no delay waits for the next one. A callback that starts itself again would never end.
        const bool held = advancing && delay.count() == 0;
        const nanoseconds deadline = held ? goal_ : saturating_add(now, delay);
        const deadline_entry entry{as_key(deadline), order, index, tags_[index].version};
        if (held) [[unlikely]]
            held_.push_back(deadline_entry(entry)); // a copy, so that the other way keeps it in registers
        else
            wheel_.insert(entry);
        times_[index] = deadline;
        tags_[index].state = phase::counting;
        ++counting_;
    }

    void unschedule(std::uint32_t index) noexcept {
        tag& timer = tags_[index];
        if (timer.state != phase::counting) return;
        const std::uint16_t version = ++timer.version;
        timer.state = phase::paused;
        --counting_;
        // Purging twice in each round of the version means that no entry is old enough to match it a second time.
        if (version % 0x8000 == 0 || wheel_.size() > 4 * counting_ + 64) [[unlikely]]
            purge();
    }

    TAKT_DETAIL_NOINLINE void purge() noexcept {
        const auto stale = [this](const deadline_entry& entry) { return !is_current(entry); };
        wheel_.filter([&](const deadline_entry& entry) { return !stale(entry); });
        std::erase_if(due_, stale);
        std::erase_if(held_, stale);
    }

    /// Leaves the earliest entry at the back of `due_`, if one is due. The wheel may have got an earlier one since
    /// `due_` was filled.
    void find_earliest() {
        const std::uint64_t limit = due_.empty() ? as_key(goal_) : std::min(as_key(goal_), due_.back().deadline);
        if (wheel_.lower_bound() <= limit) take_run(limit);
    }

    TAKT_DETAIL_NOINLINE void take_run(std::uint64_t limit) {
        const std::size_t sorted = due_.size();
        // The masks are small enough to stay in the cache, which the tags of a large wheel are not.
        const auto keep = [holes = holes_.data()](const deadline_entry& entry) {
            return (holes[entry.index / page_length] >> (entry.index % page_length) & 1U) == 0;
        };
        while (due_.size() == sorted && wheel_.take_earliest(limit, sorted == 0, due_, keep)) {}
        if (due_.size() == sorted) return;
        const auto added = due_.begin() + static_cast<std::ptrdiff_t>(sorted);
        std::reverse(added, due_.end()); // entries mostly arrive in creation order
        // New entries are no later than the old last one, so only old ones at that very deadline can be out of place.
        const auto first =
            std::partition_point(due_.begin(), added, [&](const auto& entry) { return entry.deadline > limit; });
        sort_latest_first({first, due_.end()});
        for (std::size_t i = 1; i <= std::min(due_.size() - sorted, look_ahead); ++i) warm(due_[due_.size() - i].index);
    }

    void fire(const deadline_entry& entry) {
        const std::uint32_t index = entry.index;
        const timer_id id{index, tags_[index].generation};
        const body& timer = body_of(index);
        if (tags_[index].repeats) reserve_entry();
        due_.pop_back();
        now = nanoseconds{static_cast<std::int64_t>(entry.deadline)};
        --counting_;
        if (tags_[index].repeats)
            schedule(index, timer.interval, entry.order);
        else
            tags_[index].state = phase::spent;

        running_ = index;
        const scope_guard finish{[&] {
            running_ = none;
            if (tags_[index].state == phase::spent) retire(index);
            if (tags_[index].state == phase::unused) recycle(index);
        }};
        timer.callback(id);
    }

    nanoseconds goal_{}; // where the latest advance ends
    std::uint64_t created_ = 0;
    std::size_t counting_ = 0;
    std::uint32_t running_ = none;
    std::vector<tag> tags_;
    std::vector<nanoseconds> times_; // the deadline, or while paused the time that remains
    std::vector<std::unique_ptr<body[]>> pages_;
    std::vector<std::uint64_t> holes_;
    std::vector<std::uint32_t> open_pages_;
    std::vector<deadline_entry> due_; // taken from the wheel, latest first; some may not be due yet
    std::vector<deadline_entry> held_;
    deadline_wheel wheel_;
};

} // namespace detail

timer_wheel::timer_wheel() : store_(new detail::timer_store) {}

timer_wheel::~timer_wheel() {
    advanced.disconnect_all();
    store_->cancel_all();
    if (store_->advancing)
        store_->orphaned = true;
    else
        delete store_;
}

timer_wheel::opening timer_wheel::insert(nanoseconds interval, bool repeats, bool trivial) {
    return store_->insert(interval, repeats, trivial);
}

bool timer_wheel::cancel(timer_id timer) noexcept { return store_->cancel(timer); }

bool timer_wheel::pause(timer_id timer) noexcept { return store_->pause(timer); }

bool timer_wheel::resume(timer_id timer) { return store_->start_again(timer, false); }

bool timer_wheel::restart(timer_id timer) { return store_->start_again(timer, true); }

std::optional<nanoseconds> timer_wheel::remaining(timer_id timer) const noexcept { return store_->remaining(timer); }

bool timer_wheel::paused(timer_id timer) const noexcept {
    return store_->phase_of(timer) == detail::timer_store::phase::paused;
}

void timer_wheel::advance(nanoseconds elapsed, std::source_location where) {
    detail::timer_store* const store = store_;
    detail::require(elapsed.count() >= 0, "a timer_wheel cannot advance by a negative time", where);
    detail::require(!store->advancing, "a timer_wheel cannot be advanced from one of its own callbacks", where);
    store->advancing = true;
    const detail::scope_guard finish{[store] {
        store->advancing = false;
        if (store->orphaned) delete store;
    }};
    store->advance(elapsed);
    if (!store->orphaned) advanced(store->now);
}

nanoseconds timer_wheel::now() const noexcept { return store_->now; }

std::optional<nanoseconds> timer_wheel::idle_time() const noexcept { return store_->idle_time(); }

std::size_t timer_wheel::size() const noexcept { return store_->size; }

} // namespace takt
