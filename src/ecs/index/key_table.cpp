#include "key_table.hpp"

#include <takt/base/detail/scope_guard.hpp>

namespace takt::detail {

key_table::key_table(std::pmr::memory_resource& memory, const field_description& field)
    : field_(field),
      key_offset_((sizeof(entry) + field.key->alignment - 1) / field.key->alignment * field.key->alignment),
      lists_({.max_blocks_per_chunk = 0, .largest_required_pool_block = std::size_t{1} << 20U}, &memory),
      entries_(memory, (key_offset_ + field.key->size + alignof(entry) - 1) / alignof(entry) * alignof(entry),
               std::max<std::size_t>(field.key->alignment, alignof(entry))),
      page_blocks_(memory, sizeof(page_keys), alignof(page_keys)), chains_(16, nullptr, &memory), pages_(&memory) {}

key_table::~key_table() {
    for (entry* const& first : chains_)
        while (first != nullptr) remove_entry(*first);
}

// `std::hash` of an integer is often the integer, so it is mixed.
std::size_t key_table::chain_of(std::uint64_t hash) const noexcept {
    constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15U;
    hash *= golden;
    return static_cast<std::size_t>(((hash ^ hash >> 32U) * golden) >> 32U) & (chains_.size() - 1);
}

void* key_table::key_of(entry& owner) const noexcept { return reinterpret_cast<std::byte*>(&owner) + key_offset_; }

key_table::entry* key_table::find(const void* key, std::uint64_t hash) const {
    entry* at = chains_[chain_of(hash)];
    while (at != nullptr && (at->hash != hash || !field_.equal(key_of(*at), key))) at = at->next;
    return at;
}

void key_table::grow() {
    std::pmr::vector<entry*> old(chains_.size() * 2, nullptr, chains_.get_allocator());
    old.swap(chains_);
    for (entry* next : old)
        while (entry* moved = next)
            next = std::exchange(moved->next, std::exchange(chains_[chain_of(moved->hash)], moved));
}

key_table::entry& key_table::add_entry(const void* key, std::uint64_t hash) {
    if (size_ == chains_.size()) grow();
    std::pmr::vector<page_slots_ref> pages(&lists_);
    pages.reserve(1); // so that the first slot cannot fail to go in
    void* const block = entries_.take();
    scope_guard give_back{[&] { entries_.give_back(block); }};
    copy_construct(*field_.key, static_cast<std::byte*>(block) + key_offset_, key);
    give_back.dismiss();
    ++size_;
    entry*& first = chains_[chain_of(hash)];
    first = ::new (block) entry{first, hash, 0, std::move(pages)};
    return *first;
}

void key_table::remove_entry(entry& empty) noexcept {
    entry** link = &chains_[chain_of(empty.hash)];
    while (*link != &empty) link = &(*link)->next;
    *link = empty.next;
    --size_;
    destroy_value(*field_.key, key_of(empty));
    empty.~entry();
    entries_.give_back(&empty);
}

void key_table::insert(page_keys& known, std::uint32_t page, unsigned slot, const void* key) {
    if (!field_.equal(key, key)) return; // NaN, which no lookup could find
    const std::uint64_t hash = field_.hash(key);
    entry* const found = find(key, hash);
    entry& into = found != nullptr ? *found : add_entry(key, hash);
    auto at = first_page_from(into.pages, page);
    if (at == into.pages.end() || at->page != page) at = into.pages.insert(at, {page, 0});
    at->slot_bits |= bit_at(slot);
    ++into.count;
    known.of[slot] = key_of(into);
    known.mask |= bit_at(slot);
}

void key_table::erase(page_keys& known, std::uint32_t page, unsigned slot) noexcept {
    auto* const key = static_cast<std::byte*>(const_cast<void*>(std::exchange(known.of[slot], nullptr)));
    known.mask &= ~bit_at(slot);
    entry& from = *std::launder(reinterpret_cast<entry*>(key - key_offset_));
    const auto at = first_page_from(from.pages, page);
    at->slot_bits &= ~bit_at(slot);
    if (at->slot_bits == 0) from.pages.erase(at);
    if (--from.count == 0) remove_entry(from);
}

void key_table::update(const column& values, std::uint32_t page) {
    const cell now = values.cell_of(page);
    if (page >= pages_.size() || pages_[page] == nullptr) {
        if (now.mask == 0) return;
        if (page >= pages_.size()) pages_.resize(std::size_t{page} + 1);
        pages_[page] = ::new (page_blocks_.take()) page_keys{};
    }
    page_keys& known = *pages_[page];
    const std::uint64_t differing = field_.differing(now, known.of.data());
    for_each_bit(known.mask & (differing | ~now.mask), [&](unsigned slot) { erase(known, page, slot); });
    for_each_bit(differing, [&](unsigned slot) { insert(known, page, slot, field_.key_in(values.at(now, slot))); });
    if (now.mask == 0) page_blocks_.give_back(std::exchange(pages_[page], nullptr));
}

} // namespace takt::detail
