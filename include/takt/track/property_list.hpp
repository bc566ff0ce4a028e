#pragma once

#include <takt/track/detail/position_index.hpp>
#include <takt/track/entries.hpp>

#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace takt {

namespace detail {
struct track_access;
} // namespace detail

/// Properties of one type along a line, sorted in the list's order of travel.
///
/// An entry is *in force* from its position up to the next entry in that order; before the first, none is. Entries at
/// one position keep the order in which they were added, and the last is in force. Exactly on a boundary, a traveller
/// gets the stretch being entered. A NaN position is a broken precondition everywhere.
///
/// Pointers and views last until the list changes. Const members are safe from many threads at once.
template <class Position, class Property>
class property_list {
    static_assert(std::is_class_v<Property> && !std::is_const_v<Property>,
                  "a track property is a plain struct: wrap the value in one, as in `struct limit { double speed; };`");

public:
    using entry = track_entry<Position, Property>;
    using entries = track_entries<Position, Property>;

    property_list() = default;
    explicit property_list(direction order) noexcept { index_.order = order; }
    property_list(const property_list&) = default;
    property_list(property_list&&) noexcept = default;
    ~property_list() = default;

    /// Takes the entries of `other`, at the same positions, and keeps this list's order.
    property_list& operator=(property_list other) noexcept(std::is_nothrow_swappable_v<Property>) {
        if (other.order() != order()) {
            other.flip(0, other.size());
            for (std::size_t first = 0, last = 0; first < other.size(); first = last) { // equal positions turn back
                while (last < other.size() && other.positions()[last] == other.positions()[first]) ++last;
                other.flip(first, last);
            }
        }
        swap_entries(other);
        return *this;
    }

    /// Forward, but for the backward list of a per-direction property, whose positions descend. It never changes.
    [[nodiscard]] direction order() const noexcept { return index_.order; }
    [[nodiscard]] std::size_t size() const noexcept { return values_.size(); }
    [[nodiscard]] bool empty() const noexcept { return values_.empty(); }
    [[nodiscard]] std::span<const Position> positions() const noexcept { return index_.positions; }
    [[nodiscard]] std::span<const Property> values() const noexcept { return values_; }
    [[nodiscard]] std::span<Property> values() noexcept { return values_; }
    [[nodiscard]] auto begin() const noexcept { return entries{positions(), values()}.begin(); }
    [[nodiscard]] auto end() const noexcept { return entries{positions(), values()}.end(); }

    /// Adds an entry after any others at `position`. It moves the entries after it, so load many with `assign`.
    Property& add(Position position, Property value) {
        const auto rank = static_cast<std::ptrdiff_t>(index_.rank_after(position));
        require_room(size() + 1);
        // The positions get their room first: if anything throws, both arrays keep the same length.
        if (index_.positions.size() == index_.positions.capacity()) index_.positions.reserve(2 * size() + 4);
        Property& added = *values_.insert(values_.begin() + rank, std::move(value));
        index_.positions.insert(index_.positions.begin() + rank, position);
        return added;
    }

    /// `add`, with the property made from `args`.
    template <class... Args>
    Property& emplace(Position position, Args&&... args) {
        if constexpr (std::is_constructible_v<Property, Args...>)
            return add(position, Property(std::forward<Args>(args)...));
        else
            return add(position, Property{std::forward<Args>(args)...});
    }

    /// Makes `value` the only entry at `position`.
    Property& replace(Position position, Property value) {
        const std::size_t first = index_.rank_before(position);
        const std::size_t last = index_.rank_after(position);
        if (first == last) return add(position, std::move(value));
        values_[first] = std::move(value);
        erase_ranks(first + 1, last);
        return values_[first];
    }

    /// Erases the entries at `position` and returns their number.
    std::size_t erase(Position position) {
        return erase_ranks(index_.rank_before(position), index_.rank_after(position));
    }

    /// Erases the entries of `between(from, to)` and returns their number.
    std::size_t erase(Position from, Position to) {
        const auto [first, last] = index_.between(from, to);
        return erase_ranks(first, last);
    }

    void clear() noexcept {
        index_.positions.clear();
        values_.clear();
    }

    /// Replaces all entries with `unsorted`, in O(n log n). If it throws, the list is unchanged.
    void assign(std::vector<std::pair<Position, Property>> unsorted) {
        require_room(unsorted.size());
        for (const auto& item : unsorted) detail::require_position(item.first);
        property_list sorted(order());
        sorted.index_.positions.reserve(unsorted.size());
        sorted.values_.reserve(unsorted.size());
        const auto before = [&](std::uint32_t a, std::uint32_t b) {
            return index_.before(unsorted[a].first, unsorted[b].first);
        };
        for (const std::uint32_t i : detail::stable_order(unsorted.size(), before)) {
            sorted.index_.positions.push_back(unsorted[i].first);
            sorted.values_.push_back(std::move(unsorted[i].second));
        }
        swap_entries(sorted);
    }

    /// The property in force at `position`, or null. O(log n).
    [[nodiscard]] const Property* at(Position position) const { return in_force(index_.rank_after(position)); }

    /// The same for a traveller who may be going against the list's order. It differs only exactly on a boundary.
    [[nodiscard]] const Property* at(Position position, direction heading) const {
        return in_force(index_.rank_reached(position, heading));
    }

    /// The first entry after `position` in the list's order. Entries at `position` do not count.
    [[nodiscard]] entry next(Position position) const { return entry_at(index_.rank_after(position)); }

