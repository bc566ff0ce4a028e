#include <takt/ecs/detail/command_record.hpp>
#include <takt/ecs/detail/registry.hpp>

namespace takt::detail {
namespace {

constexpr std::size_t smallest_chunk = std::size_t{8} << 10;

std::size_t size_class(std::size_t bytes) noexcept {
    return static_cast<std::size_t>(std::bit_width((bytes - 1) / smallest_chunk));
}

} // namespace

chunk* chunk_pool::take(std::size_t size) {
    const std::size_t which = size_class(sizeof(chunk) + size);
    const std::lock_guard lock(mutex_);
    owned<block_pool>& blocks = by_size_.at(which);
    if (!blocks) blocks = make_owned<block_pool>(*memory_, *memory_, smallest_chunk << which, alignof(chunk));
    // How many chunks are left part full depends on how the threads split the work. Growing far ahead of need keeps
    // that chance from causing an allocation in a warmed-up tick.
    if (blocks->exhausted())
        blocks->add_slab(which != 0 ? 0 : 3 * blocks->blocks() + (threads_ == 1 ? 4 : 64 + 16 * threads_));
    auto* made = ::new (blocks->take()) chunk{};
    made->cursor = made->begin();
    made->end = reinterpret_cast<std::byte*>(made) + blocks->block_size();
    ++in_use_;
    return made;
}

std::uint64_t chunk_pool::give_back(chunk* first) noexcept {
    const std::lock_guard lock(mutex_);
    for (; first != nullptr; --in_use_) {
        chunk* done = std::exchange(first, first->next);
        by_size_[size_class(static_cast<std::size_t>(done->end - reinterpret_cast<std::byte*>(done)))]->give_back(done);
    }
    return ++epoch_;
}

void chunk_pool::shrink() noexcept {
    const std::lock_guard lock(mutex_);
    if (in_use_ == 0) by_size_ = {};
}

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
