#include "history.hpp"

#include "app/app_view.hpp"
#include "ecs/snapshot_view.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

/// What values allocate themselves is not known, apart from the captures of external state.
std::size_t bytes_of_value(const resource_slot& slot) noexcept {
    const external_image* image = external_in(slot);
    return slot.type.size + (image != nullptr ? image->bytes.size() : 0);
}

std::size_t bytes_of_state(world_view world) noexcept {
    std::size_t bytes = 0;
    for (const auto* values : world.columns())
        if (values->state) bytes += values->kind == column_kind::living ? world.bytes_of(*values) : values->bytes();
    for (const auto* slot : world.resources())
        if (slot->state && slot->value != nullptr) bytes += bytes_of_value(*slot);
    return bytes;
}

std::size_t unshared_bytes(world_view world, const snapshot& later, const snapshot& earlier) {
    constexpr std::size_t page_overhead = 48;
    constexpr std::size_t group_entry = 16;
    const snapshot_view now(later);
    const snapshot_view then(earlier);
    std::size_t bytes = 0;
    for (const auto* values : world.columns()) {
        if (!values->in_snapshots()) continue;
        const std::size_t each = values->kind == column_kind::living ? sizeof(std::uint32_t)
                                 : values->tag                       ? 0
                                                                     : values->type.size;
        bytes += values->group_count() * group_entry;
        now.for_each_unshared_page(then, *values, [&](std::uint32_t page) {
            const int count = values->boxed ? std::popcount(values->mask(page)) : int{page_slots};
            bytes += page_overhead + each * static_cast<std::size_t>(count);
        });
    }
    for (const auto* slot : world.resources())
        if (now.find(*slot) != then.find(*slot)) bytes += bytes_of_value(*slot);
    return bytes;
}

/// Notes the type of each column or slot. True if one that was known has another now.
template <class Store>
bool note_types(std::vector<const type_info*>& known, std::span<const Store* const> all) {
    bool changed = false;
    known.resize(all.size());
    for (std::size_t i = 0; i != all.size(); ++i) {
        const type_info* const before = std::exchange(known[i], &all[i]->type);
        changed = changed || (before != nullptr && before != known[i]);
    }
    return changed;
}

} // namespace

std::string obstacle_to_history(const takt::world& world) {
    const type_info* uncopyable = nullptr;
    for (const auto* values : world_view(world).columns())
        if (values->state && !values->type.life.copyable)
            values->for_each_page([&](std::uint32_t) { uncopyable = &values->type; });
    for (const auto* slot : world_view(world).resources())
        if (slot->state && slot->value != nullptr && !slot->type.life.copyable) uncopyable = &slot->type;
    if (uncopyable == nullptr) return {};
    return "No history: '" + uncopyable->display_name() + "' can't be copied and isn't transient.";
}

void history::clear() noexcept {
    moments_.clear();
    running_ = {};
}

bool history::forget_if_redefined(const takt::world& world) {
    const bool columns = note_types(column_types_, world_view(world).columns());
    const bool slots = note_types(slot_types_, world_view(world).resources());
    if (columns || slots) clear();
    return columns || slots;
}

bool history::prepare(const takt::world& world, std::uint64_t end) {
    gone_back_ = false;
    forget_if_redefined(world);
    obstacle_ = obstacle_to_history(world);
    while (!empty() && last() >= end) moments_.pop_back();
    if (!obstacle_.empty()) clear();
    return obstacle_.empty();
}

void history::trim(world_view world, const history_limits& limits) {
    std::size_t bytes = bytes_of_state(world);
    std::size_t earlier = 0;
    for (auto at = moments_.rbegin(); earlier < std::min(limits.ticks, moments_.size() - 1); ++at, ++earlier) {
        bytes += at->bytes + at->amended_bytes;
        if (bytes > limits.memory && earlier != 0) break;
    }
    while (moments_.size() > earlier + 1) moments_.pop_front();
}

void history::amend(app_ref app, const history_limits& limits, open_writes mode) {
    const std::uint64_t now = app.clock().tick();
    if (!prepare(app.world(), now + 1)) return;
    const world_view world(app.world());
    snapshot state = mode == open_writes::keep ? world.checkpoint() : app.snapshot();
    if (!has(now)) {
        clear();
        moments_.emplace_back();
    }
    moment& latest = moments_.back();
    latest.state = std::move(state);
    if (latest.as_left) latest.amended_bytes = unshared_bytes(world, latest.state, latest.as_left);
    trim(world, limits);
}

void history::begin_tick(app_ref app) {
    running_ = {};
    if (!prepare(app.world(), app.clock().tick() + 1)) return;
    for (const resource_slot* players : app_view(app).inputs()) {
        if (!players->type.life.copyable || players->type.life.assign == nullptr) return;
        if (players->value != nullptr)
            running_.inputs.emplace_back(*std::pmr::new_delete_resource(), players->type).set_copy(players->value);
    }
    running_.state = app.snapshot();
}

void history::end_tick(app_ref app, const history_limits& limits) {
    const std::uint64_t now = app.clock().tick();
    if (!prepare(app.world(), now)) return;
    const world_view world(app.world());
    moment latest{app.snapshot(), {}, std::exchange(running_, {})};
    latest.as_left = latest.state;
    if (has(now - 1)) {
        const snapshot& before = moments_.back().state;
        const snapshot& start = latest.start.state ? latest.start.state : before;
        latest.bytes = unshared_bytes(world, start, before) + unshared_bytes(world, latest.state, start);
    } else {
        clear();
    }
    moments_.push_back(std::move(latest));
    trim(world, limits);
}

void history::go_to(app_ref app, std::uint64_t tick, const history_limits& limits) {
    // The program may have changed the world since its last tick, and coming back must not lose that.
    if (!gone_back_ && !empty() && app.clock().tick() == last()) amend(app, limits);
    if (!has(tick)) return;
    app.restore(at(tick).state);
    gone_back_ = tick != last();
}

} // namespace takt::detail::inspector
