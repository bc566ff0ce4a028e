#pragma once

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
/// A slot's generation is odd while it is in use, so no key finds a free slot: not a default one, and not one from a
/// copy of the map.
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
        return found.generation == generation && (generation & 1) != 0 ? static_cast<std::size_t>(found.link) : none;
    }

    [[nodiscard]] Key key_at(std::size_t position) const {
        const std::size_t index = owner(position);
        return make_key(index, static_cast<std::uint64_t>(iterator_at(slots_, index)->generation));
    }

    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }

    /// The steps of an insertion that can fail. `commit` or `cancel` must follow.
    void prepare() {
        if (free_ == none) {
            require(fits(slots_.size(), 1), out_of_indices);
            slots_.push_back(slot{static_cast<index_type>(slots_.size()), 0});
            free_ = slots_.size() - 1;
        }
        owners_.push_back(static_cast<index_type>(free_));
    }
    void cancel() noexcept { owners_.pop_back(); }
    Key commit() {
        const std::size_t index = free_;
        slot& taken = *iterator_at(slots_, index);
        const auto next = static_cast<std::size_t>(taken.link);
        free_ = next == index ? none : next;
        taken.link = static_cast<index_type>(owners_.size() - 1);
        ++taken.generation;
        return make_key(index, static_cast<std::uint64_t>(taken.generation));
    }

    /// Ends the key of slot `index`, and gives its position to the last one.
    void erase(std::size_t index, std::size_t position) noexcept {
        const index_type moved = owners_.back();
        *iterator_at(owners_, position) = moved;
        iterator_at(slots_, static_cast<std::size_t>(moved))->link = static_cast<index_type>(position);
        owners_.pop_back();
        release(index);
    }
    void erase(const Key& key, std::size_t position) noexcept {
        erase(static_cast<std::size_t>(index_of(key)), position);
    }
    void erase_at(std::size_t position) noexcept { erase(owner(position), position); }

    void clear() noexcept {
        for (; !owners_.empty(); owners_.pop_back()) release(static_cast<std::size_t>(owners_.back()));
    }

    void swap_positions(std::size_t a, std::size_t b) noexcept {
        std::swap(*iterator_at(owners_, a), *iterator_at(owners_, b));
        iterator_at(slots_, owner(a))->link = static_cast<index_type>(a);
        iterator_at(slots_, owner(b))->link = static_cast<index_type>(b);
    }

    void reserve_positions(std::size_t count) { try_reserve(owners_, count); }

    void reserve_slots(std::size_t count) {
        if (count <= slots_.size()) return;
        require(fits(count - 1, 1), out_of_indices);
        try_reserve(slots_, count);
        // Each new slot goes behind the one before, so that they are used in rising order.
        for (std::size_t previous = none; slots_.size() < count; previous = slots_.size() - 1) {
            const std::size_t index = slots_.size();
            const std::size_t next = previous == none ? free_ : static_cast<std::size_t>(slots_.back().link);
            slots_.push_back(slot{static_cast<index_type>(next == previous || next == none ? index : next), 0});
            if (previous == none)
                free_ = index;
            else
                iterator_at(slots_, previous)->link = static_cast<index_type>(index);
        }
    }

    void swap(slot_keys& other) noexcept {
        using std::swap;
        swap(slots_, other.slots_);
        swap(owners_, other.owners_);
        swap(free_, other.free_);
    }

private:
    struct slot {
        index_type link; ///< In use: the position. Free: the next free slot, or itself if there is none.
        generation_type generation;
    };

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

    [[nodiscard]] std::size_t owner(std::size_t position) const {
        return static_cast<std::size_t>(*iterator_at(owners_, position));
    }

    // A slot that has used up its generations is never handed out again.
    void release(std::size_t index) noexcept {
        slot& freed = *iterator_at(slots_, index);
        if (!fits(0, static_cast<std::uint64_t>(freed.generation) + 2)) [[unlikely]] {
            freed.generation = 0;
            return;
        }
        ++freed.generation;
        freed.link = static_cast<index_type>(free_ == none ? index : free_);
        free_ = index;
    }

    Container<slot> slots_;
    Container<index_type> owners_; ///< The slot of each position.
    std::size_t free_ = none;
};

} // namespace takt::detail
