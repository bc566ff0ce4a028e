#pragma once

#include "bits.hpp"

#include <algorithm>
#include <memory_resource>
#include <span>
#include <vector>

// What a destroy has to visit on each page. Columns keep it up to date.
namespace takt::detail {

/// For each page, the numbers of the component columns that use it. Listing them costs what there is to list, however
/// many types the world has.
class page_columns {
public:
    explicit page_columns(std::pmr::memory_resource& memory) : first_words_(&memory), rows_(&memory) {}

    /// Only this and `start_watching` allocate.
    void reserve(std::size_t page_count, std::size_t column_count) {
        const std::size_t words = (column_count + 63) / 64;
        const std::size_t pages = (std::max)(page_count, first_words_.size());
        first_words_.reserve(pages);
        resize_rows(pages, words > 1 && words + 1 > row_length_ ? words + 1 + words / 4 : row_length_);
        first_words_.resize(pages);
    }
    /// Before the first `watch`.
    void start_watching() { resize_rows(first_words_.size(), (std::max)(row_length_, summary + 1)); }

    void flip(std::uint32_t page, std::uint32_t number) noexcept {
        const std::size_t word = number / 64;
        if (word == 0) return void(first_words_[page] ^= bit_at(number));
        std::uint64_t* row = &rows_[page * row_length_];
        row[summary + word] ^= bit_at(number);
        if (word >= last_summed || row[summary + word] != 0)
            row[summary] |= bit_at((std::min)(word, last_summed));
        else
            row[summary] &= ~bit_at(word);
    }

    /// Calls `visit(number)` in ascending order until one returns false, and says whether none did. A visit may take
    /// its column off the page.
    template <class Visit>
    bool all_of(std::size_t page, Visit&& visit) const {
        return all_of_first(page, visit) && (!has_later(page) || all_of_later(page, visit));
    }

    // Its two halves: the first 64 columns, and the others.
    template <class Visit>
    TAKT_DETAIL_INLINE bool all_of_first(std::size_t page, Visit&& visit) const {
        return all_in(first_words_[page], 0, visit);
    }
    [[nodiscard]] bool has_later(std::size_t page) const noexcept {
        return row_length_ != 0 && row_of(page)[summary] != 0;
    }
    template <class Visit>
    TAKT_DETAIL_INLINE bool all_of_later(std::size_t page, Visit&& visit) const {
        const std::uint64_t* const row = row_of(page);
        std::size_t word = 0;
        for (std::uint64_t later = row[summary]; later != 0;) {
            word = word < last_summed ? lowest_slot(later) : word + 1;
            if (word < last_summed || summary + word + 1 == row_length_) later &= later - 1;
            if (!all_in(row[summary + word], word * 64, visit)) return false;
        }
        return true;
    }

    /// Whether a page is used by any of some columns, which are given as a bit for each number.
    [[nodiscard]] bool any_of(std::size_t page, std::span<const std::uint64_t> numbers) const noexcept {
        std::uint64_t common = numbers.empty() ? 0 : first_words_[page] & numbers[0];
        for (std::size_t word = 1; word < numbers.size(); ++word)
            common |= row_of(page)[summary + word] & numbers[word];
        return common != 0;
    }

    /// The slots whose destroy something may have to hear of. It may hold more than that, and never less.
    [[nodiscard]] std::uint64_t watched(std::size_t page) const noexcept {
        return row_length_ != 0 ? row_of(page)[watched_slots] : 0;
    }
    void watch(page_slots_ref where) noexcept { rows_[where.page * row_length_ + watched_slots] |= where.slot_bits; }
    void unwatch(page_slots_ref where) noexcept {
        if (row_length_ != 0) rows_[where.page * row_length_ + watched_slots] &= ~where.slot_bits;
    }

private:
    [[nodiscard]] const std::uint64_t* row_of(std::size_t page) const noexcept { return &rows_[page * row_length_]; }

    template <class Visit>
    TAKT_DETAIL_INLINE static bool all_in(std::uint64_t bits, std::size_t first_number, Visit& visit) {
        for (; bits != 0; bits &= bits - 1)
            if (!visit(first_number + lowest_slot(bits))) return false;
        return true;
    }

    void resize_rows(std::size_t pages, std::size_t length) {
        if (pages * length == rows_.size() && length == row_length_) return;
        std::pmr::vector<std::uint64_t> wider(pages * length, rows_.get_allocator());
        for (std::size_t page = 0; page * row_length_ != rows_.size(); ++page)
            std::copy_n(row_of(page), row_length_, &wider[page * length]);
        rows_.swap(wider);
        row_length_ = length;
    }

    // A page has a word for the first 64 columns. Once the world watches something or has more columns, it also has a
    // row: its watched slots, a summary, and words 1 and up. The summary has a bit for each of those words that is not
    // zero; its last bit stands for all that are left.
    static constexpr std::size_t watched_slots = 0;
    static constexpr std::size_t summary = 1;
    static constexpr std::size_t last_summed = 63;

    std::pmr::vector<std::uint64_t> first_words_;
    std::pmr::vector<std::uint64_t> rows_;
    std::size_t row_length_ = 0;
};

} // namespace takt::detail
