#pragma once

#include <takt/base/detail/member_parts.hpp>
#include <takt/ecs/detail/store.hpp>

#include <cstring>
#include <string_view> // the lightest header that declares std::hash

// What the plain code of an index needs to know of a field, and the calls into that code.
// `takt::field_index` is the typed layer over it.
namespace takt::detail {

class field_indexes;
class key_table;

/// A *key* is a value of the field.
struct field_description {
    const type_info* component;
    const type_info* key;
    const void* (*key_in)(const void* component) noexcept;
    std::uint64_t (*hash)(const void* key);
    bool (*equal)(const void* a, const void* b);
    /// The slots of a page whose field differs from the key that `known` has for them, or that have none there.
    std::uint64_t (*differing)(const cell& page, const void* const* known);
};

template <auto Field, class Component>
struct indexed_field {
    static_assert(std::is_base_of_v<member_owner<Field>, Component>,
                  "the component of a field_index must have the field");
    using component = Component;
    using key = std::remove_cv_t<typename member_parts<decltype(Field)>::value>;

    static constexpr bool has_hash = requires(const key& value) { std::hash<key>{}(value), value == value; };
    static_assert(!std::is_array_v<key> && is_copyable<key>() &&
                      (has_hash || std::has_unique_object_representations_v<key>),
                  "an indexed field must be copyable, and either have std::hash and ==, or be a struct of integers "
                  "without padding");

    static const void* key_in(const void* value) noexcept {
        return __builtin_addressof(static_cast<const component*>(value)->*Field);
    }
    static std::uint64_t hash(const void* value) {
        if constexpr (has_hash)
            return std::hash<key>{}(*static_cast<const key*>(value));
        else
            return std::hash<std::string_view>{}({static_cast<const char*>(value), sizeof(key)});
    }
    static bool equal(const void* a, const void* b) {
        if constexpr (has_hash)
            return *static_cast<const key*>(a) == *static_cast<const key*>(b);
        else
            return std::memcmp(a, b, sizeof(key)) == 0;
    }
    static std::uint64_t differing(const cell& page, const void* const* known) {
        std::uint64_t found = 0;
        for (std::uint64_t rest = page.mask; rest != 0; rest &= rest - 1) {
            const std::size_t slot = lowest_slot(rest);
            const void* now = key_in(value_at<const component>(page.data, page.mask, slot));
            if (known[slot] == nullptr || !equal(now, known[slot])) found |= bit_at(slot);
        }
        return found;
    }

    static constexpr field_description description{
        &type_of<component>(), &type_of<key>(), &key_in, &hash, &equal, &differing};
};

/// One index of one world.
class field_lookup {
public:
    field_lookup() noexcept = default;
    /// Finds or makes the index. It follows every write until `start_system`.
    field_lookup(store& world, const field_description& field);

    /// Also looks at the pages that references from before earlier lookups may have written.
    void catch_up() const;
    /// Brings the index up to date while no writable reference is out. Unless `follow` is set, it then stays so.
    void start_system(bool follow);

    [[nodiscard]] const store& world() const noexcept { return *world_; }
    [[nodiscard]] bool follows() const noexcept { return follows_; }
    [[nodiscard]] std::size_t count(const void* key) const;
    /// The first page with the key at or after index `from`: sets `page` and returns those slots, or zero.
    [[nodiscard]] std::uint64_t seek(const void* key, std::uint32_t from, std::uint32_t& page) const;

private:
    store* world_ = nullptr;
    field_indexes* all_ = nullptr;
    const key_table* table_ = nullptr;
    bool follows_ = true;
};

} // namespace takt::detail
