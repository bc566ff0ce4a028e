#pragma once

#include <takt/base/detail/config.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

// One level of a column's page table, with the summaries that queries, snapshots and hashes go by.
// Inline code and `column` both change it, through the few members here.
namespace takt::detail {

inline constexpr unsigned page_slots = 64;
inline constexpr unsigned group_pages = 64;
inline constexpr std::uint64_t all_bits = ~std::uint64_t{0};
inline constexpr std::uint32_t no_page = ~std::uint32_t{0};

constexpr std::uint64_t bit_at(std::uint64_t position) noexcept { return std::uint64_t{1} << (position & 63); }
constexpr unsigned lowest_bit(std::uint64_t bits) noexcept { return static_cast<unsigned>(std::countr_zero(bits)); }

/// `lowest_bit` of bits that are not zero, for the innermost loops. GCC puts two more instructions around its own.
TAKT_DETAIL_INLINE std::size_t lowest_slot(std::uint64_t bits) noexcept {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
    __asm__("rep bsf %0, %0" : "+r"(bits) : : "cc");
    if (bits > 63) __builtin_unreachable();
    return bits;
#else
    return lowest_bit(bits);
#endif
}

/// One page of one column.
struct alignas(16) cell {
    std::uint64_t mask;
    void* data; ///< Null when the mask is zero, and for tags. For a boxed type, see `box_at`.
};

/// What follows the writes to a world, each at its own pace.
enum class follower : std::uint8_t { snapshot, hash, tracking, field_index };

/// What becomes of the writable references that are out when dirty bits are handed on.
enum class open_writes : std::uint8_t {
    end,  ///< A later write has to mark its page again.
    keep, ///< The pages stay dirty.
};

/// 64 pages of one column. Each summary has a bit for each page. A `page` may be numbered within the group or the
/// world.
class group {
public:
    [[nodiscard]] std::uint64_t occupied() const noexcept { return occupied_; }
    /// All 64 slots have a value.
    [[nodiscard]] std::uint64_t full() const noexcept { return full_; }
    /// The block lies straight after that of the page before.
    [[nodiscard]] std::uint64_t adjoining() const noexcept { return adjoining_; }
    [[nodiscard]] const cell& cell_at(std::size_t page) const noexcept { return cells_[page % group_pages]; }
    /// In bytes, this is a shift and a mask. Compilers make three steps of `cell_at(index / 64)`.
    TAKT_DETAIL_INLINE const cell& cell_of_entity(std::size_t index) const noexcept {
        return *reinterpret_cast<const cell*>(reinterpret_cast<const std::byte*>(cells_) +
                                              (index / (page_slots / sizeof(cell)) & (group_pages - 1) * sizeof(cell)));
    }

    /// Changes which slots of `entry`, the cell of `page`, have a value. The page has a value before and after, or else
    /// `set_cell` is the caller. It becomes dirty if the mask differs or `wrote_value` is set.
    TAKT_DETAIL_INLINE void set_mask(const cell& entry, std::size_t page, std::uint64_t mask,
                                     bool wrote_value) noexcept {
        if ((entry.mask | mask) == all_bits) [[unlikely]]
            full_ = mask == all_bits ? full_ | bit_at(page) : full_ & ~bit_at(page);
        // Most pages are dirty already, and a store would make the next edit in the group wait for this one.
        if ((dirty_ >> (page % group_pages) & 1) == 0) [[unlikely]]
            mark_dirty(std::uint64_t{wrote_value || mask != entry.mask} << (page % group_pages));
        const_cast<cell&>(entry).mask = mask;
    }

    /// `set_mask` where no summary can change, for spawning: the page is dirty and occupied, and `set_mask` follows if
    /// the slot was its last.
    TAKT_DETAIL_INLINE static void fill_slot(const cell& entry, std::uint64_t slot_bit) noexcept {
        const_cast<cell&>(entry).mask |= slot_bit;
    }

    /// Gives a page another mask and block. Blocks are `block_size` bytes long.
    void set_cell(std::size_t page, cell to, std::size_t block_size) noexcept;

    /// Writers call only this, before they write.
    TAKT_DETAIL_INLINE void mark_dirty(std::uint64_t pages) noexcept { dirty_ |= pages; }
    [[nodiscard]] std::uint64_t dirty() const noexcept { return dirty_; }
    /// Hands the dirty bits on to each follower.
    void flush_dirty(open_writes mode) noexcept;

    /// The pages that a follower has yet to look at. In a new group, snapshots and hashes have seen none.
    [[nodiscard]] std::uint64_t pending(follower who) const noexcept { return pending_[static_cast<int>(who)]; }
    void drop_pending(follower who, std::uint64_t pages) noexcept { pending_[static_cast<int>(who)] &= ~pages; }
    void add_pending(follower who, std::uint64_t pages) noexcept { pending_[static_cast<int>(who)] |= pages; }

private:
    std::uint64_t occupied_ = 0;
    std::uint64_t full_ = 0;
    std::uint64_t adjoining_ = 0;
    std::uint64_t dirty_ = 0;
    std::uint64_t pending_[4] = {all_bits, all_bits, 0, 0};
    cell cells_[group_pages] = {};
};

} // namespace takt::detail
