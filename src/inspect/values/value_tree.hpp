#pragma once

// A value as a bounded tree of texts with paths, and a type as a list of its leaves.
// It is for a view that cannot read the app's memory, as the explorer's page cannot.

#include "place.hpp"

namespace takt::detail::inspector {

/// docs/explorer-rpc.md describes the members.
struct value_node {
    std::string name, path, type;
    std::string_view kind;
    bool editable = false;
    std::optional<std::string> text = {};
    std::vector<std::string> options = {};
    entity target = {};                   ///< If it is a handle.
    std::optional<std::size_t> size = {}; ///< Nothing for a kind without parts.
    std::size_t offset = 0;
    std::optional<bool> resizable = {};
    std::vector<value_node> children = {};
};

/// A part of a list.
struct list_window {
    std::size_t offset = 0;
    std::size_t limit = 0;

    /// Clamped to a list's length.
    [[nodiscard]] std::size_t begin(std::size_t size) const noexcept { return std::min(offset, size); }
    [[nodiscard]] std::size_t end(std::size_t size) const noexcept {
        return begin(size) + std::min(limit, size - begin(size));
    }
};

/// How many elements come with a list that was not itself asked for.
inline constexpr std::size_t first_elements = 20;

/// `window` picks the parts of the value itself. Without it a record comes whole, and a list with its first elements.
result<value_node> tree_of(const takt::world& world, const place& where, bool may_edit,
                           std::optional<list_window> window = {});

struct leaf {
    std::string steps;
    std::string type;
    std::string_view kind;
};

inline constexpr std::size_t most_leaves = 64;

/// Nested structs and short arrays are opened. A tag has none.
[[nodiscard]] std::vector<leaf> leaves_of(const type_info& type);

/// Skips elements until so many are left.
void advance_to(element_cursor& rest, std::size_t left) noexcept;
/// Such as `["wood"]`, for an element of a set or map.
[[nodiscard]] std::string key_step(const_list keyed, const_value element);

} // namespace takt::detail::inspector
