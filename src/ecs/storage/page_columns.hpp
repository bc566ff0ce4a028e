#pragma once

#include "column.hpp"

#include <algorithm>
#include <memory_resource>
#include <vector>

namespace takt::detail {

/// For each page, the numbers of the component columns that use it. Listing them costs what there is to list, however
/// many types the world has.
class page_columns {
public:
    explicit page_columns(std::pmr::memory_resource& memory) : bits_(&memory) {}

    /// Only this allocates.
    void reserve(std::size_t page_count, std::size_t column_count) {
        const std::size_t needed = 1 + (column_count + 63) / 64;
        if (page_count <= pages_ && needed <= row_length_) return;
        const std::size_t pages = (std::max)(page_count, pages_);
        const std::size_t length = needed <= row_length_ ? row_length_ : needed + needed / 4;
        std::pmr::vector<std::uint64_t> wider(pages * length, bits_.get_allocator());
        for (std::size_t page = 0; page != pages_; ++page)
            std::copy_n(&bits_[page * row_length_], row_length_, &wider[page * length]);
        bits_.swap(wider);
        pages_ = pages;
        row_length_ = length;
    }

    void flip(std::uint32_t page, std::uint32_t number) noexcept {
        std::uint64_t* row = &bits_[page * row_length_];
        const std::size_t word = number / 64;
        row[1 + word] ^= bit_at(number);
        if (word >= last_summed || row[1 + word] != 0)
            row[0] |= bit_at((std::min)(word, last_summed));
        else
            row[0] &= ~bit_at(word);
    }

    /// Calls `visit(number)` in ascending order until one returns false, and says whether none did. A visit may take
    /// its column off the page.
    template <class Visit>
    TAKT_DETAIL_INLINE bool all_of(std::size_t page, Visit&& visit) const {
        const std::uint64_t* row = &bits_[page * row_length_];
        for (std::uint64_t summary = row[0]; summary != 0; summary &= summary - 1) {
            const std::size_t first = lowest_slot(summary);
            const std::size_t end = first == last_summed ? row_length_ - 1 : first + 1;
            for (std::size_t word = first; word != end; ++word)
                if (!all_in_word(row[1 + word], word * 64, visit)) return false;
        }
        return true;
    }

    template <class Visit>
    TAKT_DETAIL_INLINE bool all_of_first_64(std::size_t page, Visit&& visit) const {
        return all_in_word(bits_[page * row_length_ + 1], 0, visit);
    }

private:
    template <class Visit>
    TAKT_DETAIL_INLINE static bool all_in_word(std::uint64_t bits, std::size_t first, Visit& visit) {
        for (; bits != 0; bits &= bits - 1)
            if (!visit(first + lowest_slot(bits))) return false;
        return true;
    }

    static constexpr std::size_t last_summed = 63;

    /// A page's row is a summary and then a bit for each column. The summary has a bit for each word that is not zero;
    /// its last stands for all that are left.
    std::pmr::vector<std::uint64_t> bits_;
    std::size_t pages_ = 0;
    std::size_t row_length_ = 0;
};

} // namespace takt::detail
