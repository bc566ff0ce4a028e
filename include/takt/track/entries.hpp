#pragma once

#include <cstddef>
#include <span>

namespace takt {

/// A property and its position. False when a search found nothing. Valid until its list changes.
template <class Position, class Property>
struct track_entry {
    Position position{};
    const Property* value = nullptr;

    explicit operator bool() const noexcept { return value != nullptr; }
};

/// A run of a property list's entries, as two parallel arrays or, in a `for` loop, as `track_entry` values.
/// Valid until the list changes.
template <class Position, class Property>
struct track_entries {
    std::span<const Position> positions;
    std::span<const Property> values;

    /// \cond
    struct iterator {
        using value_type = track_entry<Position, Property>;
        using difference_type = std::ptrdiff_t;

        const Position* position = nullptr;
        const Property* value = nullptr;

        value_type operator*() const { return {*position, value}; }
        iterator& operator++() noexcept { return *this = {position + 1, value + 1}; }
        iterator operator++(int) noexcept { return {position++, value++}; }
        bool operator==(const iterator&) const = default;
    };
    /// \endcond

    [[nodiscard]] iterator begin() const noexcept { return {positions.data(), values.data()}; }
    [[nodiscard]] iterator end() const noexcept { return {positions.data() + size(), values.data() + size()}; }
    [[nodiscard]] std::size_t size() const noexcept { return positions.size(); }
    [[nodiscard]] bool empty() const noexcept { return positions.empty(); }
};

} // namespace takt
