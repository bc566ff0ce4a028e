#pragma once

#include <takt/ecs/detail/terms.hpp>

#include <cstddef>
#include <tuple>

// The iterators that make a query a standard range.
// `query::begin` and `query::entities` hand them out.
namespace takt::detail {

/// Finds the first page with a match at or after index `from`, and returns the matches in it, or zero at the end. With
/// `cells`, it also marks the page dirty and copies its cells.
std::uint64_t seek_match(const selection& what, std::uint32_t from, std::uint32_t end_page, std::uint32_t& page,
                         cell* cells);

/// Assigning to a tuple of references would overwrite components, as `std::ranges::min` would do to the first match.
/// With this as the iterator's value type, such an algorithm does not compile.
template <class Row>
struct unassignable : Row {
    unassignable(const Row& row) noexcept : Row(row) {}
    unassignable(const unassignable&) = default;
    unassignable& operator=(const unassignable&) = delete;
    ~unassignable() = default;
};

/// A forward iterator that stays right while the world changes, as `each` does. A default one is the end.
template <class Loop>
class query_iterator {
    static constexpr std::size_t cell_count = Loop::cell_count;

public:
    using reference = typename Loop::template row<std::tuple>;
    using value_type = std::conditional_t<Loop::writes, unassignable<reference>, reference>;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    query_iterator() noexcept = default;
    explicit query_iterator(const selection& what) : what_(what), end_page_(what.world->page_end) { seek(0); }

    reference operator*() const {
        require(mask_ != 0, "the end of a query cannot be read: test empty() first");
        const std::uint32_t at = index();
        if (what_.world->template seen_by_loop<Loop::writes>() != seen_) seek(at);
        require(mask_ != 0 && index() == at, "a query's iterator must stand on an entity that still matches");
        return Loop::template row_at<reference>(*what_.world, at, cells_);
    }

    query_iterator& operator++() {
        if (mask_ == 0) return *this;
        const std::uint32_t next = index() + 1;
        mask_ &= mask_ - 1;
        if (mask_ == 0 || what_.world->template seen_by_loop<Loop::writes>() != seen_) seek(next);
        return *this;
    }
    query_iterator operator++(int) {
        const query_iterator was = *this;
        ++*this;
        return was;
    }

    friend bool operator==(const query_iterator& a, const query_iterator& b) noexcept {
        return a.mask_ == 0 || b.mask_ == 0 ? a.mask_ == b.mask_ : a.index() == b.index();
    }

private:
    [[nodiscard]] std::uint32_t index() const noexcept { return page_ * page_slots + lowest_bit(mask_); }
    void seek(std::uint32_t from) const {
        seen_ = what_.world->template seen_by_loop<Loop::writes>();
        mask_ = seek_match(what_, from, end_page_, page_, cell_count != 0 ? cells_ : nullptr);
    }

    selection what_{};
    std::uint32_t end_page_ = 0;
    mutable std::uint32_t page_ = 0;
    mutable std::uint64_t mask_ = 0;
    mutable revision seen_{};
    mutable cell cells_[cell_count != 0 ? cell_count : 1]{};
};

/// Stands in for a query's loop in an iterator that gives no components.
struct entities_alone {
    static constexpr std::size_t cell_count = 0;
    static constexpr bool writes = false;

    template <template <class...> class>
    using row = entity;

    template <class>
    static entity row_at(const store& world, std::uint32_t index, const cell* /*cells*/) noexcept {
        return world.entity_at(index);
    }
};

/// A template, so that only a file that uses it compiles its iterator.
template <class Loop = entities_alone>
class entity_range {
public:
    explicit entity_range(const selection& what) noexcept : what_(what) {}

    [[nodiscard]] query_iterator<Loop> begin() const { return query_iterator<Loop>(what_); }
    [[nodiscard]] query_iterator<Loop> end() const noexcept { return {}; }

private:
    selection what_;
};

} // namespace takt::detail

/// \cond
template <class Row>
struct std::tuple_size<takt::detail::unassignable<Row>> : std::tuple_size<Row> {};
template <std::size_t Index, class Row>
struct std::tuple_element<Index, takt::detail::unassignable<Row>> : std::tuple_element<Index, Row> {};

template <class Loop>
inline constexpr bool std::ranges::enable_borrowed_range<takt::detail::entity_range<Loop>> = true;
template <class Loop>
inline constexpr bool std::ranges::enable_view<takt::detail::entity_range<Loop>> = true;
/// \endcond
