#pragma once

#include <takt/base/detail/config.hpp>
#include <takt/base/detail/prefetch.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// A hierarchical wheel of deadlines, which knows nothing of callbacks.
// Only `timer_wheel` uses it.
namespace takt::detail {

struct deadline_entry {
    std::uint64_t deadline;
    std::uint64_t order;
    std::uint32_t index;
    std::uint32_t version;
};

/// A hierarchical wheel of 64 buckets a level, over the whole range of 63-bit times.
///
/// An entry lies at the level of the highest six-bit digit in which its deadline differs from `base_`, in the bucket of
/// that digit. The earliest entries are thus in the lowest bucket of the lowest level, and a bit mask per level finds
/// it without turning the wheel through empty time. Buckets are chains of pooled arrays, so that moving entries down a
/// level streams through memory.
class deadline_wheel {
public:
    static constexpr std::uint64_t nothing = UINT64_MAX;
    /// A bucket of up to this many entries is sorted rather than spread over the level below.
    static constexpr std::size_t run_length = 512;

    deadline_wheel() = default;
    deadline_wheel(const deadline_wheel&) = delete;
    deadline_wheel& operator=(const deadline_wheel&) = delete;
    ~deadline_wheel() = default;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    /// After this, the next `insert` does not allocate.
    void reserve_one() {
        if (spare_ == nullptr) [[unlikely]]
            grow();
    }

    /// The deadline must be no earlier than the time that `take_earliest` last reached.
    TAKT_DETAIL_INLINE void insert(const deadline_entry& entry) {
        place(entry);
        ++size_;
    }

    /// No entry is earlier than this.
    [[nodiscard]] std::uint64_t lower_bound() const noexcept {
        if (levels_ == 0) return nothing;
        const auto level = static_cast<unsigned>(std::countr_zero(levels_));
        return start_of(level, static_cast<unsigned>(std::countr_zero(occupied_[level])));
    }

    /// Appends the next run of entries up to `limit` to `out`, unsorted, or returns false if there is none. With
    /// `overshoot`, a run that starts by the limit may end after it. Every entry left is later than every one taken.
    /// Entries for which `keep` is false may be dropped on the way.
    template <class Keep>
    bool take_earliest(std::uint64_t limit, bool overshoot, std::vector<deadline_entry>& out, Keep keep) {
        while (levels_ != 0) {
            const auto level = static_cast<unsigned>(std::countr_zero(levels_));
            const auto digit = static_cast<unsigned>(std::countr_zero(occupied_[level]));
            const std::uint64_t start = start_of(level, digit);
            if (start > limit) return false;
            const std::size_t count = buckets_[level][digit].count;
            const bool all_due = limit - start >= (std::uint64_t{1} << (level * digit_bits)) - 1;
            if (level == 0 || ((all_due || overshoot) && count <= run_length)) {
                if (out.size() + count > out.capacity()) out.reserve(2 * (out.size() + count));
                base_ = start;
                drain(level, digit, keep,
                      [&](std::span<const deadline_entry> kept) { out.insert(out.end(), kept.begin(), kept.end()); });
                return true;
            }
            // Allocating first means that running out of memory cannot lose entries in the middle of a move.
            while (spare_count_ < std::min<std::size_t>(count, 64 * std::size_t{level})) grow();
            base_ = start;
            place_again(level, digit, keep);
        }
        return false;
    }

    /// Removes the entries for which `keep` is false. It does not allocate.
    template <class Keep>
    void filter(Keep keep) noexcept {
        for (unsigned level = 0; level < level_count; ++level)
            for (std::uint64_t left = occupied_[level]; left != 0; left &= left - 1)
                place_again(level, static_cast<unsigned>(std::countr_zero(left)), keep);
    }

private:
    static constexpr unsigned digit_bits = 6;
    static constexpr unsigned level_count = 11;
    static constexpr std::size_t block_length = 32;
    /// The blocks of a wheel of up to this many entries stay in the cache.
    static constexpr std::size_t warm_length = 1024;

