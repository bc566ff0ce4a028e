#pragma once

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/slot_table.hpp>
#include <takt/base/precondition.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace takt::detail {

/// Maps the keys of a slot_map to positions 0 to size - 1, and back. It knows nothing of the values.
///
/// Free slots have positions too, from `size` on, in the order they will be used. So no key finds a free slot, not even
/// one from a copy of the map, and there is no free list. A slot gets its next generation, from 1, when it is used.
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
        if (index >= slots_.size()) return none;
        return slots_.find(static_cast<std::size_t>(index), static_cast<std::uint64_t>(generation_of(key)), size_);
    }

    [[nodiscard]] Key key_at(std::size_t position) const {
        const std::size_t index = owner(position);
        return make_key(index, slots_.generation_at(index));
    }

    /// The key must be valid.
    [[nodiscard]] static std::size_t slot_of(const Key& key) { return static_cast<std::size_t>(index_of(key)); }
    [[nodiscard]] std::size_t owner(std::size_t position) const {
        return static_cast<std::size_t>(*iterator_at(owners_, position));
    }
    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }

    /// The step of an insertion that can fail. The key is valid after `commit`, and never without it.
    Key prepare() {
        for (;; retire_next()) {
            if (size_ == owners_.size()) add_slot();
            const std::size_t index = owner(size_);
            const std::uint64_t generation = slots_.generation_at(index) + 1;
            if (generation != 0 && fits(0, generation)) [[likely]] {
                slots_.set_generation(index, generation);
                return make_key(index, generation);
            }
        }
    }
    void commit() noexcept { ++size_; }

    /// Ends the key of slot `index`, and gives its position to the last one.
    void erase(std::size_t index, std::size_t position) noexcept {
        const std::size_t last = --size_;
        place(owner(last), position);
        place(index, last);
    }

    void clear() noexcept { size_ = 0; }

    void swap_positions(std::size_t a, std::size_t b) noexcept {
        const std::size_t first = owner(a);
        place(owner(b), a);
        place(first, b);
    }

    void reserve_slots(std::size_t count) {
        if (count <= slots_.size()) return;
        require_index(count - 1);
        slots_.reserve(count);
        try_reserve(owners_, count);
        while (slots_.size() < count) add_slot();
    }

    /// Retired slots hold no value, so they do not count.
    void reserve_values(std::size_t count) {
        if (count <= owners_.size()) return;
        require_index(count - 1);
        reserve_slots(count + (slots_.size() - owners_.size()));
    }

    void swap(slot_keys& other) noexcept {
        using std::swap;
        slots_.swap(other.slots_);
        swap(owners_, other.owners_);
        swap(size_, other.size_);
    }

private:
    using table = slot_table<generation_type, Container>;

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

    static void require_index(std::uint64_t index) {
        require(fits(index, 1), "a slot_map ran out of indices: give its key type more bits");
        require(index < table::most_slots, "a slot_map cannot have more than 2^32 slots");
    }

    void place(std::size_t index, std::size_t position) noexcept {
        *iterator_at(owners_, position) = static_cast<index_type>(index);
        slots_.set_position(index, position);
    }

    void add_slot() {
        const std::size_t index = slots_.size();
        require_index(index);
        slots_.push_back(owners_.size());
        scope_guard undo([this] { slots_.pop_back(); });
        owners_.push_back(static_cast<index_type>(index));
        undo.dismiss();
    }

    // The next free slot has used its last generation, and is never handed out again.
    void retire_next() {
        slots_.set_generation(owner(size_), 0);
        place(static_cast<std::size_t>(last_of(owners_)), size_);
        owners_.pop_back();
    }

    table slots_;
    Container<index_type> owners_; ///< The slot of each position. Retired slots have none.
    std::size_t size_ = 0;
};

} // namespace takt::detail
