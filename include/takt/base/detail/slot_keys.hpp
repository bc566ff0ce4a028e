#pragma once

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/precondition.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace takt::detail {

/// The iterator `offset` places behind the start of a container, with or without random access.
template <class Container>
auto iterator_at(Container& container, std::size_t offset) {
    auto at = container.begin();
    if constexpr (requires { at + 1; }) {
        return at + static_cast<typename Container::difference_type>(offset);
    } else {
        while (offset-- > 0) ++at;
        return at;
    }
}

template <class Iterator>
std::size_t offset_between(Iterator first, Iterator last) {
    if constexpr (requires { last - first; }) {
        return static_cast<std::size_t>(last - first);
    } else {
        std::size_t offset = 0;
        for (; first != last; ++first) ++offset;
        return offset;
    }
}

template <class Container>
void try_reserve([[maybe_unused]] Container& container, [[maybe_unused]] std::size_t count) {
    if constexpr (requires { container.reserve(count); }) container.reserve(count);
}

/// Maps the keys of a slot_map to positions 0 to size - 1, and back. It knows nothing of the values.
///
/// Free slots have positions too, from `size` on, in the order they will be used. So no key finds a free slot, not even
/// one from a copy of the map, and there is no free list. Generations start at 1, so a default key finds nothing.
template <class Key, template <class...> class Container>
class slot_keys {
    static auto index_of(const Key& key) {
        const auto& [index, generation] = key;
        return index;
    }
    static auto generation_of(const Key& key) {
        const auto& [index, generation] = key;
        return generation;
    }

public:
    using index_type = decltype(index_of(std::declval<Key>()));
    using generation_type = decltype(generation_of(std::declval<Key>()));
    static_assert(std::is_integral_v<index_type> && std::is_integral_v<generation_type>,
                  "a slot_map's key must unpack to two integers: index and generation");

    static constexpr std::size_t none = ~std::size_t{0};

    /// The key's position, or `none`.
    [[nodiscard]] std::size_t find(const Key& key) const {
        const auto index = static_cast<std::uint64_t>(index_of(key));
        const generation_type generation = generation_of(key);
        if (index >= slots_.size()) return none;
        const slot& found = *iterator_at(slots_, static_cast<std::size_t>(index));
        const auto position = static_cast<std::size_t>(found.position);
        return found.generation == generation && position < size_ ? position : none;
    }

    [[nodiscard]] Key key_at(std::size_t position) const {
        const std::size_t index = owner(position);
        return make_key(index, static_cast<std::uint64_t>(iterator_at(slots_, index)->generation));
    }

    /// The key must be valid.
    [[nodiscard]] static std::size_t slot_of(const Key& key) { return static_cast<std::size_t>(index_of(key)); }
    [[nodiscard]] std::size_t owner(std::size_t position) const {
        return static_cast<std::size_t>(*iterator_at(owners_, position));
    }
    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }

    /// The step of an insertion that can fail.
    void prepare() {
        if (size_ == owners_.size()) add_slot();
    }
    Key commit() { return key_at(size_++); }

    /// Ends the key of slot `index`, and gives its position to the last one.
    void erase(std::size_t index, std::size_t position) noexcept {
        const std::size_t last = --size_;
        place(owner(last), position);
        place(index, last);
        next_generation(index, last);
    }

    void clear() noexcept {
        while (size_ != 0) {
            --size_;
            next_generation(owner(size_), size_);
        }
    }

    void swap_positions(std::size_t a, std::size_t b) noexcept {
        const std::size_t first = owner(a);
        place(owner(b), a);
        place(first, b);
    }

    void reserve_slots(std::size_t count) {
        if (count <= slots_.size()) return;
        require(fits(count - 1, 1), out_of_indices);
        try_reserve(slots_, count);
        try_reserve(owners_, count);
        while (slots_.size() < count) add_slot();
    }

    /// Worn-out slots hold no value, so they do not count.
    void reserve_values(std::size_t count) {
        if (count <= owners_.size()) return;
        require(fits(count - 1, 1), out_of_indices);
        reserve_slots(count + (slots_.size() - owners_.size()));
    }

    void swap(slot_keys& other) noexcept {
        using std::swap;
        swap(slots_, other.slots_);
        swap(owners_, other.owners_);
        swap(size_, other.size_);
    }

private:
    struct slot {
        index_type position;
        generation_type generation;
    };

    static constexpr auto greatest_position =
        static_cast<index_type>(~std::uint64_t{0} >> (64 - 8 * sizeof(index_type) + std::is_signed_v<index_type>));
    static constexpr const char* out_of_indices = "a slot_map ran out of indices: give its key type more bits";

#if defined(__GNUC__)
#pragma GCC diagnostic push // A key may be two bit-fields.
#pragma GCC diagnostic ignored "-Wconversion"
#endif
    static Key make_key(std::uint64_t index, std::uint64_t generation) {
        return Key{static_cast<index_type>(index), static_cast<generation_type>(generation)};
    }
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

    // Tried on a real key, since the type of a bit-field does not tell its width.
    static bool fits(std::uint64_t index, std::uint64_t generation) {
        const Key key = make_key(index, generation);
        return static_cast<std::uint64_t>(index_of(key)) == index &&
               static_cast<std::uint64_t>(generation_of(key)) == generation;
    }

    void place(std::size_t index, std::size_t position) noexcept {
        *iterator_at(owners_, position) = static_cast<index_type>(index);
        iterator_at(slots_, index)->position = static_cast<index_type>(position);
    }

    void add_slot() {
        const std::size_t index = slots_.size();
        require(fits(index, 1), out_of_indices);
        slots_.push_back(slot{static_cast<index_type>(owners_.size()), 1});
        scope_guard undo([this] { slots_.pop_back(); });
        owners_.push_back(static_cast<index_type>(index));
        undo.dismiss();
    }

    void next_generation(std::size_t index, std::size_t position) noexcept {
        slot& freed = *iterator_at(slots_, index);
        const std::uint64_t next = static_cast<std::uint64_t>(freed.generation) + 1;
        if (next != 0 && fits(0, next)) [[likely]] {
            freed.generation = static_cast<generation_type>(next);
            return;
        }
        // Worn out. With one slot fewer to fill, the size never passes the greatest position.
        place(static_cast<std::size_t>(owners_.back()), position);
        owners_.pop_back();
        freed.position = greatest_position;
    }

    Container<slot> slots_;
    Container<index_type> owners_; ///< The slot of each position. Worn-out slots have none.
    std::size_t size_ = 0;
};

} // namespace takt::detail
