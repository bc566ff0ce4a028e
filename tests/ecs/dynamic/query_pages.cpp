#include "parts.hpp"

#include <support/violation.hpp>
#include <takt/ecs/dynamic_relation.hpp>
#include <takt/jobs/thread_pool.hpp>
#include <takt/math/random.hpp>
#include <takt/state/hash.hpp>

#include <algorithm>
#include <mutex>

namespace query_pages_tests {

using namespace parts;
using support::violates;

/// An entity, and the address of each value that the query hands out, but for tags.
using row = std::pair<takt::entity, std::vector<const void*>>;

std::vector<row> rows_of(const takt::dynamic_query& query, bool parallel) {
    std::vector<row> rows;
    std::mutex mutex;
    const auto add = [&](const takt::dynamic_page& page) {
        const std::lock_guard lock(mutex);
        each_slot(page, [&](std::size_t slot) {
            row& made = rows.emplace_back(page.entity_at(slot), 0);
            for (std::size_t i = 0; i != query.terms().size(); ++i)
                if (query.terms()[i].kind <= takt::term_kind::optional_read)
                    made.second.push_back(page.columns()[i].at(slot));
        });
    };
    parallel ? query.par_each_page(add) : query.each_page(add);
    if (parallel) std::ranges::sort(rows);
    return rows;
}

template <class... Terms>
void expect_same(takt::world& world, const char* text) {
    std::vector<row> typed;
    world.query<Terms...>().each([&](takt::entity e, auto&&... values) {
        [[maybe_unused]] const auto address = [](auto& one) -> const void* {
            if constexpr (std::is_pointer_v<std::remove_cvref_t<decltype(one)>>)
                return one;
            else
                return &one;
        };
        typed.push_back({e, {address(values)...}});
    });
    const takt::dynamic_query query = *takt::make_query(world, text);
    EXPECT_TRUE(rows_of(query, false) == typed) << text;
    EXPECT_TRUE(rows_of(query, true) == typed) << text;
    EXPECT_EQ(query.count(), typed.size()) << text;
    EXPECT_TRUE(typed.empty() || query.contains(typed.back().first)) << text;
}

TEST(query_pages, they_hold_what_the_typed_query_visits) {
    takt::thread_pool pool(3);
    takt::world world({&pool});
    introduce(world);
    takt::rng random(5);
    std::vector<takt::entity> all;
    for (int round = 0; round != 5; ++round) {
        const auto spawn = [&](const auto&... components) {
            const std::size_t first = all.size();
            all.resize(first + random.below(500));
            world.spawn_many(std::span(all).subspan(first), components...);
        };
        spawn(position{}, velocity{});
        spawn(position{}, velocity{}, health{});
        spawn(position{}, velocity{}, frozen{});
        spawn(position{}, story{"x"});
        for (int i = 0; i != 3 * round; ++i) {
            const auto any = [&] { return all[random.below(static_cast<std::uint32_t>(all.size()))]; };
            world.destroy(any());
            world.add(any(), health{});
            world.add(any(), frozen{});
            world.remove<velocity>(any());
        }
        using takt::optional;
        expect_same<position, const velocity, takt::without<frozen>, optional<health>>(
            world, "position, const velocity, !frozen, ?health");
        expect_same<takt::any_of<frozen, health>, const position>(world, "frozen | health, const position");
        expect_same<optional<const story>, position>(world, "?const story, position");
        expect_same<takt::without<position>>(world, "!position");
        expect_same<>(world, "");
    }
}

TEST(query_pages, full_pages_that_adjoin_come_as_one_run) {
    takt::world world;
    world.spawn_many(40'000, position{}, velocity{}, frozen{});
    std::size_t longest = 0;
    takt::make_query(world, "position, const velocity, frozen")->each_page([&](const takt::dynamic_page& page) {
        longest = std::max(longest, page.size());
        EXPECT_TRUE(page.full() || page.size() == 64);
        EXPECT_EQ(page.columns()[0].stride, sizeof(position));
        EXPECT_EQ(page.columns()[2].stride, 0U);
        EXPECT_NE(page.columns()[2].at(0), nullptr);
    });
    EXPECT_GE(longest, 1024U);
}

TEST(query_pages, a_cursor_covers_just_its_range_and_survives_any_change) {
    takt::world world;
    const takt::snapshot empty = world.snapshot();
    world.spawn_many(1000, health{});
    const takt::dynamic_query query = *takt::make_query(world, "health");
    takt::dynamic_page page;
    std::vector<std::uint32_t> seen;
    for (takt::query_cursor cursor{.next = 70, .end = 300}; query.next(cursor, page);)
        each_slot(page, [&](std::size_t slot) { seen.push_back(page.entity_at(slot).index()); });
    EXPECT_EQ(seen.size(), 230U);
    EXPECT_EQ(seen.front(), 70U);
    EXPECT_EQ(seen.back(), 299U);

    for (takt::query_cursor cursor; query.next(cursor, page);) world.spawn_many(100, health{}); // it ends
    takt::query_cursor cursor;
    ASSERT_TRUE(query.next(cursor, page));
    world.restore(empty);
    world.shrink_to_fit();
    EXPECT_FALSE(page.entity_at(0));
    EXPECT_FALSE(query.next(cursor, page));
}

TEST(query_pages, snapshots_and_hashes_see_the_writes) {
    takt::thread_pool pool(2);
    for (const bool parallel : {false, true}) {
        takt::world world({&pool});
        takt::world typed;
        for (takt::world* each : {&world, &typed}) {
            each->spawn_many(5000, position{}, health{1});
            each->spawn_many(100, position{}, story{"a"});
        }
        const takt::snapshot before = world.snapshot();
        const std::uint64_t old_hash = takt::hash(world);
        const auto write = [&](const char* text, const auto& change) {
            const takt::dynamic_query query = *takt::make_query(world, text);
            const auto body = [&](const takt::dynamic_page& page) {
                each_slot(page, [&](std::size_t slot) { change(page, slot); });
            };
            parallel ? query.par_each_page(body) : query.each_page(body);
        };
        write("?health", [](const auto& page, std::size_t slot) {
            if (auto* h = value<health>(page, 0, slot)) h->points = 2;
        });
        write("story", [](const auto& page, std::size_t slot) { value<story>(page, 0, slot)->text += "b"; });
        typed.query<health>().each([](health& h) { h.points = 2; });
        typed.query<story>().each([](story& s) { s.text += "b"; });
        EXPECT_EQ(takt::hash(world), takt::hash(typed));
        world.restore(before);
        EXPECT_EQ(takt::hash(world), old_hash);
    }
}

TEST(query_pages, a_write_after_a_look_in_the_same_step_is_seen) {
    takt::world world;
    takt::world typed;
    world.spawn_many(200, health{1});
    typed.spawn_many(200, health{2});
    takt::make_query(world, "health")->each_page([&](const takt::dynamic_page& page) {
        static_cast<void>(takt::hash(world));
        each_slot(page, [&](std::size_t slot) { value<health>(page, 0, slot)->points = 2; });
    });
    EXPECT_EQ(takt::hash(world), takt::hash(typed));
}

TEST(query_pages, a_parallel_loop_keeps_the_rules_of_par_each) {
    takt::world world;
    const takt::entity e = world.spawn(position{}, health{});
    const takt::dynamic_query writer = *takt::make_query(world, "position");
    const auto inside = [&](auto action) {
        return [&, action] { writer.par_each_page([&](const auto&) { action(); }); };
    };
    const auto run = [&](const char* text) { takt::make_query(world, text)->each_page([](const auto&) {}); };
    EXPECT_TRUE(violates("use commands", inside([&] { world.destroy(e); })));
    EXPECT_TRUE(violates("writes only its arguments", inside([&] { run("health"); })));
    EXPECT_TRUE(violates("that the loop writes", inside([&] { run("const position"); })));
    inside([&] { run("const health, with position"); })();
}

TEST(dynamic_relations, they_read_what_the_typed_calls_read) {
    takt::world world;
    const takt::entity a = world.spawn();
    const takt::entity b = world.spawn();
    const takt::entity c = world.spawn();
    const takt::type_info& parent = takt::type_of<takt::child_of>();
    const takt::type_info& debt = takt::type_of<owes>();
    EXPECT_EQ(takt::targets(world, parent, a), 0U);
    world.link<takt::child_of>(c, a);
    world.link<takt::child_of>(b, a);
    world.link(a, c, owes{3});
    world.link(a, b, owes{4});

    std::array<takt::entity, 2> out{};
    EXPECT_EQ(takt::sources(world, parent, a, std::span(out).first(1)), 2U);
    EXPECT_EQ(out, (std::array{c, takt::entity{}}));
    EXPECT_EQ(takt::targets(world, parent, b, out), 1U);
    EXPECT_EQ(out[0], a);
    EXPECT_EQ(takt::targets(world, debt, a, out), 2U);
    EXPECT_EQ(out, (std::array{b, c}));
    EXPECT_EQ(takt::sources(world, debt, c, out), 1U);
    EXPECT_EQ(takt::link_data(world, debt, a, c), world.link_data<owes>(a, c));
    EXPECT_EQ(takt::link_data(world, debt, b, c), nullptr);
    EXPECT_TRUE(takt::is_relation(parent) && takt::is_relation(debt) && !takt::is_relation(takt::type_of<health>()));
    world.destroy(a);
    EXPECT_EQ(takt::sources(world, parent, a), 0U);
}

} // namespace query_pages_tests
