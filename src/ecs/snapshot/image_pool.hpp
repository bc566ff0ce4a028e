#pragma once

#include "ecs/storage/memory.hpp"

// The memory in which a `snapshot_store` keeps its copies of pages and resources.
namespace takt::detail {

class image_pool;

/// A copy of one page of values, or of one resource slot, shared by all snapshots in which it is the same.
struct value_image {
    std::size_t references;
    image_pool* home;
    value_image* next_spare;
    std::byte* values; ///< In slot order; those of a boxed type have no gaps between them.
};

/// Images of one size. Their values lie apart from them, back to back: so a run of pages is one copy, and sharing a
/// page does not touch it.
class image_pool {
public:
    image_pool(std::pmr::memory_resource& memory, std::size_t size, std::size_t alignment) noexcept
        : images_(memory, sizeof(value_image), alignof(value_image)), values_(memory, size, alignment) {}

    [[nodiscard]] value_image* take() {
        if (spares_ == nullptr) [[unlikely]] {
            if (images_.exhausted()) images_.add_slab(0);
            auto* values = static_cast<std::byte*>(values_.take());
            return ::new (images_.take()) value_image{1, this, nullptr, values};
        }
        spares_->references = 1;
        return std::exchange(spares_, spares_->next_spare);
    }
    void give_back(value_image* image) noexcept { image->next_spare = std::exchange(spares_, image); }

    /// The next `take` would allocate.
    [[nodiscard]] bool exhausted() const noexcept { return spares_ == nullptr && values_.exhausted(); }
    [[nodiscard]] std::size_t bytes() const noexcept { return values_.bytes(); }

private:
    value_image* spares_ = nullptr;
    block_pool images_;
    block_pool values_;
};

} // namespace takt::detail
