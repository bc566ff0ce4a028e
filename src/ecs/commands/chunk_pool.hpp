#pragma once

#include "ecs/storage/memory.hpp"
#include <takt/ecs/detail/context.hpp>

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

namespace takt::detail {

/// How finely a parallel loop is cut: enough to balance skewed work, and little enough that taking a piece costs
/// nothing beside running it.
inline constexpr std::size_t most_pieces = 256;

/// The recording buffers of one world, shared by all its journals and threads.
///
/// A used chunk goes back to a free list of the thread that filled it. That thread takes it again without a lock, and
/// finds it in its own cache. Only a thread whose free list is empty locks, to take from the others or from the memory
/// behind.
class chunk_pool {
public:
    chunk_pool(std::pmr::memory_resource& memory, unsigned threads) noexcept;

    /// An empty chunk with room for `size` bytes.
    [[nodiscard]] chunk* take(std::size_t size);
    /// Takes back a list of chunks, and returns a number that no pool has returned before.
    std::uint64_t give_back(chunk* first) noexcept;
    /// Frees everything, if no chunk is in use.
    void shrink() noexcept;

private:
    /// Chunks of the smallest size.
    struct alignas(64) free_list {
        void push(chunk* from, chunk* to) noexcept;
        /// It holds the whole list for a moment, which rules out the ABA problem but may hide chunks from others.
        [[nodiscard]] chunk* pop() noexcept;
        /// False also while a `pop` might be hiding some.
        [[nodiscard]] bool surely_empty() const noexcept;

        std::atomic<chunk*> first{nullptr};
        std::atomic<std::uint32_t> pops_begun{0};
        std::atomic<std::uint32_t> pops_ended{0};
    };

    [[nodiscard]] chunk* take_with_lock(std::size_t which);

    std::array<free_list, 16> free_lists_;
    std::pmr::memory_resource* memory_;
    unsigned threads_;
    std::mutex mutex_;
    std::array<owned<block_pool>, 32> by_size_{};
    std::size_t in_use_ = 0; ///< Counts those on the free lists.
    std::atomic<std::uint64_t> epoch_;
};

} // namespace takt::detail
