#pragma once

// What the walker can do with containers, variants and converted types whose C++ type it does not know.
// `type_of` fills these tables, and only the walker reads them.

#include <takt/base/detail/kinds/operation.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace takt {
struct type_info;
}

namespace takt::detail {

using type_getter = nothrow_operation<const type_info&>;

template <class Item, std::size_t Count>
struct item_table {
    Item items[Count + 1];
    [[nodiscard]] constexpr std::span<const Item> view() const noexcept { return {items, Count}; }
};

/// A list, set or map. An operation that the container does not have, or that its elements do not allow, is null.
struct collection_info {
    type_getter element; ///< As it is made and saved. For a map, a pair whose key is not const.
    type_getter held;    ///< As it lies in the container.
    nothrow_operation<std::size_t, const void*> size;
    /// Writes the address of each element in the container's own order, or for bits each as a `bool`.
    nothrow_operation<void, const void*, void*> gather;

    nothrow_operation<void*, const void*, std::size_t> at;
    operation<void, void*, std::size_t> resize;
    nothrow_operation<bool, const void*, std::size_t> bit;
    nothrow_operation<void, void*, std::size_t, bool> set_bit;

    /// Empties a set or map. One with buckets then has at least `buckets` of them.
    operation<void, void*, std::size_t> clear;
    /// Moves an `element` into the object, after those with an equal key. False if its key may not repeat.
    operation<bool, void*, void*> insert;
    /// From a `held` one, constructs an `element` at the second address. The container must be cleared next.
    operation<void, const void*, void*> take;

    bool unordered; ///< Its own order is not state.
    bool fixed;     ///< It always has `length` elements.
    bool paged;     ///< Its address is that of a `paged_store`.
    std::size_t length;
};

struct alternative_info {
    type_getter type;
    nothrow_operation<void*, const void*> find; ///< Null unless the object holds this alternative.
    operation<void, void*> make;                ///< Null without a default constructor.
    const char* name = nullptr;                 ///< Null if it is named after its type.
};

/// A variant, or a pointer to one of the classes of a TAKT_DERIVED.
struct choice_info {
    std::span<const alternative_info> alternatives;
};

/// A type whose `takt::stored_as` converts.
struct conversion_info {
    type_getter stored;
    operation<void, const void*, void*> to_stored; ///< Constructs at the second address.
    /// Moves from the stored value to the object. False, with a cause and no change, if it is refused. With a null
    /// object it only checks.
    operation<bool, void*, void*, std::string&> from_stored;
};

} // namespace takt::detail
