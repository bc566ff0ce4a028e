#pragma once

#include "ecs/storage/column.hpp"

#include <takt/ecs/detail/field_lookup.hpp>

#include <algorithm>
#include <array>

// The index of one field: a hash table from each value to the slots that have it, and from each slot back to its value.
// `field_indexes` tells it which pages to look at again.
namespace takt::detail {

class key_table {
public:
    /// One value and its slots. The key lies behind it, in the same block.
    struct entry {
        entry* next; ///< In its chain.
        std::uint64_t hash;
        std::size_t count;
        std::pmr::vector<page_slots_ref> pages; ///< Ascending, and none of them empty.
    };

    key_table(std::pmr::memory_resource& memory, const field_description& field);
    key_table(const key_table&) = delete;
    key_table& operator=(const key_table&) = delete;
    ~key_table();

    [[nodiscard]] const field_description& field() const noexcept { return field_; }
    /// Null if no slot has the key.
    [[nodiscard]] const entry* find(const void* key) const { return find(key, field_.hash(key)); }
    /// Makes the table agree with a page. It writes nothing if they agree already. If it throws, it can be called
    /// again.
    void update(const column& values, std::uint32_t page);

private:
    /// For each slot of a page, the key of its entry, or null.
    struct page_keys {
        std::array<const void*, page_slots> of;
        std::uint64_t mask;
    };

    [[nodiscard]] entry* find(const void* key, std::uint64_t hash) const;
    [[nodiscard]] std::size_t chain_of(std::uint64_t hash) const noexcept;
    [[nodiscard]] void* key_of(entry& owner) const noexcept;
    [[nodiscard]] entry& add_entry(const void* key, std::uint64_t hash);
    void remove_entry(entry& empty) noexcept;
    void grow();
    void insert(page_keys& known, std::uint32_t page, unsigned slot, const void* key);
    void erase(page_keys& known, std::uint32_t page, unsigned slot) noexcept;

    const field_description& field_;
    std::size_t key_offset_;
    std::pmr::unsynchronized_pool_resource lists_; ///< For the entries' pages.
    block_pool entries_;
    block_pool page_blocks_;
    std::pmr::vector<entry*> chains_; ///< A power of two of them.
    std::pmr::vector<page_keys*> pages_;
    std::size_t size_ = 0;
};

/// The first of an entry's pages that is not below `page`.
template <class Pages>
auto first_page_from(Pages& pages, std::uint32_t page) noexcept {
    if (pages.empty() || pages.back().page < page) return pages.end();
    return std::ranges::lower_bound(pages, page, {}, &page_slots_ref::page);
}

} // namespace takt::detail
