// Two ways to put the ranks that a search found in ascending order, both on the stack.
// The searches of a region use them to give their results in index order.
#pragma once

#include "layout.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace takt::detail::spatial {

/// For a few ranks: a bitonic sorting network, which has no branch that depends on them.
class sorting_network {
public:
    static constexpr std::size_t block = 16, capacity = 4 * block;

    /// Writes `Count` values, `from[at[i]]`, in ascending order.
    template <std::size_t Count>
    TAKT_DETAIL_INLINE static void sort(const std::uint32_t* from, const std::uint32_t* at,
                                        std::uint32_t* to) noexcept {
        sortable_quad all[Count / 4];
        unrolled<Count / 4>([&](std::size_t i) { all[i] = sortable_quad::gather(from, at + 4 * i); });
        sort_quads<Count / 4>(all);
        unrolled<Count / 4>([&](std::size_t i) { all[i].store(to + 4 * i); });
    }

private:
    template <std::size_t Count>
    TAKT_DETAIL_INLINE static void sort_quads(sortable_quad* all) noexcept {
        if constexpr (Count == 4) {
            // Sorts the columns, and turns them into rows.
            order_lanes(all[0], all[1]), order_lanes(all[2], all[3]);
            order_lanes(all[0], all[2]), order_lanes(all[1], all[3]);
            order_lanes(all[1], all[2]);
            interleave(all[0], all[2]), interleave(all[1], all[3]);
            interleave(all[0], all[1]), interleave(all[2], all[3]);
            merge_halves<2>(all);
            merge_halves<2>(all + 2);
        } else {
            sort_quads<Count / 2>(all);
            sort_quads<Count / 2>(all + Count / 2);
        }
        merge_halves<Count>(all);
    }

    template <std::size_t Count>
    TAKT_DETAIL_INLINE static void merge_halves(sortable_quad* all) noexcept {
        sortable_quad falling[Count / 2];
        unrolled<Count / 2>([&](std::size_t i) { falling[i] = reversed(all[Count - 1 - i]); });
        unrolled<Count / 2>([&](std::size_t i) { all[Count / 2 + i] = falling[i]; });
        sort_bitonic<Count>(all);
    }

    template <std::size_t Count>
    TAKT_DETAIL_INLINE static void sort_bitonic(sortable_quad* all) noexcept {
        unrolled<Count / 2>([&](std::size_t i) { order_lanes(all[i], all[Count / 2 + i]); });
        if constexpr (Count == 2) {
            // Within each quad: lanes two apart, then neighbours.
            interleave(all[0], all[1]), order_lanes(all[0], all[1]);
            interleave(all[0], all[1]), order_lanes(all[0], all[1]);
            interleave(all[0], all[1]);
        } else {
            sort_bitonic<Count / 2>(all);
            sort_bitonic<Count / 2>(all + Count / 2);
        }
    }
};

/// For any number: a bit for each rank of a window. A search with results past the window runs again for the next.
class rank_window {
public:
    static constexpr std::size_t longest_batch = 128;

    /// Starts empty at `first`.
    rank_window(std::uint32_t first, std::uint32_t rank_end) noexcept
        : first_(first), size_(std::min(rank_end - first, most_ranks)) {
        std::fill_n(bits_, (size_ + 63) / 64, 0);
    }

    /// Ranks before the window are ignored.
    TAKT_DETAIL_INLINE void add(std::uint32_t rank) noexcept {
        if (const std::uint32_t at = rank - first_; at < size_) {
            bits_[at / 64] |= std::uint64_t{1} << at % 64;
            used_words_[at / 4096] |= std::uint64_t{1} << at / 64 % 64;
        } else if (rank >= first_) {
            next_ = std::min(next_, rank);
        }
    }

    /// The lowest rank past the window, or `no_rank`.
    [[nodiscard]] std::uint32_t next() const noexcept { return next_; }

    void send(const rank_sink& sink) const {
        std::uint32_t batch[longest_batch];
        std::size_t count = 0;
        for (std::uint32_t group = 0; group * 4096 < size_; ++group) {
            for (std::uint64_t words = used_words_[group]; words != 0; words &= words - 1) {
                const std::uint32_t word = group * 64 + static_cast<std::uint32_t>(std::countr_zero(words));
                for (std::uint64_t bits = bits_[word]; bits != 0; bits &= bits - 1)
                    batch[count++] = first_ + word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
                if (count > longest_batch - 64) sink.take({batch, std::exchange(count, 0)});
            }
        }
        if (count != 0) sink.take({batch, count});
    }

private:
    static constexpr std::uint32_t most_ranks = 1U << 17;

    std::uint32_t first_, size_, next_ = no_rank;
    std::uint64_t used_words_[most_ranks / 4096] = {};
    std::uint64_t bits_[most_ranks / 64];
};

} // namespace takt::detail::spatial
