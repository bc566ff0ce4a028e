#pragma once

#include <takt/base/detail/any_sequence.hpp>
#include <takt/base/detail/config.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace takt::detail {

/// A position and a generation for each slot of a slot_map, in one word: a large map spends its time on cache misses.
///
/// The position has as many low bits as the number of slots needs, and the generation has the rest. One that outgrows
/// them leaves them zero and goes to a second table, which few maps ever need.
template <class Generation, template <class...> class Container>
class slot_table {
public:
    static constexpr std::size_t none = ~std::size_t{0};
    static constexpr std::uint64_t most_slots = std::uint64_t{1} << 32;

    [[nodiscard]] std::size_t size() const { return words_.size(); }
    void reserve(std::size_t count) { try_reserve(words_, count); }

    /// The slot's position if that is below `end` and the slot has this generation, otherwise `none`. Generation 0
    /// never matches. `end` is at most `size()`.
    [[nodiscard]] std::size_t find(std::size_t index, std::uint64_t generation, std::size_t end) const {
        const std::uint64_t word = *iterator_at(words_, index);
        // Any other generation leaves a high bit set, so one comparison tests both.
        const std::uint64_t position = word ^ generation << bits_;
        if (position < end && generation - 1 < ~std::uint32_t{0}) [[likely]]
            return static_cast<std::size_t>(position);
        return word < end && generation != 0 && large(index) == generation ? static_cast<std::size_t>(word) : none;
    }

    [[nodiscard]] std::uint64_t generation_at(std::size_t index) const {
        const std::uint64_t in_word = std::uint64_t{*iterator_at(words_, index)} >> bits_;
        return in_word != 0 ? in_word : large(index);
    }

    void set_generation(std::size_t index, std::uint64_t generation) {
        if (generation - 1 >= greatest_in_word(bits_)) [[unlikely]] {
            if (generation != large(index)) keep_large(index, generation);
            generation = 0;
        }
        std::uint32_t& word = *iterator_at(words_, index);
        word = static_cast<std::uint32_t>(generation << bits_ | (word & position_mask_));
    }

    void set_position(std::size_t index, std::size_t position) noexcept {
        std::uint32_t& word = *iterator_at(words_, index);
        word = static_cast<std::uint32_t>((word & ~position_mask_) | position);
    }

    /// Adds a slot of generation 0. No position is greater than the last index.
    void push_back(std::size_t position) {
        if (words_.size() > position_mask_) [[unlikely]]
            widen_positions();
        words_.push_back(static_cast<std::uint32_t>(position));
    }
    void pop_back() noexcept { words_.pop_back(); }

    void swap(slot_table& other) noexcept {
        using std::swap;
        swap(words_, other.words_);
        swap(large_, other.large_);
        swap(position_mask_, other.position_mask_);
        swap(bits_, other.bits_);
    }

private:
    static std::uint64_t greatest_in_word(unsigned position_bits) noexcept { return (most_slots - 1) >> position_bits; }

    [[nodiscard]] std::uint64_t large(std::size_t index) const {
        return index < large_.size() ? static_cast<std::uint64_t>(*iterator_at(large_, index)) : 0;
    }

    void keep_large(std::size_t index, std::uint64_t generation) {
        while (large_.size() <= index) large_.push_back(Generation{});
        *iterator_at(large_, index) = static_cast<Generation>(generation);
    }

    // No word changes until all that can throw is done.
    TAKT_DETAIL_NOINLINE void widen_positions() {
        const unsigned bits = bits_;
        const auto mask = static_cast<std::uint32_t>(position_mask_);
        // A generation that has the top bit set loses its place.
        std::size_t index = 0;
        for (const std::uint32_t word : words_) {
            if (word >> 31 != 0) keep_large(index, word >> bits);
            ++index;
        }
        for (std::uint32_t& word : words_) word = (word >> 31 != 0 ? 0 : (word & ~mask) << 1) | (word & mask);
        position_mask_ = position_mask_ * 2 + 1;
        ++bits_;
    }

    Container<std::uint32_t> words_;
    Container<Generation> large_; ///< By index, as far as the last slot that has needed it.
    std::uint64_t position_mask_ = 255;
    std::uint16_t bits_ = 8; ///< Not of a type that a store to a word could alias.
};

} // namespace takt::detail
