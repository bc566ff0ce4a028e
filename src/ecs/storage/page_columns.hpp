#pragma once

#include "bits.hpp"

#include <algorithm>
#include <memory_resource>
#include <vector>

// What a destroy has to visit on each page. Columns keep it up to date.
namespace takt::detail {

/// For each page, the numbers of the component columns that use it. Listing them costs what there is to list, however
/// many types the world has.
class page_columns {
public:
    explicit page_columns(std::pmr::memory_resource& memory) : rows_(&memory) {}

    /// Only this allocates.
    void reserve(std::size_t page_count, std::size_t column_count) {
        const std::size_t words = (column_count + 63) / 64;
        if (page_count <= pages_ && first_word + words <= row_length_) return;
        const std::size_t pages = (std::max)(page_count, pages_);
        const std::size_t length = (std::max)(row_length_, first_word + words + words / 4);
        std::pmr::vector<std::uint64_t> wider(pages * length, rows_.get_allocator());
        for (std::size_t page = 0; page != pages_; ++page)
            std::copy_n(row_of(page), row_length_, &wider[page * length]);
        rows_.swap(wider);
        pages_ = pages;
        row_length_ = length;
    }

    void flip(std::uint32_t page, std::uint32_t number) noexcept {
        std::uint64_t* row = &rows_[page * row_length_];
        const std::size_t word = number / 64;
        row[first_word + word] ^= bit_at(number);
        if (word == 0) return;
        if (word >= last_summed || row[first_word + word] != 0)
            row[summary] |= bit_at((std::min)(word, last_summed));
        else
            row[summary] &= ~bit_at(word);
    }

    /// Calls `visit(number)` in ascending order until one returns false, and says whether none did. A visit may take
    /// its column off the page.
    template <class Visit>
    TAKT_DETAIL_INLINE bool all_of(std::size_t page, Visit&& visit) const {
        const std::uint64_t* const row = row_of(page);
        std::uint64_t later = row[summary];
        for (std::size_t word = 0;;) {
            for (std::uint64_t bits = row[first_word + word]; bits != 0; bits &= bits - 1)
                if (!visit(word * 64 + lowest_slot(bits))) return false;
            if (later == 0) [[likely]]
                return true;
            word = word < last_summed ? lowest_slot(later) : word + 1;
            if (word < last_summed || first_word + word + 1 == row_length_) later &= later - 1;
        }
    }

    /// The slots whose destroy something may have to hear of. It may hold more than that, and never less.
    [[nodiscard]] std::uint64_t watched(std::size_t page) const noexcept { return row_of(page)[watched_slots]; }
    void watch(page_slots_ref where) noexcept { rows_[where.page * row_length_ + watched_slots] |= where.slot_bits; }
    void unwatch(page_slots_ref where) noexcept { rows_[where.page * row_length_ + watched_slots] &= ~where.slot_bits; }

private:
    [[nodiscard]] const std::uint64_t* row_of(std::size_t page) const noexcept { return &rows_[page * row_length_]; }

    // A page's row is its watched slots, a summary, and then a bit for each column. The summary has a bit for each word
    // after the first that is not zero; its last bit stands for all that are left.
    static constexpr std::size_t watched_slots = 0;
    static constexpr std::size_t summary = 1;
    static constexpr std::size_t first_word = 2;
    static constexpr std::size_t last_summed = 63;

    std::pmr::vector<std::uint64_t> rows_;
    std::size_t pages_ = 0;
    std::size_t row_length_ = 0;
};

} // namespace takt::detail
