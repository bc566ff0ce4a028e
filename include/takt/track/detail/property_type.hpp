#pragma once

#include <takt/base/type_of.hpp>
#include <takt/track/detail/property_table.hpp>
#include <takt/track/directed_lists.hpp>

#include <type_traits>
#include <utility>

// What a property type says of itself, as the table of a track needs it.
// Only `track` uses it.
namespace takt::detail {

template <class Property>
constexpr bool is_per_direction() noexcept {
    if constexpr (requires { Property::per_direction; })
        return Property::per_direction;
    else
        return false;
}

template <class Property>
concept point_property = requires { requires Property::is_point; };

template <class Position, class Property>
using lists_of = std::conditional_t<is_per_direction<Property>(), directed_lists<Position, Property>,
                                    property_list<Position, Property>>;

/// The insides of tracks and lists, for reversal and for track files.
struct track_access {
    template <class Track>
    static auto& table(Track& line) noexcept {
        return line.table_;
    }

    template <class Position, class Property>
    static void reverse(directed_lists<Position, Property>& lists, const Position& low, const Position& high) {
        lists.forward().swap_entries(lists.backward());
        mirror(lists.forward(), low, high);
        mirror(lists.backward(), low, high);
    }

    template <class Position, class Property>
    static void reverse(property_list<Position, Property>& list, const Position& low, const Position& high) {
        if (list.empty()) return;
        std::vector<Position>& positions = list.index_.positions;
        if constexpr (!point_property<Property>) { // a stretch will start where it now ends
            positions.erase(positions.begin());
            positions.push_back(high);
        }
        list.flip(0, list.size());
        mirror(list, low, high);
    }

    template <class Position, class Property>
    static void mirror(property_list<Position, Property>& list, const Position& low, const Position& high) {
        for (Position& position : list.index_.positions) position = mirrored(position, low, high);
        if constexpr (requires(Property& value) { value.reverse(); }) {
            static_assert(std::is_void_v<decltype(list.values_[0].reverse())>,
                          "a property's `void reverse()` changes the property in place and returns nothing");
            for (Property& value : list.values_) value.reverse();
        }
    }
};

template <class Position, class Property>
struct property_operations {
    using lists = lists_of<Position, Property>;

    template <class Lists>
    static auto& list_in(Lists& all, [[maybe_unused]] direction way) noexcept {
        if constexpr (is_per_direction<Property>())
            return all[way];
        else
            return all;
    }

    static void* create() { return new lists(); }
    static void* clone(const void* all) { return new lists(*static_cast<const lists*>(all)); }

    static void take(void* all, void* source) noexcept {
        lists none;
        *static_cast<lists*>(all) = std::move(source != nullptr ? *static_cast<lists*>(source) : none);
    }

    static raw_list view(const void* all, direction way) noexcept {
        const auto& list = list_in(*static_cast<const lists*>(all), way);
        return {list.positions().data(), list.values().data(), list.size()};
    }

    static const char* reversal_problem(const void* all, const void* low_end, const void* high_end) {
        const Position& low = *static_cast<const Position*>(low_end);
        const Position& high = *static_cast<const Position*>(high_end);
        for (const direction way : {direction::forward, direction::backward}) {
            const auto positions = list_in(*static_cast<const lists*>(all), way).positions();
            if (positions.empty()) continue;
            for (const Position& end : {positions.front(), positions.back()})
                if (end < low || high < end) return "every entry must lie between the two ends";
            if (!is_per_direction<Property>() && !point_property<Property> && low < positions.front())
                return "a shared list needs an entry at the low end, or its property needs "
                       "`static constexpr bool is_point = true;`";
        }
        return nullptr;
    }

    static void reverse(void* all, const void* low, const void* high) {
        track_access::reverse(*static_cast<lists*>(all), *static_cast<const Position*>(low),
                              *static_cast<const Position*>(high));
    }

    static constexpr property_type make() noexcept {
        property_type made{&type_of<Property>(),
                           0,
                           is_per_direction<Property>(),
                           &create,
                           nullptr,
                           [](void* all) noexcept { delete static_cast<lists*>(all); },
                           &take,
                           &view,
                           &reversal_problem,
                           &reverse};
        if constexpr (is_copyable<Property>()) made.clone = &clone;
        if constexpr (described<Property>) { // by name, so that another shared library finds the same list
            for (const char* c = description_of<Property>.name; *c != '\0' && *c != '<'; ++c)
                made.name_hash = (made.name_hash ^ static_cast<unsigned char>(*c)) * 0x100000001B3U;
        }
        return made;
    }
};

template <class Position, class Property>
inline constexpr property_type property_type_of = property_operations<Position, Property>::make();

} // namespace takt::detail
