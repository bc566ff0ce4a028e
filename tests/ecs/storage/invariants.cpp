#include "ecs/components.hpp"
#include "ecs/registry.hpp"
#include "ecs/validate.hpp"

#include <support/violation.hpp>

namespace invariants_test {

using namespace takt::detail;

struct wide {
    std::uint64_t value;
};
struct heard {
    int value;
};

struct scene {
    scene() {
        world.spawn_many(all, wide{1});
        world.add(all[1], takt::name{"one"});
        world.link<takt::child_of>(all[2], all[3]);
    }
    template <class T>
    column& column_of() {
        return inner.types.column_for(takt::type_of<T>());
    }

    takt::world world;
    registry& inner = registry_of(world);
    std::vector<takt::entity> all{100};
};

TEST(validate, names_each_invariant_that_is_broken) {
    using breakage = std::pair<const char*, void (*)(scene&)>;
    const breakage breakages[] = {
        {"listed as full", [](scene& s) { const_cast<cell&>(s.column_of<wide>().cell_of(0)).mask >>= 1; }},
        {"only living", [](scene& s) { s.column_of<wide>().insert(1, bit_at(63), {&s.all[0]}); }},
        {"uniform column", [](scene& s) { s.column_of<wide>().erase(1, 1, cause::lifecycle); }},
        {"lists the columns", [](scene& s) { s.inner.columns_on.flip(0, s.column_of<wide>().number); }},
        {"announced", [](scene& s) { s.inner.columns_on.unwatch(slot_of(s.all[1])); }},
        {"follows the generations", [](scene& s) { s.inner.generations[5] |= dead_bit; }},
        {"counts the living", [](scene& s) { ++s.inner.size; }},
        {"index of names",
         [](scene& s) { const_cast<takt::name*>(s.world.get<const takt::name>(s.all[1]))->text = "x"; }},
        {"does not agree",
         [](scene& s) { ++static_cast<link_list*>(s.column_of<link_sources<takt::child_of>>().at(3))->count; }},
    };
    for (const auto& [words, damage] : breakages) {
        scene made;
        validate(made.world);
        damage(made);
        EXPECT_TRUE(support::violates(words, [&] { validate(made.world); })) << words;
    }
}

TEST(page_columns, lists_any_number_of_columns_in_order) {
    page_columns table(*std::pmr::new_delete_resource());
    std::vector<std::size_t> expected;
    for (const std::uint32_t number : {0U, 63U, 64U, 700U, 4'031U, 4'032U, 4'200U, 5'000U}) {
        table.reserve(3, number + 1);
        table.flip(1, number);
        table.flip(2, number), table.flip(2, number);
        expected.push_back(number);
        std::vector<std::size_t> listed;
        for (const std::size_t page : {0U, 1U, 2U})
            EXPECT_TRUE(table.all_of(page, [&](std::size_t each) { return listed.push_back(each), true; }));
        EXPECT_EQ(listed, expected);
    }
}

TEST(destroy, announces_only_the_entities_that_something_watches) {
    scene made;
    int removed = 0;
    made.world.on_remove<heard>([&] { ++removed; });
    made.world.add(made.all[4], heard{});
    EXPECT_EQ(made.inner.columns_on.watched(0), 0b11110U);
    EXPECT_EQ(made.inner.columns_on.watched(1), 0U);

    for (const std::size_t i : {0U, 1U, 3U, 4U, 70U}) {
        EXPECT_TRUE(made.world.destroy(made.all[i]));
        validate(made.world);
    }
    EXPECT_EQ(made.world.size(), 94U);
    EXPECT_EQ(removed, 1);
    EXPECT_FALSE(made.world.find("one"));
    EXPECT_EQ(made.inner.columns_on.watched(0), 0U);
}

TEST(system_key, is_read_back_from_its_text_whatever_the_system_is_called) {
    for (const std::string_view system : {"waves", "a/local", "a/changed b", "7"}) {
        for (const unsigned ordinal : {1U, 2U, 10U}) {
            const std::string text = system_key{system_part::events, system, {}, ordinal}.text();
            const std::optional<system_key> read = system_key::of_slot(text);
            ASSERT_TRUE(read);
            EXPECT_EQ(std::tuple(read->part, read->system, read->ordinal),
                      std::tuple(system_part::events, system, ordinal));
        }
        const std::string text = system_key{system_part::added, system, "range<i32>"}.text();
        EXPECT_TRUE(std::ranges::any_of(system_key::of_marks(text), [&](const system_key& key) {
            return key.part == system_part::added && key.system == system && key.subject == "range<i32>";
        }));
    }
    EXPECT_EQ((system_key{system_part::local, "waves", {}, 2}.text()), "waves/local 2");
    for (const char* text : {"takt.timeline", "a/events 1", "a/events 02", "a/eventsx", "a/events "})
        EXPECT_FALSE(system_key::of_slot(text)) << text;
}

#ifdef TAKT_POISONS
TEST(poison, covers_a_destroyed_value_until_its_slot_is_filled_again) {
    scene made;
    const takt::snapshot before = made.world.snapshot();
    const auto poisoned = [](const void* value) { return __asan_address_is_poisoned(value) != 0; };
    const wide* value = made.world.get<const wide>(made.all[70]);
    made.world.destroy(made.all[70]);
    EXPECT_TRUE(poisoned(value));
    EXPECT_FALSE(poisoned(value + 1));
    const takt::snapshot after = made.world.snapshot();
    made.world.restore(before);
    EXPECT_FALSE(poisoned(value));
    made.world.restore(after);
    EXPECT_TRUE(poisoned(value));
    EXPECT_EQ(made.world.get<const wide>(made.world.spawn(wide{2})), value);
    EXPECT_FALSE(poisoned(value));

    std::uint64_t sum = 0;
    made.world.query<const wide>().each_page([&](takt::page page, std::span<const wide, 64> values) {
        for (std::size_t slot = 0; slot != values.size(); ++slot) sum += values[slot].value * (page.mask() >> slot & 1);
    });
    EXPECT_EQ(sum, 101U);
}
#endif

} // namespace invariants_test
