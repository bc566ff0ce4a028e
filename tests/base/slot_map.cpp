#include <takt/base/slot_map.hpp>

#include <support/violation.hpp>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>

namespace slot_map_test {

using support::violates;
using takt::slot_map;

struct narrow_key {
    std::uint8_t index;
    std::int8_t generation;
};
struct packed_key {
    unsigned index : 12;
    unsigned generation : 4;
};

static_assert(std::is_nothrow_move_constructible_v<slot_map<int>> && std::is_nothrow_swappable_v<slot_map<int>>);
static_assert(std::is_same_v<slot_map<int, narrow_key>::key_size_type, std::uint8_t>);

TEST(slot_map, a_key_finds_its_value_until_it_is_erased) {
    slot_map<std::unique_ptr<int>> map;
    const auto a = map.insert(std::make_unique<int>(1));
    const auto b = map.emplace(new int(2));
    EXPECT_EQ(map.erase(a), 1U);
    const auto c = map.emplace(new int(3));
    EXPECT_EQ(c.first, a.first);
    EXPECT_EQ(map.erase(a), 0U);
    EXPECT_EQ(map.find(a), map.end());
    EXPECT_EQ(*map[b] * 10 + *std::as_const(map).at(c), 23);
    EXPECT_THROW(map.at(a), std::out_of_range);
    EXPECT_TRUE(violates("stale key", [&] { map[a]; }));
    EXPECT_TRUE(violates("not end()", [&] { map.erase(map.end()); }));
}

TEST(slot_map, clear_does_not_revive_old_keys) {
    slot_map<int> map;
    const auto old = map.insert(1);
    map.clear();
    map.insert(2);
    EXPECT_FALSE(map.contains(old));
    EXPECT_EQ(map.slot_count(), 1U);
}

TEST(slot_map, finds_no_key_that_it_did_not_hand_out) {
    slot_map<int> map;
    map.reserve(4);
    map.erase(map.insert(0));
    const auto only = map.insert(1);
    map.erase(map.insert(2));
    for (unsigned index = 0; index < 6; ++index)
        for (unsigned generation = 0; generation < 6; ++generation)
            EXPECT_EQ(map.contains({index, generation}), only == std::pair(index, generation));
    EXPECT_FALSE(map.contains({}));
    EXPECT_GE(map.capacity(), 4U);
    EXPECT_EQ(map.slot_count(), 4U);
}

template <class Key>
void wear_out(std::size_t uses_of_a_slot) {
    slot_map<int, Key> map;
    std::vector<Key> old;
    for (std::size_t i = 0; i < 3 * uses_of_a_slot; ++i) {
        const Key key = map.insert(1);
        ASSERT_TRUE(std::none_of(old.begin(), old.end(), [&](Key stale) { return map.contains(stale); }));
        ASSERT_EQ(map.erase(key), 1U);
        old.push_back(key);
    }
    EXPECT_EQ(map.slot_count(), 3U);
}

TEST(slot_map, retires_a_slot_before_its_generation_wraps) {
    wear_out<narrow_key>(127);
    wear_out<packed_key>(15);
}

TEST(slot_map, uses_every_index_of_a_narrow_key_and_refuses_more) {
    slot_map<int, narrow_key> map;
    EXPECT_TRUE(violates("ran out of indices", [&] { map.reserve(257); }));
    narrow_key last{};
    for (int i = 0; i < 256; ++i) last = map.insert(i);
    EXPECT_TRUE(violates("ran out of indices", [&] { map.insert(0); }));
    EXPECT_EQ(map.size(), 256U);
    EXPECT_EQ(map[last], 255);
    map.erase(last);
    EXPECT_EQ(map[map.insert(7)], 7);
}

TEST(slot_map, a_worn_out_slot_stays_dead_when_the_map_fills_up) {
    slot_map<int, narrow_key> map;
    narrow_key worn{};
    for (int i = 0; i < 127; ++i) map.erase(worn = map.insert(0));
    map.erase(map.insert(0));
    map.reserve(255);
    EXPECT_EQ(map.slot_count(), 256U);
    for (int i = 0; i < 255; ++i) map.insert(i);
    EXPECT_FALSE(map.contains(worn) || map.contains({}));
    EXPECT_TRUE(violates("ran out of indices", [&] { map.insert(0); }));
}

TEST(slot_map, keeps_generations_and_positions_of_any_size_as_slots_are_added) {
    takt::detail::slot_table<std::uint32_t, std::vector> table;
    std::vector<std::uint32_t> generations;
    for (std::size_t index = 0; index < 2100; ++index) {
        table.push_back(index);
        // Each power of two and its neighbours: some fit a word, some only until it is divided anew, some never.
        generations.push_back((2U << index / 3 % 31) - static_cast<std::uint32_t>(index % 3));
        table.set_generation(index, generations.back());
        table.set_position(index, index / 2);
    }
    for (std::size_t index = 0; index < generations.size(); ++index) {
        const std::uint32_t generation = generations[index];
        ASSERT_EQ(table.generation_at(index), generation);
        ASSERT_EQ(table.find(index, generation, table.size()), generation != 0 ? index / 2 : table.none);
        ASSERT_EQ(table.find(index, generation, index / 2), table.none);
        ASSERT_EQ(table.find(index, generation + (std::uint64_t{1} << 60), table.size()), table.none);
        for (const std::uint32_t other : {generation - 1, generation + 1, generation ^ 1U << 31, 0U})
            ASSERT_EQ(table.find(index, other, table.size()), table.none);
        table.set_generation(index, 0);
        ASSERT_EQ(table.find(index, generation, table.size()), table.none);
    }
}

TEST(slot_map, keeps_its_keys_while_it_grows_large) {
    slot_map<int, std::pair<std::uint64_t, std::uint64_t>> map;
    std::vector<decltype(map)::key_type> keys;
    for (int i = 0; i < 1200; ++i) {
        keys.push_back(map.insert(i));
        if (i % 3 == 2) map.erase(keys[keys.size() - 3]);
    }
    for (std::size_t i = 0; i < keys.size(); ++i)
        ASSERT_EQ(map.contains(keys[i]) ? map[keys[i]] : -1, i % 3 != 0 ? static_cast<int>(i) : -1);
}

TEST(slot_map, erases_by_a_key_that_is_stored_in_the_value) {
    using key = slot_map<int>::key_type;
    slot_map<key> map;
    key keys[3];
    for (key& each : keys) {
        each = map.insert({});
        map[each] = each;
    }
    EXPECT_EQ(map.erase(map[keys[0]]), 1U);
    EXPECT_FALSE(map.contains(keys[0]));
    EXPECT_TRUE(map.contains(keys[1]) && map.contains(keys[2]) && map[keys[2]] == keys[2]);
}

TEST(slot_map, what_a_value_owns_may_erase_other_values_as_it_is_destroyed) {
    using owner = std::unique_ptr<int, std::function<void(int*)>>;
    int anything = 0;
    std::size_t erased = 0;
    {
        slot_map<owner> map;
        const auto add_family = [&] {
            const auto child = map.emplace();
            return map.emplace(&anything, [&, child](int*) { erased += map.erase(child); });
        };
        const auto first = add_family();
        const auto second = add_family();
        map.erase(first);
        EXPECT_TRUE(map.size() == 2 && map[second] != nullptr);
        const auto next = map.erase(map.find(second));
        EXPECT_TRUE(map.empty() && next == map.end());
        add_family();
        EXPECT_TRUE(violates("while a range is erased", [&] { map.erase(map.begin(), map.end()); }));
        add_family();
    }
    EXPECT_EQ(erased, 3U);
}

TEST(slot_map, can_be_used_again_after_a_move) {
    slot_map<int> from;
    const auto kept = from.insert(1);
    from.erase(from.insert(2));
    slot_map<int> to = std::move(from);
    EXPECT_TRUE(from.empty()); // NOLINT(bugprone-use-after-move)
    EXPECT_EQ(from[from.insert(3)], 3);
    EXPECT_EQ(to[kept], 1);
    to = std::move(from);
    EXPECT_EQ(from[from.insert(4)], 4); // NOLINT(bugprone-use-after-move)
}

TEST(slot_map, is_unchanged_when_a_constructor_or_comparison_throws) {
    slot_map<std::string> map;
    const auto b = map.insert("b");
    EXPECT_THROW(map.emplace(std::string("x"), 5U), std::out_of_range);
    const auto a = map.insert("a");
    EXPECT_THROW(map.sort([](const auto&, const auto&) -> bool { throw std::runtime_error("no"); }),
                 std::runtime_error);
    EXPECT_EQ(map.key_of(map.begin()), b);
    EXPECT_EQ(map.key_of(map.begin() + 1), a);
}

TEST(slot_map, can_insert_a_copy_of_its_own_value) {
    slot_map<std::string> map;
    auto key = map.emplace(std::size_t{40}, 'x');
    for (int i = 0; i < 9; ++i) key = map.insert(map[key]);
    EXPECT_EQ(map[key], std::string(40, 'x'));
}

TEST(slot_map, sorts_stably) {
    slot_map<int> map;
    for (const int value : {31, 12, 30, 11, 20}) map.insert(value);
    map.sort([](int a, int b) { return a / 10 < b / 10; });
    EXPECT_EQ(std::vector(map.begin(), map.end()), (std::vector{12, 11, 20, 31, 30}));
}

template <class Map>
void run_against_model(unsigned seed) {
    std::mt19937 random(seed);
    Map map;
    std::vector<typename Map::key_type> keys; // The key of each value: values are 0, 1, 2, ...
    std::vector<bool> alive;
    const auto somewhere = [&] { return std::next(map.begin(), static_cast<std::ptrdiff_t>(random() % map.size())); };
    const auto mark_dead = [&](int value) { alive[static_cast<std::size_t>(value)] = false; };
    for (int step = 0; step < 400; ++step) {
        const auto choice = map.empty() ? 0 : random() % 40;
        if (choice < 20) {
            keys.push_back(map.insert(static_cast<int>(keys.size())));
            alive.push_back(true);
        } else if (choice < 28) {
            const std::size_t value = random() % keys.size();
            ASSERT_EQ(map.erase(keys[value]) == 1, alive[value]);
            alive[value] = false;
        } else if (choice < 32) {
            const auto at = somewhere();
            mark_dead(*at);
            map.erase(at);
        } else if (choice < 33) {
            const auto first = somewhere();
            const auto last = std::next(first, std::distance(first, map.end()) / 2);
            std::for_each(first, last, mark_dead);
            map.erase(first, last);
        } else if (choice < 35) {
            const auto a = somewhere();
            const auto b = somewhere();
            const int was = *a;
            map.swap(a, b);
            ASSERT_EQ(*b, was);
        } else if (choice < 37) {
            const auto in_front = [divisor = 1 + step % 3](int value) { return value % divisor == 0; };
            const auto middle = map.partition(in_front);
            ASSERT_TRUE(std::all_of(map.begin(), middle, in_front) && std::none_of(middle, map.end(), in_front));
        } else if (choice < 38) {
            map.sort();
            ASSERT_TRUE(std::is_sorted(map.begin(), map.end()));
        } else if (choice < 39) {
            map.reserve(map.slot_count() + random() % 4);
            const Map copy = map;
            map = copy;
        } else if (step % 4 == 0) {
            map.clear();
            alive.assign(alive.size(), false);
        }
        ASSERT_EQ(map.size(), static_cast<std::size_t>(std::count(alive.begin(), alive.end(), true)));
        for (std::size_t value = 0; value < keys.size(); ++value) {
            const auto found = map.find(keys[value]);
            ASSERT_EQ(found != map.end(), alive[value]);
            ASSERT_TRUE(!alive[value] || (*found == static_cast<int>(value) && map.find(map.key_of(found)) == found));
        }
    }
}

/// Has what the manual says that a container needs, and no more.
template <class T, class Base = std::list<T>>
class least_container : Base {
public:
    using Base::begin, Base::end, Base::size, Base::clear, Base::emplace_back, Base::push_back, Base::pop_back;
    using typename Base::const_iterator, typename Base::const_pointer, typename Base::const_reference,
        typename Base::const_reverse_iterator, typename Base::iterator, typename Base::pointer,
        typename Base::reference, typename Base::reverse_iterator, typename Base::size_type, typename Base::value_type;
};
template <class T>
struct least_vector : least_container<T, std::vector<T>> {};

TEST(slot_map, agrees_with_a_model_for_any_key_and_container) {
    run_against_model<slot_map<int>>(1);
    run_against_model<slot_map<int>>(2);
    run_against_model<slot_map<int, packed_key, std::deque>>(3);
    run_against_model<slot_map<int, narrow_key, std::list>>(4);
    run_against_model<slot_map<int, narrow_key, least_container>>(5);
    run_against_model<slot_map<int, narrow_key, least_vector>>(6);
}

TEST(slot_map, uses_all_reserved_and_freed_slots_before_it_makes_more) {
    slot_map<int> map;
    const auto first = map.insert(0);
    map.insert(1);
    map.erase(first);
    map.reserve_slots(5);
    map.reserve_slots(8);
    while (map.size() < 8) map.insert(2);
    EXPECT_EQ(map.slot_count(), 8U);
}

} // namespace slot_map_test
