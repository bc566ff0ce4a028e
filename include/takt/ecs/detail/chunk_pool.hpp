#pragma once

#include <takt/ecs/detail/context.hpp>
#include <takt/ecs/detail/memory.hpp>

#include <array>
#include <cstdint>
#include <mutex>

namespace takt::detail {

/// The recording buffers of one world, shared by all its journals and threads.
class chunk_pool {
public:
    chunk_pool(std::pmr::memory_resource& memory, unsigned threads) noexcept : memory_(&memory), threads_(threads) {}

    /// An empty chunk with room for `size` bytes.
    [[nodiscard]] chunk* take(std::size_t size);
    /// Takes back a list of chunks, and returns a number that it has not returned before.
    std::uint64_t give_back(chunk* first) noexcept;
    /// Frees everything, if no chunk is in use.
    void shrink() noexcept;

private:
    std::pmr::memory_resource* memory_;
    unsigned threads_;
    std::mutex mutex_;
    std::array<owned<block_pool>, 32> by_size_{};
    std::size_t in_use_ = 0;
    std::uint64_t epoch_ = 0;
};

} // namespace takt::detail
