#pragma once

#include <takt/ecs/detail/store.hpp>

#include <memory_resource>
#include <vector>

// The hash table in which inline code finds a type's column or a spawn plan with one probe.
// `type_directory` and the spawn code fill it.
namespace takt::detail {

/// Open addressing, from the address of a per-type constant. It keeps the store's `index` pointing to itself.
class key_index {
public:
    key_index(store& world, std::pmr::memory_resource& memory);

    /// Null for a key that was never added.
    [[nodiscard]] void* find(const void* key, std::uint32_t bucket) const noexcept;
    void add(const void* key, std::uint32_t bucket, void* found);
    /// Takes out every key that leads to `found`.
    void remove(const void* found) noexcept;

private:
    void grow(std::size_t size);
    void place(store::entry item, std::uint32_t bucket) noexcept;

    store& world_;
    std::pmr::vector<store::entry> entries_;
    std::pmr::vector<std::uint32_t> buckets_;
    std::size_t count_ = 0;
};

} // namespace takt::detail
