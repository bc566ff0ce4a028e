// A program of its own, since it replaces operator new.

#include "state/save_support.hpp"

#include <cstdlib>
#include <new>

namespace save_allocation_test {
int fail_after = -1;
std::ptrdiff_t blocks = 0;

void* take(std::size_t size, std::size_t alignment) {
    if (std::exchange(fail_after, std::max(fail_after - 1, -1)) == 0) throw std::bad_alloc();
    // The start of the block is kept in front of the aligned address.
    auto* block = static_cast<char*>(std::malloc(size + alignment + sizeof(void*)));
    if (block == nullptr) throw std::bad_alloc();
    char* aligned = block + sizeof(void*);
    aligned += (alignment - reinterpret_cast<std::uintptr_t>(aligned) % alignment) % alignment;
    reinterpret_cast<void**>(aligned)[-1] = block;
    ++blocks;
    return aligned;
}

void give_back(void* aligned) noexcept {
    if (aligned == nullptr) return;
    --blocks;
    std::free(static_cast<void**>(aligned)[-1]);
}
} // namespace save_allocation_test

[[gnu::noinline]] void* operator new(std::size_t size) { return save_allocation_test::take(size, 16); }
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    return save_allocation_test::take(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* at) noexcept { save_allocation_test::give_back(at); }
[[gnu::noinline]] void operator delete(void* at, std::size_t) noexcept { save_allocation_test::give_back(at); }
[[gnu::noinline]] void operator delete(void* at, std::align_val_t) noexcept { save_allocation_test::give_back(at); }
[[gnu::noinline]] void operator delete(void* at, std::size_t, std::align_val_t) noexcept {
    save_allocation_test::give_back(at);
}

namespace save_allocation_test {
using namespace save_support;

TEST(load, that_runs_out_of_memory_at_any_point_leaks_nothing_and_leaves_the_target_untouched) {
    const std::string& bytes = colony_bytes();
    const takt::save_schema schema = colony::schema();
    int allowed = 0;
    for (bool done = false; !done;) {
        const std::ptrdiff_t blocks_without_app = blocks;
        {
            colony::game app;
            app.world().spawn(colony::place{1, 2}, colony::chamber{});
            const std::uint64_t before = takt::hash(app);
            // An app that has kept memory from a failed load would need fewer allocations, so it is not used again.
            for (const std::ptrdiff_t blocks_when_new = blocks; blocks == blocks_when_new; ++allowed) {
                fail_after = allowed;
                bool threw = false;
                try {
                    ASSERT_TRUE(takt::load_bytes(app, bytes, schema));
                } catch (const std::bad_alloc&) {
                    threw = true;
                }
                done = std::exchange(fail_after, -1) >= 0;
                ASSERT_TRUE(threw ? !done && takt::hash(app) == before : *takt::save_bytes(app) == bytes)
                    << "at allocation " << allowed;
            }
        }
        ASSERT_EQ(blocks, blocks_without_app) << "before allocation " << allowed;
    }
    EXPECT_GT(allowed, 100);
}

TEST(hash, allocates_nothing_once_it_is_warm) {
    colony::game app;
    app.populate();
    const std::uint64_t before = takt::hash(app);
    app.world().query<colony::place>().each([](colony::place& at) { at.y += 1; });
    app.world().get<colony::chamber>(first)->depth[0] = 5;
    fail_after = 0;
    const std::uint64_t after = takt::hash(app);
    EXPECT_EQ(std::exchange(fail_after, -1), 0);
    EXPECT_NE(after, before);
}

} // namespace save_allocation_test
