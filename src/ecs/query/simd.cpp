#include <takt/base/detail/processor.hpp>
#include <takt/ecs/detail/journal.hpp>
#include <takt/ecs/detail/simd/loop.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>

// Runs `each_simd` and `par_each_simd`, and finds the fastest form of each. Now and then a call times one form on a
// few of its pages, so a form that is far slower than the best costs little, and never a whole loop.
namespace takt::detail {
namespace {

constexpr std::uint32_t sample_pages = 8;
constexpr std::uint32_t pages_per_sample = 128;

// Three calls in a row try the three forms, so that they meet much the same world. Rounds are closer together at first,
// since a game's first ticks are seldom like the later ones.
constexpr bool takes_sample(std::uint32_t call) noexcept {
    const std::uint32_t period = call < 6 ? 3 : call < 48 ? 12 : 48;
    return call % period < simd_form_count;
}

// Worlds on different threads share a history. An update that is lost only delays a choice.
// libc++ has std::atomic_ref only from version 19, which most Macs lack.
#ifdef __GNUC__
std::uint32_t load_shared(std::uint32_t& word) noexcept { return __atomic_load_n(&word, __ATOMIC_RELAXED); }
void store_shared(std::uint32_t& word, std::uint32_t value) noexcept {
    __atomic_store_n(&word, value, __ATOMIC_RELAXED);
}
#else
std::uint32_t load_shared(std::uint32_t& word) noexcept {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
}
void store_shared(std::uint32_t& word, std::uint32_t value) noexcept {
    std::atomic_ref(word).store(value, std::memory_order_relaxed);
}
#endif

// The forms that one call of a loop runs, and the time of the one that it tries.
class form_choice {
public:
    form_choice(simd_history* history, const tables& found) noexcept {
        if (history == nullptr || !can_use_vectors(found)) return;
        best_ = static_cast<simd_form>(load_shared(history->best));
        const std::uint32_t call = load_shared(history->calls);
        store_shared(history->calls, call + 1);
        if (!takes_sample(call)) return;
        sampled_for_ = history;
        tried_ = call % simd_form_count;
        first_page_ = found.next_page(0);
    }

    void run(simd_range_body body, const tables& found, std::uint32_t first, std::uint32_t end) {
        if (sampled_for_ == nullptr || end <= first_page_) return body(best_, found, first, end);
        for (first = std::max(first, first_page_); first != end;) {
            const std::uint32_t offset = (first - first_page_) % pages_per_sample;
            const bool sampled = offset < sample_pages;
            const std::uint32_t stop = std::min(end, first - offset + (sampled ? sample_pages : pages_per_sample));
            sampled ? sample(body, found, first, stop) : body(best_, found, first, stop);
            first = stop;
        }
    }

    // The lesser of two samples counts, since a thread may have been held up in one.
    void learn() const noexcept {
        if (pages_ == 0) return;
        std::uint32_t(&costs)[2] = sampled_for_->costs[tried_];
        store_shared(costs[1], load_shared(costs[0]));
        store_shared(costs[0],
                     static_cast<std::uint32_t>(std::clamp<std::uint64_t>(time_ * 64 / pages_, 1, UINT32_MAX)));
        std::uint32_t best = 0;
        std::uint32_t least = UINT32_MAX;
        for (std::uint32_t form = 0; form != simd_form_count; ++form) {
            for (std::uint32_t& word : sampled_for_->costs[form]) {
                const std::uint32_t cost = load_shared(word);
                if (cost == 0 || cost >= least) continue;
                least = cost;
                best = form;
            }
        }
        store_shared(sampled_for_->best, best);
    }

private:
    void sample(simd_range_body body, const tables& found, std::uint32_t first, std::uint32_t end) {
        const auto start = std::chrono::steady_clock::now();
        body(static_cast<simd_form>(tried_), found, first, end);
        const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start;
        time_.fetch_add(static_cast<std::uint64_t>(taken.count()), std::memory_order_relaxed);
        pages_.fetch_add(end - first, std::memory_order_relaxed);
    }

    simd_form best_ = simd_form::plain;
    simd_history* sampled_for_ = nullptr;
    std::uint32_t tried_ = 0;
    std::uint32_t first_page_ = 0;
    std::atomic<std::uint64_t> time_{0};
    std::atomic<std::uint32_t> pages_{0};
};

} // namespace

bool can_use_vectors(const tables& found) noexcept {
    for (std::size_t i = 0; i != found.source->terms.size(); ++i)
        if (found.source->terms[i].yields && found.of[i]->poisoned) return false;
    return has_avx2();
}

void run_simd(const selection& what, bool parallel, simd_history* history, simd_range_body body) {
    const root_scope records_nothing(no_journals, this_thread.current != nullptr && this_thread.current->is_small,
                                     false);
    form_choice choice(history, tables(what));
    if (parallel) {
        run_pages(what, 0, [&](const tables& found, std::uint32_t first, std::uint32_t end, std::size_t) {
            choice.run(body, found, first, end);
        });
    } else {
        const parallel_plan plan(what);
        run_ordered(nullptr, *what.world, plan.writes(), 1,
                    [&](std::size_t, std::size_t) { choice.run(body, plan.found, plan.first, plan.end); });
    }
    choice.learn();
}

} // namespace takt::detail