    struct block {
        block* next;
        deadline_entry entries[block_length];
    };

    struct bucket {
        block* first;
        block* last;
        std::size_t count;
    };

    [[nodiscard]] std::uint64_t start_of(unsigned level, unsigned digit) const noexcept {
        const unsigned shift = level * digit_bits;
        return (((base_ >> shift) & ~std::uint64_t{63}) | digit) << shift;
    }

    TAKT_DETAIL_INLINE void place(const deadline_entry& entry) {
        const auto level = static_cast<unsigned>(63 - std::countl_zero((entry.deadline ^ base_) | 1U)) / digit_bits;
        const auto digit = static_cast<unsigned>(entry.deadline >> (level * digit_bits)) & 63U;
        bucket& to = buckets_[level][digit];
        const std::size_t at = to.count % block_length;
        if (at == 0) {
            reserve_one();
            block* fresh = spare_;
            spare_ = fresh->next;
            --spare_count_;
            if (spare_ != nullptr && size_ > warm_length) prefetch_block(spare_);
            (to.count == 0 ? to.first : to.last->next) = fresh;
            to.last = fresh;
            occupied_[level] |= std::uint64_t{1} << digit;
            levels_ |= 1U << level;
        }
        to.last->entries[at] = entry;
        ++to.count;
    }

    template <class Keep>
    void place_again(unsigned level, unsigned digit, Keep keep) {
        drain(level, digit, keep, [this](std::span<const deadline_entry> kept) {
            for (const deadline_entry& entry : kept) place(entry);
            size_ += kept.size();
        });
    }

    // A block is released before copies of its entries are visited, so putting some of them back needs no other.
    // Which are kept is as good as random, so they are chosen without a branch.
    template <class Keep, class Visit>
    void drain(unsigned level, unsigned digit, Keep keep, Visit visit) {
        bucket& from = buckets_[level][digit];
        block* next = from.first;
        std::size_t left = from.count;
        from.count = 0;
        occupied_[level] &= ~(std::uint64_t{1} << digit);
        if (occupied_[level] == 0) levels_ &= ~(1U << level);
        while (left != 0) {
            block* current = next;
            const std::size_t count = std::min(left, block_length);
            left -= count;
            if (left != 0) {
                next = current->next;
                prefetch_block(next);
            }
            deadline_entry kept[block_length];
            std::size_t kept_count = 0;
            for (std::size_t i = 0; i < count; ++i) {
                kept[kept_count] = current->entries[i];
                kept_count += static_cast<std::size_t>(keep(current->entries[i]));
            }
            size_ -= count;
            release(current);
            visit(std::span<const deadline_entry>(kept, kept_count));
        }
    }

    TAKT_DETAIL_INLINE static void prefetch_block(const block* soon) noexcept {
        for (std::size_t at = 0; at < sizeof(block); at += 64) prefetch(reinterpret_cast<const char*>(soon) + at);
    }

    void release(block* unused) noexcept {
        unused->next = spare_;
        spare_ = unused;
        ++spare_count_;
    }

    TAKT_DETAIL_NOINLINE void grow() {
        const std::size_t count = std::size_t{4} << std::min<std::size_t>(slabs_.size(), 8);
        slabs_.push_back(std::unique_ptr<block[]>(new block[count])); // not zeroed
        for (std::size_t i = count; i-- > 0;) release(&slabs_.back()[i]);
    }

    std::uint64_t base_ = 0;
    std::size_t size_ = 0;
    std::uint32_t levels_ = 0;
    block* spare_ = nullptr;
    std::size_t spare_count_ = 0;
    std::uint64_t occupied_[level_count] = {};
    bucket buckets_[level_count][64] = {};
    std::vector<std::unique_ptr<block[]>> slabs_;
};

} // namespace takt::detail
