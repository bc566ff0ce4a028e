#pragma once

#include <takt/track/property_list.hpp>

namespace takt {

/// The two lists of a property that is kept per direction. An entry is like a sign beside the line: it takes effect
/// where a traveller in its direction reaches it, so a backward entry is in force at and below its position.
template <class Position, class Property>
class directed_lists {
public:
    using list = property_list<Position, Property>;

    [[nodiscard]] list& forward() noexcept { return forward_; }
    [[nodiscard]] const list& forward() const noexcept { return forward_; }
    [[nodiscard]] list& backward() noexcept { return backward_; }
    [[nodiscard]] const list& backward() const noexcept { return backward_; }
    [[nodiscard]] list& operator[](direction way) noexcept { return way == direction::forward ? forward_ : backward_; }
    [[nodiscard]] const list& operator[](direction way) const noexcept {
        return way == direction::forward ? forward_ : backward_;
    }

    /// \cond
    // The commonest calls without a direction get a sentence in place of "no member named ...".
    template <class... Args>
    const Property* at(const Args&...) const {
        return needs_direction<Args...>();
    }
    template <class At>
    void add(const At&, const Property&) const {
        needs_direction<At>();
    }
    /// \endcond

private:
    template <class... Args>
    static const Property* needs_direction() {
        static_assert(detail::always_false<Property, Args...>,
                      "this property is kept per direction: ask for .forward(), .backward() or [direction] first");
        return nullptr;
    }

    list forward_{direction::forward};
    list backward_{direction::backward};
};

} // namespace takt
