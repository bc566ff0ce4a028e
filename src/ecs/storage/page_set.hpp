#pragma once

#include <takt/ecs/detail/pages.hpp>

#include <memory_resource>
#include <vector>

// The lists of pages with room that `id_allocator` keeps for each shape.
namespace takt::detail {

/// A set of page numbers that knows its lowest. Only `reserve` allocates.
class page_set {
public:
    explicit page_set(std::pmr::memory_resource& memory) : words_(&memory), summary_(&memory) {}

    /// `no_page` when empty. The address is stable.
    [[nodiscard]] const std::uint32_t& lowest() const noexcept { return lowest_; }

    [[nodiscard]] bool contains(std::uint32_t page) const noexcept { return (words_[page / 64] & bit_at(page)) != 0; }

    void reserve(std::uint32_t groups) {
        if (groups <= words_.size()) return;
        summary_.resize((groups + 63) / 64);
        words_.resize(groups);
    }

    void insert(std::uint32_t page) noexcept {
        words_[page / 64] |= bit_at(page);
        summary_[page / 4096] |= bit_at(page / 64);
        if (page < lowest_) lowest_ = page;
    }

    void erase(std::uint32_t page) noexcept {
        words_[page / 64] &= ~bit_at(page);
        if (words_[page / 64] == 0) summary_[page / 4096] &= ~bit_at(page / 64);
        if (page != lowest_) return;
        lowest_ = no_page;
        for (std::uint32_t i = page / 4096; i != summary_.size(); ++i) {
            if (summary_[i] == 0) continue;
            const std::uint32_t word = i * 64 + lowest_bit(summary_[i]);
            lowest_ = word * 64 + lowest_bit(words_[word]);
            return;
        }
    }

private:
    std::uint32_t lowest_ = no_page;
    std::pmr::vector<std::uint64_t> words_;
    std::pmr::vector<std::uint64_t> summary_;
};

} // namespace takt::detail
