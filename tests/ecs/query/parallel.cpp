#include "ecs/components.hpp"

#include <support/shuffling_executor.hpp>
#include <support/violation.hpp>

#include <atomic>
#include <bit>
#include <chrono>
#include <functional>
#include <set>
#include <thread>

namespace parallel_test {
using namespace ecs_support;

template <class Test>
void at_every_thread_count(const Test& test) {
    test(nullptr);
    for (const unsigned threads : {1U, 2U, 3U, 8U}) {
        SCOPED_TRACE(std::to_string(threads) + " threads");
        support::shuffling_executor pool(threads);
        test(&pool);
    }
}

TEST(par_each, visits_each_match_once) {
    at_every_thread_count([](takt::executor* pool) {
        takt::world world({.pool = pool});
        const auto made = spawn_numbers(world, 5'000);
        for (std::size_t i = 0; i < made.size(); i += 9) world.add(made[i], flag{});
        const auto query = world.query<number, takt::without<flag>>();
        query.par_each([](takt::entity e, number& n) { n.value -= static_cast<int>(e.index()) - 1; });
        query.par_each_page([](takt::page page, std::span<number, 64> numbers) {
            for (std::uint64_t left = page.mask(); left != 0; left &= left - 1)
                numbers[static_cast<std::size_t>(std::countr_zero(left))].value *= -1;
        });
        for (int i = 0; const int value : numbers_in(world)) {
            ASSERT_EQ(value, i % 9 == 0 ? i : -1);
            ++i;
        }
    });
}

TEST(par_reduce, has_the_same_bits_at_every_thread_count) {
    std::set<std::uint32_t> results;
    at_every_thread_count([&](takt::executor* pool) {
        takt::world world({.pool = pool});
        const auto query = world.query<const number>();
        const auto fold = [](float& sum, const number& n) { sum += 1.0F / static_cast<float>(n.value + 1); };
        EXPECT_EQ(query.par_reduce(0.0F, fold, std::plus{}), 0.0F);
        spawn_numbers(world, 10'000);
        const float sum = query.par_reduce(0.0F, fold, std::plus{});
        EXPECT_NEAR(sum, 9.7876F, 1e-3);
        results.insert(std::bit_cast<std::uint32_t>(sum));
    });
    EXPECT_EQ(results.size(), 1U);
}

TEST(par_each, refuses_what_could_race_on_one_thread_too) {
    at_every_thread_count([](takt::executor* pool) {
        takt::world world({.pool = pool});
        const takt::entity e = spawn_numbers(world, 300)[0];
        world.add(e, other{1});
        world.set_resource(other{});
        const auto written = world.query<number>();
        const auto others = world.query<other>();
        const auto refused = [&](std::string_view rule, takt::function_ref<void()> action) {
            return support::violates(rule, [&] { written.par_each([&](number&) { action(); }); });
        };
        EXPECT_TRUE(refused("use commands", [&] { world.spawn(number{}); }));
        EXPECT_TRUE(refused("use commands", [&] { world.destroy(e); }));
        EXPECT_TRUE(refused("use commands", [&] { world.add(e, other{}); }));
        EXPECT_TRUE(refused("use commands", [&] { world.remove<other>(e); }));
        EXPECT_TRUE(refused("use commands", [&] { (void)world.snapshot(); }));
        EXPECT_TRUE(refused("writes only its arguments", [&] { (void)world.get<other>(e); }));
        EXPECT_TRUE(refused("writes only its arguments", [&] { (void)world.resource<other>(); }));
        EXPECT_TRUE(refused("writes only its arguments", [&] { (void)others.get<other>(e); }));
        EXPECT_TRUE(refused("writes only its arguments", [&] { others.each([](other&) {}); }));
        EXPECT_TRUE(refused("that the loop writes", [&] { (void)world.get<const number>(e); }));
        EXPECT_TRUE(refused("that the loop writes", [&] { (void)written.get<const number>(e); }));
        EXPECT_TRUE(refused("that the loop writes", [&] { (void)numbers_in(world); }));

        written.par_each([&](number& n) { n.value = others.get<const other>(e)->value; });
        EXPECT_EQ(numbers_in(world), std::vector(300, 1));
    });
}

TEST(par_each, the_first_exception_in_index_order_reaches_the_caller) {
    at_every_thread_count([](takt::executor* pool) {
        takt::world world({.pool = pool});
        spawn_numbers(world, 3'000);
        try {
            world.query<const number>().par_each([](const number& n) {
                if (n.value % 700 == 699) throw std::runtime_error(std::to_string(n.value));
            });
            ADD_FAILURE();
        } catch (const std::runtime_error& thrown) {
            EXPECT_STREQ(thrown.what(), "699");
        }
        EXPECT_TRUE(world.alive(world.spawn(number{})));
    });
}

TEST(par_each, commands_give_the_ids_and_order_of_each) {
    const auto run = [](takt::executor* pool, bool parallel) {
        takt::world world({.pool = pool});
        spawn_numbers(world, 2'000);
        world.spawn_many(130, flag{});
        const auto flags = world.query<takt::with<flag>>();
        const auto loop = [&](auto query, const auto& body) { parallel ? query.par_each(body) : query.each(body); };
        world.defer([&](takt::commands commands) {
            commands.spawn(other{-1});
            loop(world.query<const number>(), [&](takt::entity e, const number& n) {
                if (n.value % 3 == 0) commands.destroy(e);
                if (n.value % 5 == 0) commands.add(commands.spawn(other{n.value}), text{long_text(n.value)});
                if (n.value % 500 == 1)
                    loop(flags, [&](takt::entity inner) { commands.spawn(other{static_cast<int>(inner.index())}); });
                if (n.value % 7 == 0) commands.spawn(number{-n.value});
            });
            commands.spawn(other{-2});
        });
        return contents(world);
    };
    const std::string serial = run(nullptr, false);
    at_every_thread_count([&](takt::executor* pool) { EXPECT_EQ(run(pool, true), serial); });
}

TEST(memory_resource, shared_by_two_worlds_is_called_from_one_thread_at_a_time) {
    struct watchful {
        void* allocate(std::size_t size, std::size_t alignment) {
            if (inside++ != 0) ++overlaps;
            std::this_thread::sleep_for(std::chrono::microseconds(100));
            --inside;
            return ::operator new(size, std::align_val_t{alignment});
        }
        static void deallocate(void* block, std::size_t, std::size_t alignment) {
            ::operator delete(block, std::align_val_t{alignment});
        }
        std::atomic<int> inside = 0;
        std::atomic<int> overlaps = 0;
    } memory;
    const auto fill = [&] { takt::world({.memory = &memory}).spawn_many(20'000, number{}); };
    std::thread second(fill);
    fill();
    second.join();
    EXPECT_EQ(memory.overlaps, 0);
}

} // namespace parallel_test
