#include <takt/base/detail/values/value.hpp>

#include <bit>
#include <memory>

namespace takt::detail {
namespace {

struct memory_block {
    memory_block* next;
    std::size_t size; ///< Of the bytes that follow.
};

struct free_list {
    memory_block* first = nullptr;
    bool closed = false; ///< The thread is ending, but a destructor may still walk a value.
};
constinit thread_local free_list free_blocks;

struct block_list_closer {
    block_list_closer() = default;
    block_list_closer(const block_list_closer&) = delete;
    block_list_closer& operator=(const block_list_closer&) = delete;
    ~block_list_closer() {
        free_blocks.closed = true;
        while (free_blocks.first != nullptr)
            ::operator delete(std::exchange(free_blocks.first, free_blocks.first->next));
    }
};

TAKT_DETAIL_NOINLINE memory_block* new_block(std::size_t size) {
    if (!free_blocks.closed) {
        [[maybe_unused]] thread_local const block_list_closer closer;
    }
    size = std::bit_ceil(size | 255);
    return ::new (::operator new(sizeof(memory_block) + size)) memory_block{nullptr, size};
}

} // namespace

borrowed_memory::borrowed_memory(std::size_t size, std::size_t alignment) {
    std::size_t room = size + alignment;
    memory_block* block = free_blocks.first;
    if (block != nullptr) free_blocks.first = block->next;
    if (block == nullptr || block->size < room) {
        ::operator delete(block);
        block = new_block(room);
    }
    block_ = block;
    data_ = block + 1;
    std::align(alignment, size, data_, room);
}

void borrowed_memory::give_back() noexcept {
    auto* const block = static_cast<memory_block*>(block_);
    if (free_blocks.closed) return ::operator delete(block);
    block->next = std::exchange(free_blocks.first, block);
}

std::string stored_copy::move_to(void* object) const {
    std::string cause;
    if (how_.from_stored(get().address, object, cause)) return {};
    return cause.empty() ? "takt::stored_as::from_stored refuses the value" : cause;
}

} // namespace takt::detail
