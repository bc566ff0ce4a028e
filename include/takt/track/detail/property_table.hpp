#pragma once

#include <takt/base/type_info.hpp>
#include <takt/track/direction.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// The lists of a track's properties, with their types erased.
// `track` holds one, and the track files read and write through it.
namespace takt::detail {

/// One list's two arrays.
struct raw_list {
    const void* positions;
    const void* values;
    std::size_t size;
};

/// What a track needs of a property type whose name it has forgotten. `lists` is what `properties<P>()` returns.
struct property_type {
    const type_info* type;
    std::uint64_t name_hash; ///< 0 for an undescribed type, which is known by its address.
    bool per_direction;
    void* (*create)();
    void* (*clone)(const void* lists); ///< Null if the property cannot be copied.
    void (*destroy)(void* lists) noexcept;
    void (*take)(void* lists, void* source) noexcept; ///< Moves the entries; without a source, empties `lists`.
    raw_list (*view)(const void* lists, direction way) noexcept;
    const char* (*reversal_problem)(const void* lists, const void* low, const void* high); ///< Null if there is none.
    void (*reverse)(void* lists, const void* low, const void* high);
};

/// A property from a file whose type the program did not name, kept so that saving loses nothing.
struct unknown_property {
    std::string name;
    std::string lists; ///< Its lists as in a JSON track file, with commas between.
};

/// A track's lists by property type: a hash table, so that no type needs a global number.
class property_table {
public:
    struct slot {
        const property_type* property = nullptr; ///< Null in a free slot.
        void* lists = nullptr;
    };

    property_table() = default;
    property_table(const property_table& other);
    property_table(property_table&& other) noexcept;
    property_table& operator=(property_table other) noexcept;
    ~property_table();

    [[nodiscard]] void* find(const property_type& property) const {
        if (slots_.empty()) return nullptr;
        const slot& home = slots_[home_of(property)];
        return home.property == &property ? home.lists : probe(property);
    }

    /// Makes the lists of a type that `find` does not know.
    void* insert(const property_type& property);

    /// Like a move, but the lists that this table has stay where they are. If it throws, no entry has changed.
    void take_entries(property_table& source);

    void reverse(const void* low, const void* high);

    /// In no fixed order, and with the free ones.
    [[nodiscard]] std::span<const slot> all_slots() const noexcept { return slots_; }

    std::vector<unknown_property> unknown;

private:
    [[nodiscard]] std::size_t home_of(const property_type& property) const noexcept {
        const std::uint64_t key =
            property.name_hash != 0 ? property.name_hash : reinterpret_cast<std::uintptr_t>(property.type);
        return static_cast<std::size_t>((key * 0x9E3779B97F4A7C15U) >> 40U) & (slots_.size() - 1);
    }
    [[nodiscard]] void* probe(const property_type& property) const;
    void place(slot filled) noexcept;

    std::vector<slot> slots_; ///< None or a power of two, at most half of them used.
    std::size_t used_ = 0;
};

} // namespace takt::detail