    /// The last entry before `position` in the list's order. Entries at `position` do not count.
    [[nodiscard]] entry previous(Position position) const { return entry_at(index_.rank_before(position) - 1); }

    /// The entries from `from` up to but without `to`, whichever is greater, in the list's order.
    [[nodiscard]] entries between(Position from, Position to) const {
        const auto [first, last] = index_.between(from, to);
        return {positions().subspan(first, last - first), values().subspan(first, last - first)};
    }

    /// The least `field` in force under an object that reaches from `rear` to `front`, or nothing if no property is.
    /// A stretch counts once the front reaches it and until the rear reaches its end. O(log n + entries covered).
    template <class Field, class Owner>
    [[nodiscard]] std::optional<Field> minimum(Position rear, Position front, Field Owner::* field) const {
        const direction heading = index_.heading(rear, front, order());
        std::size_t first = index_.rank_reached(rear, heading);
        std::size_t last = index_.rank_reached(front, heading);
        if (last < first) std::swap(first, last);
        std::optional<Field> least;
        for (std::size_t rank = first > 0 ? first : 1; rank <= last; ++rank) {
            if (rank < size() && index_.positions[rank - 1] == index_.positions[rank]) continue; // never in force
            const Field& candidate = values_[rank - 1].*field;
            if (!least || candidate < *least) least = candidate;
        }
        return least;
    }

    /// `field`, linear between the entries around `position` and constant beyond the ends; nothing if the list is
    /// empty. Two entries at one position make a jump. Whole numbers round to the nearest.
    template <class Field, class Owner>
    [[nodiscard]] std::optional<Field> interpolate(Position position, Field Owner::* field) const {
        const std::size_t rank = index_.rank_after(position);
        if (empty()) return std::nullopt;
        if (rank == 0 || rank == size()) return values_[rank == 0 ? 0 : rank - 1].*field;
        return detail::blended(values_[rank - 1].*field, values_[rank].*field,
                               detail::fraction_of_way(position, index_.positions[rank - 1], index_.positions[rank]));
    }

    /// Moves `cursor` to `position`, either way, and returns the property in force there, or null.
    /// O(1) for a short move and O(log n) for a jump.
    const Property* follow(track_cursor<Position>& cursor, Position position) const {
        return in_force(index_.move(cursor, position));
    }

    /// The same, and calls `passed(position, property)` for each entry that the cursor reaches, in the order met.
    /// A new cursor has not yet passed the entries at its own position. `passed` must not change the list.
    template <class Passed>
    const Property* follow(track_cursor<Position>& cursor, Position position, Passed&& passed) const {
        detail::require_position(cursor.position);
        const direction heading = index_.heading(cursor.position, position, cursor.heading);
        std::size_t rank = cursor.index;
        if (!index_.fits(rank, cursor.position)) // new, or the list has changed
            rank = index_.rank_reached(cursor.position, rank == UINT32_MAX ? opposite(heading) : cursor.heading);
        track_cursor<Position> next{cursor.position, cursor.heading, static_cast<std::uint32_t>(rank)};
        const std::size_t target = index_.move(next, position);
        cursor = next;
        for (const std::size_t count = size(); rank != target;) {
            const std::size_t crossed = rank < target ? rank++ : --rank;
            passed(Position(index_.positions[crossed]), values_[crossed]);
            detail::require(size() == count, "a property list must not change while a cursor reports what it passed");
        }
        return in_force(target);
    }

    /// \cond
    template <class Never = void>
    property_list& forward() const {
        return no_direction<Never>();
    }
    template <class Never = void>
    property_list& backward() const {
        return no_direction<Never>();
    }
    template <class Never = void>
    property_list& operator[](direction) const {
        return no_direction<Never>();
    }
    /// \endcond

private:
    friend detail::track_access;

    template <class Never>
    static auto no_direction() -> property_list& {
        static_assert(detail::always_false<Never, Property>,
                      "this property is shared by both directions: use the list itself, or give the property "
                      "`static constexpr bool per_direction = true;`");
        detail::fail("a shared property has no direction");
    }

    static void require_room(std::size_t count) {
        detail::require(count < UINT32_MAX, "a property list holds fewer than 2^32 - 1 entries");
    }

    [[nodiscard]] const Property* in_force(std::size_t rank) const noexcept {
        return rank == 0 ? nullptr : values_.data() + (rank - 1);
    }

    [[nodiscard]] entry entry_at(std::size_t index) const {
        return index < size() ? entry{index_.positions[index], values_.data() + index} : entry{};
    }

    void swap_entries(property_list& other) noexcept {
        index_.positions.swap(other.index_.positions);
        values_.swap(other.values_);
    }

    void flip(std::size_t first, std::size_t last) {
        for (; first + 1 < last; ++first, --last) {
            std::swap(index_.positions[first], index_.positions[last - 1]);
            std::swap(values_[first], values_[last - 1]);
        }
    }

    std::size_t erase_ranks(std::size_t first, std::size_t last) {
        const auto from = static_cast<std::ptrdiff_t>(first);
        const auto to = static_cast<std::ptrdiff_t>(last);
        values_.erase(values_.begin() + from, values_.begin() + to);
        index_.positions.erase(index_.positions.begin() + from, index_.positions.begin() + to);
        return last - first;
    }

    detail::position_index<Position> index_;
    std::vector<Property> values_;
};

} // namespace takt
