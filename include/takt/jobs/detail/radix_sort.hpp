// The passes of a stable radix sort by an unsigned member, alone and on several threads.
// `parallel_stable_sort` and the spatial index use them.
#pragma once

#include <takt/base/detail/config.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace takt::detail {

/// Cuts a range into a few slices, each worth handing to another thread.
class slicing {
public:
    static constexpr std::size_t most = 16;

    explicit slicing(std::size_t items) noexcept : items_(items) {
        while (count_ != most && items / count_ >= 2 * least_items) count_ *= 2;
    }

    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    [[nodiscard]] std::size_t begin(std::size_t slice) const noexcept {
        return slice == count_ ? items_ : items_ / count_ * slice;
    }

    /// Calls `body(slice, begin, end)` for each. A single slice stays on the caller.
    template <class Threads, class Body>
    void run(Threads& threads, const Body& body) const {
        const auto one = [&](std::size_t slice) { body(slice, begin(slice), begin(slice + 1)); };
        if (count_ == 1) return one(0);
        threads.parallel_for(count_, one);
    }

private:
    static constexpr std::size_t least_items = 2048;

    std::size_t items_;
    std::size_t count_ = 1;
};

/// The top digit is dealt into buckets by all threads. Each bucket then fits a cache, and one thread finishes it.
/// Takes fewer than 2^32 items.
template <class T, class Key>
class radix_sort {
public:
    explicit radix_sort(Key T::* key) noexcept : key_(key) {}

    /// Sorts `items`. `spare` is as long, and its values are lost.
    template <class Threads>
    TAKT_DETAIL_NOINLINE void operator()(Threads& threads, T* items, T* spare, std::size_t count) const {
        const slicing cut(count);
        if (count == 0) return;
        std::uint64_t differing[slicing::most] = {};
        cut.run(threads, [&](std::size_t slice, std::size_t begin, std::size_t end) {
            std::uint64_t bits = 0;
            for (std::size_t i = begin; i != end; ++i) bits |= std::uint64_t{items[i].*key_} ^ items[0].*key_;
            differing[slice] = bits;
        });
        for (const std::uint64_t bits : differing) differing[0] |= bits;
        const auto bits = static_cast<unsigned>(std::bit_width(differing[0]));
        if (cut.count() == 1 || bits == 0) return finish(items, spare, items, count, bits);

        const unsigned rest = bits > top_bits ? bits - top_bits : 0;
        std::uint32_t starts[top_buckets + 1];
        deal_top_digit(threads, cut, items, spare, rest, starts);
        threads.parallel_for(top_buckets, [&](std::size_t bucket) {
            const std::size_t at = starts[bucket], size = starts[bucket + 1] - at;
            if (rest == 0 || size <= count / 4) return finish(spare + at, items + at, items + at, size, rest);
            // Uneven keys would leave the other threads idle.
            move_all(spare + at, items + at, size);
            (*this)(threads, items + at, spare + at, size);
        });
    }

private:
    static constexpr unsigned top_bits = 8, widest_digit = 11;
    static constexpr std::size_t top_buckets = std::size_t{1} << top_bits, few_items = 24;

    struct digit {
        Key T::* key;
        unsigned shift;
        std::size_t mask;

        [[nodiscard]] std::size_t of(const T& item) const noexcept {
            return static_cast<std::size_t>(std::uint64_t{item.*key} >> shift) & mask;
        }
    };

    static void tally(digit by, const T* from, const T* end, std::uint32_t* counts) noexcept {
        for (std::size_t bucket = 0; bucket <= by.mask; ++bucket) counts[bucket] = 0;
        for (; from != end; ++from) ++counts[by.of(*from)];
    }

    static void deal(digit by, T* from, const T* end, T* to, std::uint32_t* next) {
        for (; from != end; ++from) {
            const std::uint32_t at = next[by.of(*from)]++;
            to[at] = std::move(*from);
        }
    }

    static void move_all(T* from, T* to, std::size_t count) {
        if (from == to) return;
        for (std::size_t i = 0; i != count; ++i) to[i] = std::move(from[i]);
    }

    template <class Threads>
    TAKT_DETAIL_NOINLINE void deal_top_digit(Threads& threads, const slicing& cut, T* from, T* to, unsigned shift,
                                             std::uint32_t* starts) const {
        const digit by{key_, shift, top_buckets - 1};
        alignas(64) std::uint32_t next[slicing::most][top_buckets];
        cut.run(threads, [&](std::size_t slice, std::size_t begin, std::size_t end) {
            tally(by, from + begin, from + end, next[slice]);
        });
        std::uint32_t total = 0;
        for (std::size_t bucket = 0; bucket != top_buckets; ++bucket) {
            starts[bucket] = total;
            for (std::size_t slice = 0; slice != cut.count(); ++slice)
                total += std::exchange(next[slice][bucket], total);
        }
        starts[top_buckets] = total;
        cut.run(threads, [&](std::size_t slice, std::size_t begin, std::size_t end) {
            deal(by, from + begin, from + end, to, next[slice]);
        });
    }

    /// Sorts `from` by its lowest `bits` on this thread. The result goes to `home`, which is `from` or `other`.
    TAKT_DETAIL_NOINLINE void finish(T* from, T* other, T* home, std::size_t count, unsigned bits) const {
        if (count <= few_items) {
            move_all(from, home, count);
            return insertion_sort(home, count);
        }
        // A digit with many more buckets than there are items costs more than another pass.
        const unsigned fitting = static_cast<unsigned>(std::bit_width(count)) + 2;
        const unsigned widest = fitting < widest_digit ? fitting : widest_digit;
        std::uint32_t next[std::size_t{1} << widest_digit];
        for (unsigned shift = 0, passes = (bits + widest - 1) / widest; passes != 0; --passes) {
            const unsigned width = (bits - shift + passes - 1) / passes;
            const digit by{key_, shift, (std::size_t{1} << width) - 1};
            tally(by, from, from + count, next);
            std::uint32_t total = 0;
            for (std::size_t bucket = 0; bucket <= by.mask; ++bucket) total += std::exchange(next[bucket], total);
            deal(by, from, from + count, other, next);
            std::swap(from, other);
            shift += width;
        }
        move_all(from, home, count);
    }

    void insertion_sort(T* items, std::size_t count) const {
        for (std::size_t i = 1; i < count; ++i) {
            T item = std::move(items[i]);
            std::size_t at = i;
            for (; at != 0 && item.*key_ < items[at - 1].*key_; --at) items[at] = std::move(items[at - 1]);
            items[at] = std::move(item);
        }
    }

    Key T::* key_;
};

} // namespace takt::detail
