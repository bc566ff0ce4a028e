#pragma once

#include <takt/base/detail/slot_keys.hpp>
#include <takt/base/detail/sorted_order.hpp>
#include <takt/base/precondition.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace takt {

namespace detail {
[[noreturn]] TAKT_DETAIL_COLD void throw_stale_key();
} // namespace detail

/// Values packed in one container, each found in O(1) by a key that the map hands out.
///
///     takt::slot_map<bullet> bullets;
///     auto key = bullets.insert(bullet{});
///     bullets.erase(key);               // the last value fills the gap
///     bullets.contains(key);            // false, for good
///
/// `Key` is made from, and unpacks to, two integers: `auto [index, generation] = key;`. A key of zeros is never valid.
/// `Container` is a sequence: docs/callables.md lists what it needs. Iterators and references are that container's.
template <class T, class Key = std::pair<unsigned, unsigned>, template <class...> class Container = std::vector>
class slot_map {
    using key_table = detail::slot_keys<Key, Container>;
    static constexpr bool nothrow_swap = std::is_nothrow_swappable_v<Container<T>>;

public:
    using key_type = Key;
    using mapped_type = T;
    using key_size_type = typename key_table::index_type;
    using key_index_type = key_size_type;
    using key_generation_type = typename key_table::generation_type;
    using container_type = Container<T>;
    using value_type = typename container_type::value_type;
    using size_type = typename container_type::size_type;
    using reference = typename container_type::reference;
    using const_reference = typename container_type::const_reference;
    using pointer = typename container_type::pointer;
    using const_pointer = typename container_type::const_pointer;
    using iterator = typename container_type::iterator;
    using const_iterator = typename container_type::const_iterator;
    using reverse_iterator = typename container_type::reverse_iterator;
    using const_reverse_iterator = typename container_type::const_reverse_iterator;

    slot_map() = default;
    /// Keys are valid in the copy too, and both go on to hand out the same keys.
    slot_map(const slot_map&) = default;
    /// The keys go with the values. The source is left as a new map.
    // NOLINTNEXTLINE(performance-noexcept-move-constructor): as the container's
    slot_map(slot_map&& other) noexcept(std::is_nothrow_default_constructible_v<container_type> && nothrow_swap) {
        swap(other);
    }
    slot_map& operator=(const slot_map& other) {
        if (this != &other) slot_map(other).swap(*this);
        return *this;
    }
    // NOLINTNEXTLINE(performance-noexcept-move-constructor): as the container's
    slot_map& operator=(slot_map&& other) noexcept(std::is_nothrow_move_constructible_v<slot_map>) {
        slot_map(std::move(other)).swap(*this);
        return *this;
    }
    ~slot_map() {
        if constexpr (!std::is_trivially_destructible_v<T>) clear();
    }

    /// If this throws, no value or key changes. Needing more slots than `Key` can number is a broken precondition.
    template <class... Args>
    key_type emplace(Args&&... args) {
        key_type key = keys_.prepare();
        values_.emplace_back(std::forward<Args>(args)...);
        keys_.commit();
        return key;
    }
    key_type insert(const mapped_type& value) { return emplace(value); }
    key_type insert(mapped_type&& value) { return emplace(std::move(value)); }

    /// `end()` for a key that is stale or was never handed out.
    [[nodiscard]] iterator find(const key_type& key) { return find_in(values_, keys_.find(key)); }
    [[nodiscard]] const_iterator find(const key_type& key) const { return find_in(values_, keys_.find(key)); }
    [[nodiscard]] bool contains(const key_type& key) const { return keys_.find(key) != none; }

    /// A stale key is a broken precondition.
    reference operator[](const key_type& key) { return *find_unchecked(key); }
    const_reference operator[](const key_type& key) const { return *find_unchecked(key); }
    /// A stale key is a broken precondition. In spite of its standard name, it is checked.
    [[nodiscard]] iterator find_unchecked(const key_type& key) { return detail::iterator_at(values_, required(key)); }
    [[nodiscard]] const_iterator find_unchecked(const key_type& key) const {
        return detail::iterator_at(values_, required(key));
    }

    /// Throws `std::out_of_range` for a stale key. Without exceptions, that is a broken precondition.
    reference at(const key_type& key) { return *detail::iterator_at(values_, thrown(key)); }
    // NOLINTNEXTLINE(modernize-use-nodiscard): may be called for its check
    const_reference at(const key_type& key) const { return *detail::iterator_at(values_, thrown(key)); }

    [[nodiscard]] key_type key_of(const_iterator value) const { return keys_.key_at(position_of(value)); }

    /// Returns how many values were erased: 0 for a stale key. If `T` moves without throwing, the value is destroyed
    /// last, so the destructor of something that it owns may use the map.
    size_type erase(const key_type& key) {
        const std::size_t position = keys_.find(key);
        if (position == none) return 0;
        destroy(key_table::slot_of(key), position);
        return 1;
    }
    /// Returns an iterator to the same place, where the last value now stands.
    iterator erase(const_iterator value) {
        const std::size_t position = position_of(value);
        destroy(keys_.owner(position), position);
        return at_or_end(position);
    }
    iterator erase(const_iterator first, const_iterator last) {
        const std::size_t from = detail::offset_between(cbegin(), first);
        std::size_t to = detail::offset_between(cbegin(), last);
        detail::require(from <= to && to <= size(), "slot_map::erase needs a range of this map");
        for (std::size_t left = size(); to-- > from; --left) {
            detail::require(size() == left, "a value cannot change its slot_map while a range is erased");
            destroy(keys_.owner(to), to);
        }
        return at_or_end(from);
    }
    /// Every key goes stale, before any value is destroyed, and stays so.
    void clear() noexcept {
        keys_.clear();
        values_.clear();
    }

