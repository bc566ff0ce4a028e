#include <takt/ecs/detail/memory.hpp>

#include <algorithm>
#include <new>

namespace takt {

void* memory_ref::allocate(std::size_t size, std::size_t alignment) const {
    if (resource_ != nullptr) return call_(resource_, nullptr, size, alignment);
    if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__) return ::operator new(size);
    return ::operator new(size, std::align_val_t{alignment});
}

void memory_ref::deallocate(void* block, std::size_t size, std::size_t alignment) const noexcept {
    if (resource_ != nullptr)
        call_(resource_, block, size, alignment);
    else if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__)
        ::operator delete(block);
    else
        ::operator delete(block, std::align_val_t{alignment});
}

namespace detail {
namespace {

// Long enough for the prefetcher, and short enough that the last slab of a column wastes little.
constexpr std::size_t slab_bytes = std::size_t{64} << 10;

} // namespace

std::shared_ptr<world_memory> world_memory::make(memory_ref upstream) {
    return std::allocate_shared<world_memory>(ref_allocator<world_memory>(upstream), upstream);
}

void* world_memory::do_allocate(std::size_t size, std::size_t alignment) {
    const std::lock_guard lock(mutex_);
    return upstream_.allocate(size, alignment);
}

void world_memory::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
    const std::lock_guard lock(mutex_);
    upstream_.deallocate(block, size, alignment);
}

struct block_pool::slab {
    slab* next;
    std::size_t block_bytes;
};

block_pool::block_pool(std::pmr::memory_resource& memory, std::size_t size, std::size_t alignment) noexcept
    : memory_(&memory), alignment_(std::max(alignment, alignof(slab))),
      size_((size + alignment_ - 1) / alignment_ * alignment_) {}

block_pool::~block_pool() {
    while (slabs_ != nullptr) {
        const slab last = *slabs_;
        memory_->deallocate(reinterpret_cast<std::byte*>(slabs_) - last.block_bytes, last.block_bytes + sizeof(slab),
                            alignment_);
        slabs_ = last.next;
    }
}

void block_pool::add_slab(std::size_t blocks) {
    if (blocks == 0) blocks = std::max<std::size_t>(1, std::min(blocks_, slab_bytes / size_));
    const std::size_t bytes = blocks * size_;
    fresh_ = static_cast<std::byte*>(memory_->allocate(bytes + sizeof(slab), alignment_));
    fresh_end_ = fresh_ + bytes;
    slabs_ = ::new (fresh_end_) slab{slabs_, bytes};
    blocks_ += blocks;
}

void block_pool::swap(block_pool& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(alignment_, other.alignment_);
    std::swap(size_, other.size_);
    std::swap(blocks_, other.blocks_);
    std::swap(free_, other.free_);
    std::swap(fresh_, other.fresh_);
    std::swap(fresh_end_, other.fresh_end_);
    std::swap(slabs_, other.slabs_);
}

} // namespace detail
} // namespace takt
