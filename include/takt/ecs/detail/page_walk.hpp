#pragma once

#include <takt/base/detail/prefetch.hpp>
#include <takt/ecs/detail/terms.hpp>

#include <cstddef>
#include <cstdint>

// Takes the loops of a query from one page with a match to the next.
// It knows no component and no body, so a file that is not optimised compiles it once for each number of terms.
namespace takt::detail {

/// What a walk needs to know of a query. It is a constant, so an optimised loop tests none of it.
struct walk_shape {
    std::uint32_t narrowing; ///< A bit for each term in whose column every match is.
    std::uint32_t excluded;  ///< Likewise for none.
    /// For each term, the size of the values that the body gets from its blocks, or zero.
    const std::uint32_t* sizes;
    bool has_choice; ///< The masks of an `any_of` are joined by the plain code of `tables`, a page at a time.
    bool writes;
};

/// The processor sees a stream coming, but not a jump over the pages that do not match.
TAKT_DETAIL_INLINE_IF_OPTIMISED void prefetch_across_gap(const group& pages, std::size_t last, std::size_t next,
                                                         std::size_t size) noexcept {
    const auto* const block = static_cast<const std::byte*>(pages.cell_at(next).data);
    if (size == 0 || block == static_cast<const std::byte*>(pages.cell_at(last).data) + size * page_slots) return;
    const std::size_t lines = size < 16 ? size : 16; // a block has a line for each byte of a value
    for (std::size_t line = 0; line != lines; ++line) prefetch(block + line * 64);
}

/// `I` counts the terms.
template <std::size_t... I>
class page_walk {
public:
    /// Starts before the entity index `from`. A `serial` walk marks what it writes dirty, and may start inside a page.
    TAKT_DETAIL_INLINE_IF_OPTIMISED page_walk(const tables& found, const walk_shape& shape, std::uint32_t from,
                                              std::uint32_t end_page, bool serial) noexcept
        : found_(found), shape_(shape), serial_(serial), first_(from / page_slots),
          first_slots_(all_bits << (from % page_slots)), end_page_(end_page),
          next_base_(first_ / group_pages * group_pages) {}

    /// Goes to the next group of pages. False at the end.
    TAKT_DETAIL_INLINE_IF_OPTIMISED bool next_group() noexcept {
        if (next_base_ >= end_page_) return false;
        base_ = next_base_;
        next_base_ += group_pages;
        ((groups_[I] = &found_.of[I]->group_of(base_)), ...);
        left_ = all_bits;
        if (shape_.narrowing == 0) {
            groups_[living] = &found_.source->world->living->group_of(base_);
            left_ = groups_[living]->occupied();
        }
        ((left_ &= narrows(I) ? groups_[I]->occupied() : all_bits), ...);
        if (shape_.has_choice) left_ &= found_.candidates(base_ / group_pages);
        if (base_ <= first_) left_ &= all_bits << (first_ - base_);
        if (end_page_ - base_ < group_pages) left_ &= bit_at(end_page_) - 1;
        if (serial_ && shape_.writes && left_ != 0) found_.mark_matches_dirty(base_ / group_pages, left_);
        return true;
    }

    /// Goes to the group's next page with a match. False if there is none. With `runs`, full pages whose values adjoin
    /// come in one step.
    TAKT_DETAIL_INLINE_IF_OPTIMISED bool next_page(bool runs) noexcept {
        while (left_ != 0) {
            const std::size_t at = lowest_slot(left_);
            left_ &= left_ - 1;
            number = base_ + static_cast<std::uint32_t>(at);
            mask = shape_.narrowing == 0 ? groups_[living]->cell_at(at).mask : all_bits;
            ((mask &= narrows(I)    ? groups_[I]->cell_at(at).mask
                      : excludes(I) ? ~groups_[I]->cell_at(at).mask
                                    : all_bits),
             ...);
            if (shape_.has_choice) mask &= found_.match(number);
            if (serial_ && number == first_) mask &= first_slots_;
            if (mask == 0) continue;
            pages = 1;
            if (runs && mask == all_bits) take_run(at);
            ((cells[I].mask = groups_[I]->cell_at(at).mask, cells[I].data = groups_[I]->cell_at(at).data), ...);
            return true;
        }
        return false;
    }

    std::uint32_t number = 0; ///< Of the page.
    std::uint64_t mask = 0;   ///< Its matches.
    std::size_t pages = 0;    ///< In the run that starts with it.
    cell cells[sizeof...(I) + 1] = {};

private:
    static constexpr std::size_t living = sizeof...(I);

    [[nodiscard]] TAKT_DETAIL_INLINE bool narrows(std::size_t term) const noexcept {
        return (shape_.narrowing >> term & 1) != 0;
    }
    [[nodiscard]] TAKT_DETAIL_INLINE bool excludes(std::size_t term) const noexcept {
        return (shape_.excluded >> term & 1) != 0;
    }

    /// Adds the pages after `at` in which every slot matches, and whose values lie straight after those before.
    TAKT_DETAIL_INLINE_IF_OPTIMISED void take_run(std::size_t at) noexcept {
        std::uint64_t run = shape_.narrowing == 0 ? left_ & groups_[living]->full() : left_;
        ((run &= narrows(I) ? groups_[I]->full() : excludes(I) ? ~groups_[I]->occupied() : all_bits), ...);
        ((run &= shape_.sizes[I] != 0 ? groups_[I]->adjoining() : all_bits), ...);
        run = run >> at >> 1;
        pages += lowest_slot(~run);
        left_ &= ~(((run & ~(run + 1)) << at) << 1);
        if (left_ != 0) (prefetch_across_gap(*groups_[I], at + pages - 1, lowest_slot(left_), shape_.sizes[I]), ...);
    }

    const tables& found_;
    const walk_shape& shape_;
    bool serial_;
    std::uint32_t first_;
    std::uint64_t first_slots_;
    std::uint32_t end_page_;
    std::uint32_t next_base_;
    std::uint32_t base_ = 0;
    std::uint64_t left_ = 0; ///< The pages of the group that are yet to be looked at.
    const group* groups_[sizeof...(I) + 1] = {};
};

} // namespace takt::detail
