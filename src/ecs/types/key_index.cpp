#include "key_index.hpp"

namespace takt::detail {

key_index::key_index(store& world, std::pmr::memory_resource& memory)
    : world_(world), entries_(&memory), buckets_(&memory) {
    grow(64);
}

void* key_index::find(const void* key, std::uint32_t bucket) const noexcept {
    std::size_t at = bucket & world_.index_mask;
    while (entries_[at].key != key && entries_[at].key != nullptr) at = (at + 1) & world_.index_mask;
    return entries_[at].found;
}

void key_index::place(store::entry item, std::uint32_t bucket) noexcept {
    std::size_t at = bucket & world_.index_mask;
    while (entries_[at].key != nullptr) at = (at + 1) & world_.index_mask;
    entries_[at] = item;
    buckets_[at] = bucket;
}

void key_index::grow(std::size_t size) {
    std::pmr::vector<store::entry> entries(size, entries_.get_allocator());
    std::pmr::vector<std::uint32_t> buckets(size, buckets_.get_allocator());
    entries_.swap(entries);
    buckets_.swap(buckets);
    world_.index = entries_.data();
    world_.index_mask = size - 1;
    for (std::size_t i = 0; i != entries.size(); ++i)
        if (entries[i].key != nullptr) place(entries[i], buckets[i]);
}

void key_index::add(const void* key, std::uint32_t bucket, void* found) {
    // Inline code looks at one entry only, so the table is kept sparse, and grown further to part two that collide.
    const std::size_t first = bucket & world_.index_mask;
    const bool collides = entries_[first].key != nullptr && buckets_[first] != bucket;
    if ((count_ + 1) * (collides ? 64 : 4) > entries_.size()) grow(2 * entries_.size());
    place({key, found}, bucket);
    ++count_;
}

// The entry stays, under a key that nobody has, so that searches still pass over it.
void key_index::remove(const void* found) noexcept {
    for (store::entry& each : entries_)
        if (each.found == found) each = {this, nullptr};
}

} // namespace takt::detail
