#pragma once

#include <takt/base/type_of.hpp>
#include <takt/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

// The list of one entity's targets, or of its sources, in a relation with many targets.
// The relation's two components hold one each, and only the world changes them.
namespace takt::detail {

/// Items that each start with an entity, in the order of those. There is room at both ends, so that taking the first
/// away costs as little as taking the last. The members that take a type want that of the items.
struct link_array {
    std::byte* items = nullptr;
    std::uint32_t count = 0;
    std::uint32_t before = 0;   ///< Room for items in front of the first.
    std::uint32_t capacity = 0; ///< Counts that room too.

    [[nodiscard]] std::byte* at(std::size_t stride, std::size_t position) const noexcept {
        return items + position * stride;
    }
    [[nodiscard]] entity key(std::size_t stride, std::size_t position) const noexcept {
        return *static_cast<const entity*>(static_cast<const void*>(at(stride, position)));
    }
    /// How many items come before `e`.
    [[nodiscard]] std::size_t rank(std::size_t stride, entity e) const noexcept;
    /// The item that starts with `e`, or null.
    [[nodiscard]] void* find(std::size_t stride, entity e) const noexcept;

    /// Copies or moves `from` in; all or nothing.
    void* insert(const type_info& type, std::size_t position, const void* from, bool move);
    void erase(const type_info& type, std::size_t position) noexcept;
    void resize(const type_info& type, std::size_t size);
    void assign(const type_info& type, const link_array& from);
    void release(const type_info& type) noexcept;
};

/// Owns a `link_array`, and looks like a vector to hashes, saves and diffs.
template <class Item>
class link_items {
public:
    using value_type = Item;

    link_items() noexcept = default;
    link_items(const link_items& other) : link_items() { *this = other; }
    link_items(link_items&& other) noexcept : array_(std::exchange(other.array_, {})) {}
    link_items& operator=(const link_items& other) {
        if (this != &other) array_.assign(type_of<Item>(), other.array_);
        return *this;
    }
    link_items& operator=(link_items&& other) noexcept {
        std::swap(array_, other.array_);
        return *this;
    }
    ~link_items() { array_.release(type_of<Item>()); }

    [[nodiscard]] Item* data() noexcept { return static_cast<Item*>(static_cast<void*>(array_.items)); }
    [[nodiscard]] std::size_t size() const noexcept { return array_.count; }
    void resize(std::size_t size) { array_.resize(type_of<Item>(), size); }

private:
    link_array array_;
};

template <class Relation>
struct link_entry {
    entity target;
    Relation data;
};
template <class Relation>
TAKT_DESCRIBE_AS(link_entry<Relation>, "takt.link<Relation>", target, data);

} // namespace takt::detail
