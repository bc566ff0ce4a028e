#include <takt/app/stats.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <string>
#include <vector>

namespace takt {

/// Counters are only ever added, at the front of a bucket's list, so readers need no lock.
struct stats::table {
    struct alignas(64) counter {
        std::atomic<std::int64_t> value{0};
        alignas(64) std::string name; // away from the line that threads fight over
        counter* next = nullptr;
    };

    table() = default;
    table(const table&) = delete;
    table& operator=(const table&) = delete;
    ~table() {
        for (const counter* each : by_name) delete each;
    }

    std::atomic<counter*>& bucket(std::string_view name) noexcept {
        return buckets[std::hash<std::string_view>{}(name) % buckets.size()];
    }

    counter* find(std::string_view name) noexcept {
        counter* at = bucket(name).load(std::memory_order_acquire);
        while (at != nullptr && at->name != name) at = at->next;
        return at;
    }

    counter& find_or_add(std::string_view name) {
        if (counter* known = find(name)) return *known;
        const std::lock_guard lock(mutex);
        if (counter* known = find(name)) return *known;
        by_name.reserve(by_name.size() + 1);
        auto* made = new counter{{0}, std::string(name), bucket(name).load(std::memory_order_relaxed)};
        by_name.insert(
            std::partition_point(by_name.begin(), by_name.end(), [&](const counter* c) { return c->name < name; }),
            made);
        bucket(name).store(made, std::memory_order_release);
        return *made;
    }

    std::array<std::atomic<counter*>, 256> buckets{};
    std::recursive_mutex mutex;
    std::vector<counter*> by_name;
};

stats::stats() : table_(new table) {}
// NOLINTNEXTLINE(performance-noexcept-move-constructor)
stats::stats(stats&& other) : stats() { std::swap(table_, other.table_); }
stats::~stats() { delete table_; }

void stats::count(std::string_view name, std::int64_t amount) {
    table_->find_or_add(name).value.fetch_add(amount, std::memory_order_relaxed);
}

void stats::set(std::string_view name, std::int64_t to) {
    table_->find_or_add(name).value.store(to, std::memory_order_relaxed);
}

void stats::reset() noexcept {
    const std::lock_guard lock(table_->mutex);
    for (table::counter* each : table_->by_name) each->value.store(0, std::memory_order_relaxed);
}

std::int64_t stats::value(std::string_view name) const noexcept {
    const table::counter* known = table_->find(name);
    return known != nullptr ? known->value.load(std::memory_order_relaxed) : 0;
}

void stats::for_each(function_ref<void(std::string_view, std::int64_t)> visit) const {
    const std::lock_guard lock(table_->mutex);
    // The visitor may add counters, so each step looks for the next name afresh.
    const std::vector<table::counter*>& all = table_->by_name;
    for (auto at = all.begin(); at != all.end();) {
        const table::counter& each = **at;
        visit(each.name, each.value.load(std::memory_order_relaxed));
        at =
            std::partition_point(all.begin(), all.end(), [&](const table::counter* c) { return c->name <= each.name; });
    }
}

} // namespace takt
