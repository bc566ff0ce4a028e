#pragma once

#include <takt/ecs/detail/terms.hpp>

// The entities that match a query at one moment, with room for a value for each, in buffers that the world lends.
// `each_sorted` keeps its keys there, and `values_before` its copies.
namespace takt::detail {

struct match_buffers;

struct matched_page {
    std::uint32_t number;
    std::uint64_t mask;

    friend bool operator==(const matched_page&, const matched_page&) = default;
};

/// The pages with a match lie side by side, and a slot in one of them is a *place*. Any thread may make a list.
class match_list {
public:
    /// The same `user` gets the same buffers again, unless they are still lent. With `only_with`, a match must also
    /// have a value in that column.
    match_list(const tables& found, const page_table* only_with, const void* user, std::size_t value_size,
               std::size_t value_alignment);
    match_list(const match_list&) = delete;
    match_list& operator=(const match_list&) = delete;
    ~match_list();

    [[nodiscard]] std::span<const matched_page> pages() const noexcept { return pages_; }
    /// The number of matches.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// Room for a value at each place. The user constructs and destroys them.
    [[nodiscard]] void* values() const noexcept { return values_; }
    [[nodiscard]] match_buffers& buffers() const noexcept { return *buffers_; }

    [[nodiscard]] bool has_page(std::uint32_t page) const noexcept {
        return page < page_end_ && ranks_[page] != no_page;
    }
    /// Of an index in one of the pages.
    [[nodiscard]] std::size_t place_of(std::uint32_t index) const noexcept {
        return std::size_t{ranks_[index / page_slots]} * page_slots + index % page_slots;
    }
    [[nodiscard]] bool contains(entity e) const noexcept {
        return has_page(e.index() / page_slots) && generations_[place_of(e.index())] == e.generation();
    }

private:
    const store* world_;
    match_buffers* buffers_;
    std::span<const matched_page> pages_;
    const std::uint32_t* ranks_;       ///< For each page of the world: its position in `pages_`, or `no_page`.
    const std::uint32_t* generations_; ///< For each place. `dead_bit` where nothing matched.
    void* values_;
    std::size_t size_ = 0;
    std::uint32_t page_end_;
};

} // namespace takt::detail
