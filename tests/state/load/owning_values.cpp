#include <takt/ecs/world.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>

#include <deque>
#include <memory_resource>
#include <random>
#include <set>

namespace owning_values_test {

struct orders {
    std::string title;
    std::deque<std::uint32_t> stops;
};
TAKT_DESCRIBE(orders, title, stops);

struct diary {
    std::set<std::uint64_t> days;
};
TAKT_DESCRIBE(diary, days);
TAKT_TRAITS(diary, takt::trait::boxed);

void churn(takt::world& world, std::uint32_t seed) {
    std::mt19937 random(seed);
    for (auto left = random() % 300; left != 0; --left) {
        const std::string title(random() % 300, 'x');
        const takt::entity e = world.spawn(orders{title, std::deque<std::uint32_t>(random() % 200, seed)});
        if (random() % 3 == 0) world.add(e, diary{{seed, left}});
    }
    world.query<const orders>().each([&](takt::entity e, const orders&) {
        if (random() % 4 == 0) world.destroy(e);
    });
}

const auto schema = takt::save_schema().types<orders, diary>();

TEST(load, of_values_that_own_memory_leaves_a_world_that_goes_on_like_the_saved_one) {
    takt::world target;
    for (std::uint32_t seed = 0; seed != 6; ++seed) {
        takt::world source;
        churn(source, seed);
        const std::string bytes = *takt::save_bytes(source);
        const takt::snapshot earlier = target.snapshot();
        const std::uint64_t earlier_hash = takt::hash(target);
        ASSERT_FALSE(takt::load_bytes(target, bytes, takt::save_schema(schema).limit_memory(bytes.size() + 1)));
        EXPECT_EQ(takt::hash(target), earlier_hash);

        ASSERT_TRUE(takt::load_bytes(target, bytes, schema));
        target.restore(earlier);
        EXPECT_EQ(takt::hash(target), earlier_hash);

        ASSERT_TRUE(takt::load_bytes(target, bytes, schema));
        churn(source, seed + 100);
        churn(target, seed + 100);
        if (seed % 2 == 0) target.shrink_to_fit();
        EXPECT_TRUE(*takt::save_bytes(target) == *takt::save_bytes(source));
    }
}

struct counting_memory : std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        bytes += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t bytes = 0;
};

TEST(load, gives_back_the_memory_of_the_values_that_it_replaces) {
    constexpr std::size_t count = 2000;
    takt::world source;
    source.spawn_many(count, orders{});
    const std::string bytes = *takt::save_bytes(source);
    counting_memory memory;
    {
        takt::world target({.memory = &memory});
        ASSERT_TRUE(takt::load_bytes(target, bytes, schema));
        const std::size_t after_one = memory.bytes;
        EXPECT_GT(after_one, count * sizeof(orders));
        for (int i = 0; i != 3; ++i) ASSERT_TRUE(takt::load_bytes(target, bytes, schema));
        EXPECT_LT(memory.bytes, after_one + count * sizeof(orders) / 2);
    }
    EXPECT_EQ(memory.bytes, 0U);
}

} // namespace owning_values_test
