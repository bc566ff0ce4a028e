#pragma once

#include "ecs/storage/memory.hpp"

#include <takt/ecs/detail/match_list.hpp>

#include <mutex>

// The buffers behind each `match_list`, kept by the world so that a warmed-up call allocates nothing.
// They are no state: what is left in them from one call makes the next faster, and never different.
namespace takt::detail {

/// Uninitialised memory that only grows, and forgets its contents when it does.
class raw_buffer {
public:
    explicit raw_buffer(std::pmr::memory_resource& memory) noexcept : memory_(&memory) {}
    raw_buffer(const raw_buffer&) = delete;
    raw_buffer& operator=(const raw_buffer&) = delete;
    ~raw_buffer();

    [[nodiscard]] void* room(std::size_t size, std::size_t alignment);
    template <class T>
    [[nodiscard]] T* room_for(std::size_t count) {
        return static_cast<T*>(room(count * sizeof(T), alignof(T)));
    }

private:
    std::pmr::memory_resource* memory_;
    void* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t alignment_ = 64;
};

struct match_buffers {
    match_buffers(std::pmr::memory_resource& memory, const void* first_user)
        : user(first_user), pages(&memory), ranks(memory), generations(memory), values(memory), order(&memory),
          ordered_pages(&memory), sorting(memory) {}

    const void* user;
    bool lent = false;
    std::pmr::vector<matched_page> pages;
    raw_buffer ranks;
    raw_buffer generations;
    raw_buffer values;

    std::pmr::vector<std::uint32_t> order;        ///< The result of the last sort.
    std::pmr::vector<matched_page> ordered_pages; ///< The same indices, by page.
    raw_buffer sorting;
};

/// Any thread may use it.
class match_pool {
public:
    explicit match_pool(std::pmr::memory_resource& memory) : all_(&memory) {}

    [[nodiscard]] match_buffers& lend(const void* user);
    void take_back(match_buffers& lent) noexcept;
    /// Frees those that are not lent.
    void shrink() noexcept;

private:
    std::mutex mutex_;
    std::pmr::vector<owned<match_buffers>> all_;
};

} // namespace takt::detail
