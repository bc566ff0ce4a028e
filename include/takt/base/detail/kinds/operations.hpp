#pragma once

// What the walker can do with containers, variants and converted types whose C++ type it does not know.
// `type_of` fills these tables, and only the walker reads them.

#include <cstddef>
#include <span>
#include <string>

namespace takt {
struct type_info;
}

namespace takt::detail {

using type_getter = const type_info& (*)() noexcept;

template <class Item, std::size_t Count>
struct item_table {
    Item items[Count + 1];
    [[nodiscard]] constexpr std::span<const Item> view() const noexcept { return {items, Count}; }
};

/// A list, set or map. An operation that the container does not have, or that its elements do not allow, is null.
struct collection_info {
    type_getter element; ///< As it is made and saved. For a map, a pair whose key is not const.
    type_getter held;    ///< As it lies in the container.
    std::size_t (*size)(const void* object) noexcept;
    /// Writes the address of each element in the container's own order, or for bits each as a `bool`.
    void (*gather)(const void* object, void* out) noexcept;

    void* (*at)(const void* object, std::size_t index) noexcept;
    void (*resize)(void* object, std::size_t size);
    bool (*bit)(const void* object, std::size_t index) noexcept;
    void (*set_bit)(void* object, std::size_t index, bool on) noexcept;

    /// Empties a set or map. One with buckets then has at least `buckets` of them.
    void (*clear)(void* object, std::size_t buckets);
    /// Moves an `element` in, after those with an equal key. False if its key may not repeat.
    bool (*insert)(void* object, void* element);
    /// Constructs an `element` from a `held` one. The container must be cleared next.
    void (*take)(const void* held, void* at);

    bool unordered; ///< Its own order is not state.
    bool fixed;     ///< It always has `length` elements.
    bool paged;     ///< Its address is that of a `paged_store`.
    std::size_t length;
};

struct alternative_info {
    type_getter type;
    void* (*find)(const void* object) noexcept; ///< Null unless the object holds this alternative.
    void (*make)(void* object);                 ///< Null without a default constructor.
};

/// A variant, or a pointer to one of the classes of a TAKT_DERIVED.
struct choice_info {
    std::span<const alternative_info> alternatives;
};

/// A type whose `takt::stored_as` converts.
struct conversion_info {
    type_getter stored;
    void (*to_stored)(const void* object, void* at);
    /// Moves from `stored`. False, with a cause and no change, if it is refused. With a null object it only checks.
    bool (*from_stored)(void* stored, void* object, std::string& cause);
};

} // namespace takt::detail