    /// Swaps the places of two values. Each keeps its key.
    void swap(const_iterator a, const_iterator b) { swap_positions(position_of(a), position_of(b)); }

    /// Moves the values that satisfy `in_front` to the front and returns the end of them. Keys stay valid.
    template <class Predicate>
    iterator partition(Predicate in_front) {
        const auto holds = [&](std::size_t at) -> bool {
            return in_front(*detail::iterator_at(std::as_const(values_), at));
        };
        std::size_t low = 0;
        for (std::size_t high = size(); low < high; ++low) {
            if (holds(low)) continue;
            --high;
            while (high > low && !holds(high)) --high;
            if (high == low) break;
            swap_positions(low, high);
        }
        return detail::iterator_at(values_, low);
    }

    /// A stable sort. Keys stay valid. If `before` throws, the map is unchanged.
    template <class Compare>
    void sort(Compare before) {
        std::vector<std::size_t> source = detail::sorted_order(size(), [&](std::size_t a, std::size_t b) -> bool {
            return before(*detail::iterator_at(std::as_const(values_), a),
                          *detail::iterator_at(std::as_const(values_), b));
        });
        for (std::size_t start = 0; start < source.size(); ++start) {
            std::size_t at = start;
            for (; source[at] != start; at = std::exchange(source[at], at)) swap_positions(at, source[at]);
            source[at] = at;
        }
    }
    void sort() {
        sort([](const_reference a, const_reference b) { return a < b; });
    }

    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] size_type size() const noexcept { return values_.size(); }
    [[nodiscard]] size_type capacity() const
        requires requires(const container_type& values) { values.capacity(); }
    {
        return values_.capacity();
    }
    void reserve(size_type count) {
        keys_.reserve_values(count);
        detail::try_reserve(values_, count);
    }
    /// Slots are what keys index: in use, free or worn out. There are never fewer later.
    [[nodiscard]] size_type slot_count() const { return keys_.slot_count(); }
    void reserve_slots(size_type count) { keys_.reserve_slots(count); }

    iterator begin() noexcept { return values_.begin(); }
    iterator end() noexcept { return values_.end(); }
    const_iterator begin() const noexcept { return values_.begin(); }
    const_iterator end() const noexcept { return values_.end(); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }
    reverse_iterator rbegin() noexcept { return values_.rbegin(); }
    reverse_iterator rend() noexcept { return values_.rend(); }
    const_reverse_iterator rbegin() const noexcept { return values_.rbegin(); }
    const_reverse_iterator rend() const noexcept { return values_.rend(); }
    const_reverse_iterator crbegin() const noexcept { return rbegin(); }
    const_reverse_iterator crend() const noexcept { return rend(); }

    // NOLINTBEGIN(performance-noexcept-swap,bugprone-exception-escape): as the container's
    void swap(slot_map& other) noexcept(nothrow_swap) {
        using std::swap;
        swap(values_, other.values_);
        keys_.swap(other.keys_);
    }
    friend void swap(slot_map& a, slot_map& b) noexcept(nothrow_swap) { a.swap(b); }
    // NOLINTEND(performance-noexcept-swap,bugprone-exception-escape)

protected:
    /// The values, for a derived class. It must not add, remove or reorder any.
    container_type& c() & noexcept { return values_; }
    const container_type& c() const& noexcept { return values_; }
    container_type&& c() && noexcept { return std::move(values_); }
    const container_type&& c() const&& noexcept { return std::move(values_); }

private:
    static constexpr std::size_t none = key_table::none;

    template <class Values>
    static auto find_in(Values& values, std::size_t position) {
        return position != none ? detail::iterator_at(values, position) : values.end();
    }

    std::size_t required(const key_type& key) const {
        const std::size_t position = keys_.find(key);
        detail::require(position != none, "a slot_map was given a stale key where it needs a valid one: use find");
        return position;
    }

    std::size_t thrown(const key_type& key) const {
        const std::size_t position = keys_.find(key);
        if (position == none) detail::throw_stale_key();
        return position;
    }

    std::size_t position_of(const_iterator value) const {
        const std::size_t position = detail::offset_between(cbegin(), value);
        detail::require(position < size(), "a slot_map needs an iterator to one of its values, not end()");
        return position;
    }

    iterator at_or_end(std::size_t position) {
        return position < size() ? detail::iterator_at(values_, position) : end();
    }

    void destroy(std::size_t slot, std::size_t position) {
        if constexpr (!std::is_trivially_destructible_v<T> && std::is_nothrow_move_constructible_v<T> &&
                      std::is_nothrow_move_assignable_v<T>) {
            [[maybe_unused]] const T last_to_go(std::move(*detail::iterator_at(values_, position)));
            close_gap(slot, position);
        } else {
            close_gap(slot, position);
        }
    }

    void close_gap(std::size_t slot, std::size_t position) {
        if (position + 1 != size()) *detail::iterator_at(values_, position) = std::move(detail::last_of(values_));
        keys_.erase(slot, position);
        values_.pop_back();
    }

    void swap_positions(std::size_t a, std::size_t b) {
        if (a == b) return;
        using std::swap;
        swap(*detail::iterator_at(values_, a), *detail::iterator_at(values_, b));
        keys_.swap_positions(a, b);
    }

    container_type values_;
    key_table keys_;
};

} // namespace takt
