#include "command_batch.hpp"

namespace takt::detail {

journal::journal(store& world, journal_set& root) noexcept
    : pool_(&registry_of(world).chunks), earlier_(std::exchange(root.last, this)), epoch_(pool_->give_back(nullptr)) {}

void journal::clear() noexcept {
    if (first_ != nullptr) epoch_ = pool_->give_back(std::exchange(first_, nullptr));
}

constinit const journal_set no_journals;

void require_recording(const journal* into) {
    const path* here = this_thread.current;
    require(here == nullptr || here->root != &no_journals,
            "the body of each_simd or par_each_simd only computes on its arguments: to record commands, events, "
            "effects or draw lists, use each or par_each");
    const journal* open = here != nullptr && here->root != nullptr ? here->root->last : nullptr;
    while (open != nullptr && open != into) open = open->earlier_;
    require(open != nullptr,
            "commands, events, effects and draw lists record only while their system runs, on its thread or in its "
            "parallel loops: take them as a parameter and do not keep them");
}

chunk* room_in(const journal* into, std::size_t size) {
    require_recording(into);
    path* here = this_thread.current;
    chunk** lane = &here->lanes;
    while (*lane != nullptr && (*lane)->owner != into) lane = &(*lane)->next_lane;
    chunk* last = *lane;
    if (last == nullptr || static_cast<std::size_t>(last->end - last->cursor) < size) {
        chunk* fresh = into->pool_->take(size);
        fresh->owner = into;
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
    command_cursor cursor(recorded.first());
    const scope_guard drop_rest{[&] {
        while (cursor.current != nullptr) cursor.finish_chunk(nullptr);
        recorded.clear();
    }};
    if (world != nullptr && command_batch::suits(registry_of(*world), cursor.current)) {
        // On loan, since a command may apply other commands or shrink the world.
        registry& all = registry_of(*world);
        owned<command_batch> batch = all.batch ? std::move(all.batch) : make_owned<command_batch>(all.memory(), all);
        const scope_guard give_back{[&] { all.batch = std::move(batch); }};
        batch->apply(cursor);
    }
    while (cursor.current != nullptr) cursor.finish_chunk(world);
}

} // namespace takt::detail
