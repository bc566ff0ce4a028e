#pragma once

#include "poison.hpp"

#include <takt/base/type_info.hpp>
#include <takt/ecs/memory_ref.hpp>

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <utility>
#include <vector>

// How a world allocates: its memory resource, objects that live in it, and pools of equal blocks.
namespace takt::detail {

/// Keeps types that were made at run time alive. It ignores C++ types.
class type_keeper {
public:
    void keep(const type_info& type);
    /// Whether the type lives at least as long as this.
    [[nodiscard]] bool keeps(const type_info& type) const noexcept;

private:
    std::vector<std::shared_ptr<const void>> owners_;
};

/// Where a world and its snapshots get all their memory. Any thread may use it.
class world_memory final : public std::pmr::memory_resource {
public:
    static std::shared_ptr<world_memory> make(memory_ref upstream);
    explicit world_memory(memory_ref upstream) noexcept : upstream_(upstream) {}

    [[nodiscard]] memory_ref upstream() const noexcept { return upstream_; }

    /// All that the world has met. They are here since this outlives the world and its snapshots.
    type_keeper types;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    memory_ref upstream_;
};

/// For the shared objects that must not be allocated from something they own.
template <class T>
struct ref_allocator {
    using value_type = T;
    memory_ref memory;

    explicit ref_allocator(memory_ref from) noexcept : memory(from) {}
    template <class U>
    ref_allocator(const ref_allocator<U>& other) noexcept : memory(other.memory) {}

    T* allocate(std::size_t n) { return static_cast<T*>(memory.allocate(n * sizeof(T), alignof(T))); }
    void deallocate(T* block, std::size_t n) noexcept { memory.deallocate(block, n * sizeof(T), alignof(T)); }
};

template <class T>
struct resource_delete {
    std::pmr::memory_resource* memory;
    void operator()(T* object) const noexcept { std::pmr::polymorphic_allocator<>(memory).delete_object(object); }
};

/// An object that lives in a memory resource.
template <class T>
using owned = std::unique_ptr<T, resource_delete<T>>;

template <class T, class... Args>
owned<T> make_owned(std::pmr::memory_resource& memory, Args&&... args) {
    return {std::pmr::polymorphic_allocator<>(&memory).new_object<T>(std::forward<Args>(args)...), {&memory}};
}

/// Makes sure that `count` more elements can be added without allocating.
template <class Vector>
void make_room(Vector& items, std::size_t count = 1) {
    if (items.capacity() - items.size() < count) items.reserve(2 * items.size() + count);
}

/// Blocks of one size, cut from slabs that are kept until the pool goes. It keeps nothing inside a free block, so a
/// write through a reference to a component that has just been destroyed cannot damage it.
class block_pool {
public:
    block_pool(std::pmr::memory_resource& memory, std::size_t size, std::size_t alignment) noexcept;
    block_pool(block_pool&& other) noexcept : block_pool(*other.memory_, other.size_, other.alignment_) { swap(other); }
    block_pool& operator=(const block_pool&) = delete;
    ~block_pool();

    [[nodiscard]] void* take() {
        if (held_ != 0) return take_freed();
        if (fresh_ == fresh_end_) add_slab(0);
        return std::exchange(fresh_, fresh_ + size_);
    }
    void give_back(void* block) noexcept {
        if (held_ == top_->blocks) {
            top_ = top_->older;
            held_ = 0;
        }
        top_->freed()[held_++] = block;
        set_poisoned(block, size_, true);
    }

    /// Only while the pool is exhausted. Zero lets the pool choose.
    void add_slab(std::size_t blocks);
    /// Each keeps its memory resource, so the two must free through the same `memory_ref`.
    void swap(block_pool& other) noexcept;

    [[nodiscard]] bool exhausted() const noexcept { return held_ == 0 && fresh_ == fresh_end_; }
    [[nodiscard]] std::size_t block_size() const noexcept { return size_; }
    [[nodiscard]] std::size_t alignment() const noexcept { return alignment_; }
    [[nodiscard]] std::size_t blocks() const noexcept { return blocks_; }
    [[nodiscard]] std::size_t bytes() const noexcept { return blocks_ * (size_ + sizeof(void*)); }

private:
    /// Stands after its blocks, and is followed by a pointer for each. Those of all slabs, from the newest on, are the
    /// stack of free blocks.
    struct slab {
        slab* older;
        slab* newer;
        std::size_t blocks;

        void** freed() noexcept { return reinterpret_cast<void**>(this + 1); }
    };

    void* take_freed() noexcept {
        void* block = top_->freed()[--held_];
        set_poisoned(block, size_, false);
        if (held_ == 0 && top_->newer != nullptr) {
            top_ = top_->newer;
            held_ = top_->blocks;
        }
        return block;
    }
    [[nodiscard]] std::size_t slab_size(std::size_t count) const noexcept {
        return count * (size_ + sizeof(void*)) + sizeof(slab);
    }

    std::pmr::memory_resource* memory_;
    std::size_t alignment_;
    std::size_t size_;
    std::size_t blocks_ = 0;
    slab* top_ = nullptr;  ///< Where the stack ends,
    std::size_t held_ = 0; ///< and after how many of that slab's pointers. Zero only while the stack is empty.
    std::byte* fresh_ = nullptr;
    std::byte* fresh_end_ = nullptr;
    slab* slabs_ = nullptr;
};

} // namespace takt::detail
