#include "effect_log.hpp"

#include "ecs/storage/values.hpp"

#include <algorithm>

namespace takt::detail {

effect_log::effect_log(const type_info& of) noexcept
    : type(of), values_(*std::pmr::new_delete_resource(), of.size, of.alignment) {}

effect_log::~effect_log() {
    drop(sent_);
    drop(log_);
}

void effect_log::drop(std::span<const entry> entries) noexcept {
    for (const entry& each : entries) {
        destroy_value(type, each.value);
        values_.give_back(each.value);
    }
}

void effect_log::send(void* moved_from) {
    make_room(sent_);
    void* const value = values_.take();
    scope_guard give_back{[&] { values_.give_back(value); }};
    move_construct(type, value, moved_from);
    give_back.dismiss();
    sent_.push_back({value, 0, false, false});
}

void effect_log::drop_unsent() noexcept {
    drop(sent_);
    sent_.clear();
}

void effect_log::end_start() noexcept {
    for (entry& each : sent_) each.at_start = true;
}

void effect_log::forget() noexcept {
    forget_afterwards_ = telling_;
    if (telling_) return;
    drop(log_);
    log_.clear();
}

std::vector<effect_log::entry>::iterator effect_log::first_at(std::uint64_t tick) noexcept {
    return std::ranges::lower_bound(log_, tick, {}, &entry::tick);
}

bool effect_log::can_match(const entry& old, const entry& now) const noexcept {
    return !old.matched && !stands(old) && old.at_start == now.at_start && equal_values(type, old.value, now.value);
}

// Each that was sent takes the first earlier one that is equal and unmatched.
void effect_log::match_by_hash(std::size_t first) noexcept {
    const auto hash_of = [&](const entry& each) {
        return hash_value(type, each.value) + (each.at_start ? 1 : 0) + (stands(each) ? 1 : 0);
    };
    candidates_.clear();
    for (std::size_t i = first; i != earlier_.size(); ++i) candidates_.push_back({hash_of(earlier_[i]), i, 0});
    std::ranges::sort(candidates_, {}, [](const candidate& each) { return std::pair(each.hash, each.position); });
    for (entry& now : std::span(sent_).subspan(first)) {
        const auto run = std::ranges::equal_range(candidates_, hash_of(now), {}, &candidate::hash);
        if (run.empty()) continue;
        const std::span<const candidate> all(run.begin(), run.end());
        std::size_t& start = run.front().run_start;
        while (start != all.size() && earlier_[all[start].position].matched) ++start;
        const auto rest = all.subspan(start);
        const auto found =
            std::ranges::find_if(rest, [&](const candidate& each) { return can_match(earlier_[each.position], now); });
        if (found != rest.end()) earlier_[found->position].matched = now.matched = true;
    }
}

void effect_log::deliver(std::uint64_t tick, bool only_start, std::uint64_t memory) {
    if (muted) return drop_unsent();
    if (!log_.empty() && tick > log_.front().tick && (tick - log_.front().tick) / 2 > memory) {
        const auto kept = first_at(tick - memory);
        drop({log_.begin(), kept});
        log_.erase(log_.begin(), kept);
    }
    earlier_.assign(first_at(tick), first_at(tick + 1));
    if (earlier_.empty() && sent_.empty()) return;
    make_room(log_, sent_.size());
    make_room(sent_, earlier_.size());
    candidates_.reserve(earlier_.size());

    // Nothing fails from here on. A rerun mostly sends the same in the same order, which needs no hashes.
    std::size_t same = 0;
    for (; same != std::min(earlier_.size(), sent_.size()) && can_match(earlier_[same], sent_[same]); ++same)
        earlier_[same].matched = sent_[same].matched = true;
    if (same != sent_.size() && same != earlier_.size()) match_by_hash(same);
    const auto stays = [&](const entry& old) { return !old.matched && (only_start || old.at_start); };
    for (const entry& old : earlier_)
        if (stays(old)) sent_.push_back({old.value, tick, old.at_start, true, old.timeline});
    std::erase_if(earlier_, stays);

    auto logged = log_.insert(log_.erase(first_at(tick), first_at(tick + 1)), sent_.size(), entry{});
    for (const entry& now : sent_)
        *logged++ = {now.value, tick, now.at_start, false, now.timeline != 0 ? now.timeline : timeline_};

    telling_ = true;
    for (const entry& old : earlier_)
        if (!old.matched) withdrawn(*this, old.value, tick);
    for (const entry& now : sent_)
        if (!now.matched) delivered(*this, now.value, tick);
    telling_ = false;
    sent_.clear();
    drop(earlier_);
    if (forget_afterwards_) forget();
}

effect_signal& handlers_of(effect_log& log, bool withdrawn) noexcept {
    return withdrawn ? log.withdrawn : log.delivered;
}

void send_effects(effect_log& log, void* first, std::size_t count) {
    for (std::size_t i = 0; i != count; ++i) log.send(static_cast<std::byte*>(first) + i * log.type.size);
}

void run_handler([[maybe_unused]] effect_log& log, function_ref<void()> handler) noexcept {
#if TAKT_DETAIL_EXCEPTIONS
    try {
        handler();
    } catch (...) {
        if (!log.failure) log.failure = std::current_exception();
    }
#else
    handler();
#endif
}

} // namespace takt::detail
