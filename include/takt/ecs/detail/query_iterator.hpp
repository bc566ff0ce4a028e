#pragma once

#include <takt/ecs/detail/terms.hpp>

#include <cstddef>
#include <tuple>

// The iterator behind a range-for over a query.
namespace takt::detail {

struct query_end {};

/// Finds the first page with a match at or after index `from`, marks it dirty and copies its cells. Returns the matches
/// in it, or zero at the end.
std::uint64_t seek_match(const selection& what, std::uint32_t from, std::uint32_t end_page, std::uint32_t& page,
                         cell* cells);

/// An input iterator that stays right while the world changes, as `each` does.
template <class Loop>
class query_iterator {
public:
    using value_type = typename Loop::template row<std::tuple>;
    using difference_type = std::ptrdiff_t;

    explicit query_iterator(const selection& what) : what_(what), end_page_(what.world->page_end) { seek(0); }

    value_type operator*() const {
        const std::uint32_t at = index();
        if (what_.world->template seen_by_loop<Loop::writes>() != seen_) seek(at);
        require(mask_ != 0 && index() == at, "a query's iterator must stand on an entity that still matches");
        return Loop::template row_at<value_type>(*what_.world, at, cells_);
    }

    query_iterator& operator++() {
        const std::uint32_t next = index() + 1;
        mask_ &= mask_ - 1;
        if (mask_ == 0 || what_.world->template seen_by_loop<Loop::writes>() != seen_) seek(next);
        return *this;
    }
    void operator++(int) { ++*this; }

    friend bool operator==(const query_iterator& it, query_end) noexcept { return it.mask_ == 0; }

private:
    [[nodiscard]] std::uint32_t index() const noexcept { return page_ * page_slots + lowest_bit(mask_); }
    void seek(std::uint32_t from) const {
        seen_ = what_.world->template seen_by_loop<Loop::writes>();
        mask_ = seek_match(what_, from, end_page_, page_, cells_);
    }

    selection what_;
    std::uint32_t end_page_;
    mutable std::uint32_t page_ = 0;
    mutable std::uint64_t mask_ = 0;
    mutable revision seen_{};
    mutable cell cells_[std::extent_v<decltype(Loop::terms)>]{};
};

} // namespace takt::detail
