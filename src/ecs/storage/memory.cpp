#include "memory.hpp"

#include <algorithm>
#include <mutex>
#include <new>

namespace takt {
namespace {

// One for all resources: an app's two worlds share theirs, and so may any others. Worlds allocate too rarely to
// contend.
std::mutex resource_mutex;

} // namespace

void* memory_ref::allocate(std::size_t size, std::size_t alignment) const {
    if (resource_ != nullptr) {
        const std::lock_guard lock(resource_mutex);
        return call_(resource_, nullptr, size, alignment);
    }
    if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__) return ::operator new(size);
    return ::operator new(size, std::align_val_t{alignment});
}

void memory_ref::deallocate(void* block, std::size_t size, std::size_t alignment) const noexcept {
    if (resource_ != nullptr) {
        const std::lock_guard lock(resource_mutex);
        call_(resource_, block, size, alignment);
    } else if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
        ::operator delete(block);
    } else {
        ::operator delete(block, std::align_val_t{alignment});
    }
}

namespace detail {
namespace {

// Long enough for the prefetcher, and short enough that the last slab of a column wastes little.
constexpr std::size_t slab_bytes = std::size_t{256} << 10;

} // namespace

std::shared_ptr<world_memory> world_memory::make(memory_ref upstream) {
    return std::allocate_shared<world_memory>(ref_allocator<world_memory>(upstream), upstream);
}

void* world_memory::do_allocate(std::size_t size, std::size_t alignment) { return upstream_.allocate(size, alignment); }

void world_memory::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
    upstream_.deallocate(block, size, alignment);
}

block_pool::block_pool(std::pmr::memory_resource& memory, std::size_t size, std::size_t alignment) noexcept
    : memory_(&memory), alignment_(std::max(alignment, alignof(slab))),
      size_((size + alignment_ - 1) / alignment_ * alignment_) {}

block_pool::~block_pool() {
    while (slabs_ != nullptr) {
        const slab last = *slabs_;
        std::byte* const first = reinterpret_cast<std::byte*>(slabs_) - last.blocks * size_;
        set_poisoned(first, last.blocks * size_, false);
        memory_->deallocate(first, slab_size(last.blocks), alignment_);
        slabs_ = last.older;
    }
}

void block_pool::add_slab(std::size_t blocks) {
    if (blocks == 0) blocks = std::max<std::size_t>(1, std::min(blocks_, std::max(slab_bytes / size_, blocks_ / 32)));
    fresh_ = static_cast<std::byte*>(memory_->allocate(slab_size(blocks), alignment_));
    fresh_end_ = fresh_ + blocks * size_;
    top_ = ::new (fresh_end_) slab{slabs_, nullptr, blocks};
    if (slabs_ != nullptr) slabs_->newer = top_;
    slabs_ = top_;
    blocks_ += blocks;
}

void block_pool::swap(block_pool& other) noexcept {
    std::swap(alignment_, other.alignment_);
    std::swap(size_, other.size_);
    std::swap(blocks_, other.blocks_);
    std::swap(top_, other.top_);
    std::swap(held_, other.held_);
    std::swap(fresh_, other.fresh_);
    std::swap(fresh_end_, other.fresh_end_);
    std::swap(slabs_, other.slabs_);
}

} // namespace detail
} // namespace takt
