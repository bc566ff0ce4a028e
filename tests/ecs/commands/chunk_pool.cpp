#include "ecs/commands/chunk_pool.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace ecs_tests::chunks {

using takt::detail::chunk;
using takt::detail::chunk_pool;

struct counting_memory final : std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        held += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        held -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t held = 0;
};

/// A list in which each chunk holds `mark`.
chunk* take_marked(chunk_pool& pool, int count, std::byte mark) {
    chunk* list = nullptr;
    while (count-- != 0) {
        chunk* fresh = pool.take(1);
        *fresh->cursor = mark;
        fresh->next = std::exchange(list, fresh);
    }
    return list;
}

TEST(chunk_pool, never_gives_one_chunk_to_two_threads_nor_grows_while_some_are_spare) {
    counting_memory memory;
    chunk_pool pool{memory, 1};
    pool.give_back(take_marked(pool, 16, {}));
    const std::size_t warm = memory.held;
    std::atomic<int> foreign{0};
    std::vector<std::thread> threads;
    for (const std::byte mark : {std::byte{1}, std::byte{2}, std::byte{3}, std::byte{4}})
        threads.emplace_back([&, mark] {
            for (int round = 0; round != 2000; ++round) {
                chunk* const list = take_marked(pool, round % 4, mark);
                if (round % 64 == 3) std::this_thread::yield();
                for (const chunk* each = list; each != nullptr; each = each->next)
                    foreign += *each->cursor != mark ? 1 : 0;
                pool.give_back(list);
            }
        });
    for (std::thread& each : threads) each.join();
    EXPECT_EQ(foreign, 0);
    EXPECT_EQ(memory.held, warm);
}

TEST(chunk_pool, frees_everything_only_when_no_chunk_is_in_use) {
    counting_memory memory;
    chunk_pool pool{memory, 2};
    chunk* const large = pool.take(100'000);
    EXPECT_GE(large->end - large->cursor, 100'000);
    pool.give_back(take_marked(pool, 3, {}));
    pool.shrink();
    EXPECT_NE(memory.held, 0U);
    large->next = take_marked(pool, 2, {});
    pool.give_back(large);
    pool.shrink();
    EXPECT_EQ(memory.held, 0U);
}

} // namespace ecs_tests::chunks
