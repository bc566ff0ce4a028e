#pragma once

#include <takt/track/detail/property_type.hpp>
#include <takt/track/intervals.hpp>

#include <string>
#include <vector>

namespace takt {

/// Typed properties along a line. `Position` is a number, a `std::chrono` duration or a unit type.
///
///     struct gradient { double slope; void reverse() { slope = -slope; } };         // shared by both directions
///     struct limit { static constexpr bool per_direction = true; double speed; };   // one list for each
///
///     takt::track<double> line;
///     line.properties<gradient>().add(0, {0.012});
///     line.properties<limit>().backward().add(900, {25});
///     const limit* in_force = line.properties<limit>().backward().at(450);
///
/// A track is a value: a copy has its own lists. A const track never changes and can be read from many threads.
template <class Position>
class track {
public:
    /// A `property_list`, or `directed_lists` if the property has `static constexpr bool per_direction = true;`.
    /// It is made on first use and found in O(1). The reference lasts until the track is assigned to or destroyed.
    template <class Property>
    [[nodiscard]] detail::lists_of<Position, Property>& properties() {
        const detail::property_type& type = detail::property_type_of<Position, Property>;
        void* lists = table_.find(type);
        return *static_cast<detail::lists_of<Position, Property>*>(lists != nullptr ? lists : table_.insert(type));
    }

    /// For a property that was never used, a list that stays empty.
    template <class Property>
    [[nodiscard]] const detail::lists_of<Position, Property>& properties() const {
        using lists = detail::lists_of<Position, Property>;
        if (const void* found = table_.find(detail::property_type_of<Position, Property>))
            return *static_cast<const lists*>(found);
        static const lists none{};
        return none;
    }

    /// Turns the track round, so that `low` and `high` change places and so do the two directions. A shared property
    /// keeps its stretch of the line or, with `static constexpr bool is_point = true;`, its point. A property's
    /// `void reverse()`, if it has one, is called on each value.
    ///
    /// All entries must lie from `low` to `high`, a shared list of stretches must start at `low`, and the track must
    /// hold no unknown properties.
    void reverse(Position low, Position high) {
        // NOLINTNEXTLINE(misc-redundant-expression): x - x is NaN for NaN and the infinities
        detail::require(low - low == high - high && low <= high,
                        "track::reverse needs two finite ends, the lower first");
        table_.reverse(&low, &high);
    }

    /// The names of the properties that were loaded from a file without their types. Saving writes them back.
    [[nodiscard]] std::vector<std::string> unknown_properties() const {
        std::vector<std::string> names;
        names.reserve(table_.unknown.size());
        for (const detail::unknown_property& property : table_.unknown) names.push_back(property.name);
        return names;
    }

    void erase_unknown_properties() noexcept { table_.unknown.clear(); }

private:
    friend detail::track_access;

    detail::property_table table_;
};

} // namespace takt
