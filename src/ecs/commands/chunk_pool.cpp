#include "chunk_pool.hpp"

#include <algorithm>
#include <thread>

namespace takt::detail {
namespace {

constexpr std::size_t smallest_chunk = std::size_t{8} << 10;

std::size_t size_class(std::size_t bytes) noexcept {
    return static_cast<std::size_t>(std::bit_width((bytes - 1) / smallest_chunk));
}

std::size_t size_class(const chunk& used) noexcept {
    return size_class(static_cast<std::size_t>(used.end - reinterpret_cast<const std::byte*>(&used)));
}

std::size_t number_of_this_thread() noexcept {
    static std::atomic<std::size_t> threads{0};
    thread_local const std::size_t number = threads++;
    return number;
}

std::atomic<std::uint64_t> pools_made{0};

} // namespace

chunk_pool::chunk_pool(std::pmr::memory_resource& memory, unsigned threads) noexcept
    : memory_(&memory), threads_(threads), epoch_(pools_made++ << 40U) {}

void chunk_pool::free_list::push(chunk* from, chunk* to) noexcept {
    to->next = first.load();
    while (!first.compare_exchange_weak(to->next, from)) {}
}

chunk* chunk_pool::free_list::pop() noexcept {
    if (first.load() == nullptr) return nullptr;
    ++pops_begun;
    chunk* const taken = first.exchange(nullptr);
    chunk* const rest = taken != nullptr ? taken->next : nullptr;
    if (chunk* none = nullptr; rest != nullptr && !first.compare_exchange_strong(none, rest)) {
        chunk* last = rest;
        while (last->next != nullptr) last = last->next;
        push(rest, last);
    }
    ++pops_ended;
    return taken;
}

bool chunk_pool::free_list::surely_empty() const noexcept {
    const std::uint32_t ended = pops_ended.load();
    return first.load() == nullptr && pops_begun.load() == ended;
}

chunk* chunk_pool::take(std::size_t size) {
    const std::size_t which = size_class(sizeof(chunk) + size);
    const std::size_t own = number_of_this_thread() % free_lists_.size();
    chunk* found = which == 0 ? free_lists_[own].pop() : nullptr;
    auto* made = ::new (found != nullptr ? found : take_with_lock(which)) chunk{};
    made->cursor = made->begin();
    made->end = reinterpret_cast<std::byte*>(made) + (smallest_chunk << which);
    made->free_list_number = own;
    return made;
}

chunk* chunk_pool::take_with_lock(std::size_t which) {
    const std::lock_guard lock(mutex_);
    owned<block_pool>& blocks = by_size_.at(which);
    if (!blocks) blocks = make_owned<block_pool>(*memory_, *memory_, smallest_chunk << which, alignof(chunk));
    for (; which == 0; std::this_thread::yield()) {
        for (free_list& each : free_lists_)
            if (chunk* found = each.pop()) return found;
        if (!blocks->exhausted() || std::ranges::all_of(free_lists_, &free_list::surely_empty)) break;
    }
    // How many chunks are left part full depends on how the threads split the work. Growing far ahead of need keeps
    // that chance from causing an allocation in a warmed-up tick. On a busy machine each piece of a loop may begin one.
    if (blocks->exhausted())
        blocks->add_slab(
            which != 0 ? 0 : 3 * blocks->blocks() + (threads_ == 1 ? 4 : most_pieces + std::size_t{16} * threads_));
    auto* made = static_cast<chunk*>(blocks->take());
    ++in_use_;
    return made;
}

std::uint64_t chunk_pool::give_back(chunk* first) noexcept {
    while (first != nullptr) {
        chunk* const from = first;
        if (const std::size_t which = size_class(*from); which != 0) {
            first = from->next;
            const std::lock_guard lock(mutex_);
            by_size_[which]->give_back(from);
            --in_use_;
            continue;
        }
        chunk* to = from;
        while (to->next != nullptr && to->next->free_list_number == from->free_list_number &&
               size_class(*to->next) == 0)
            to = to->next;
        first = to->next;
        free_lists_[from->free_list_number].push(from, to);
    }
    return ++epoch_;
}

void chunk_pool::shrink() noexcept {
    const std::lock_guard lock(mutex_);
    for (free_list& each : free_lists_)
        for (chunk* spare = each.pop(); spare != nullptr; spare = each.pop(), --in_use_) by_size_[0]->give_back(spare);
    if (in_use_ == 0) by_size_ = {};
}

} // namespace takt::detail
