#include "ecs/registry.hpp"
#include <takt/ecs/detail/command_record.hpp>

namespace takt::detail {

journal::journal(store& world, const void* root) noexcept
    : pool_(&registry_of(world).chunks), root_(root), epoch_(pool_->give_back(nullptr)) {}

void journal::clear() noexcept {
    if (first_ != nullptr) epoch_ = pool_->give_back(std::exchange(first_, nullptr));
}

chunk* journal::make_room(std::size_t size) const {
    path* here = this_thread.current;
    require(here != nullptr && here->root == root_,
            "commands, events, effects and draw lists record only while their system runs, on its thread or in its "
            "parallel loops");
    chunk** lane = &here->lanes;
    while (*lane != nullptr && (*lane)->owner != this) lane = &(*lane)->next_lane;
    chunk* last = *lane;
    if (last == nullptr || static_cast<std::size_t>(last->end - last->cursor) < size) {
        chunk* fresh = pool_->take(size);
        fresh->owner = this;
        fresh->head = last != nullptr ? last->head : fresh;
        if (last != nullptr) {
            fresh->next_lane = last->next_lane;
            last->next = fresh;
        }
        *lane = fresh;
    }
    return this_thread.hot = *lane;
}

void apply_commands(journal& recorded, store* world) {
    chunk* current = recorded.first();
    std::byte* at = current != nullptr ? current->begin() : nullptr;
    const auto run_rest = [&](store* on) {
        while (current != nullptr) {
            while (at != current->cursor) (*reinterpret_cast<command_function*>(at))(on, at, current->cursor);
            current = current->next;
            if (current != nullptr) at = current->begin();
        }
    };
    const scope_guard drop_rest{[&] {
        run_rest(nullptr);
        recorded.clear();
    }};
    run_rest(world);
}

} // namespace takt::detail
