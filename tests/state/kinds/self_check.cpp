#include "support.hpp"

#include <takt/state/self_check.hpp>
#include <takt/takt.hpp>

namespace kinds_self_check_test {
struct guest_list {
    std::unordered_set<std::int32_t> guests{1, 2, 3};
};
} // namespace kinds_self_check_test

template <>
struct takt::stored_as<kinds_self_check_test::guest_list> {
    using type = std::unordered_set<std::int32_t>;
    static type to_stored(const kinds_self_check_test::guest_list& list) { return list.guests; }
    static kinds_self_check_test::guest_list from_stored(type guests) { return {std::move(guests)}; }
};

namespace kinds_self_check_test {
using namespace estates;
using namespace kinds_support;
using std::int32_t;

using ledger = box<std::map<int32_t, std::unordered_set<int32_t>>>;

TEST(self_check, names_the_system_that_depends_on_bucket_order) {
    for (const auto& numbers : {std::vector{1, 2}, std::vector{2, 1}, std::vector{5, 4, 3, 2, 1}}) {
        takt::app<> app({.threads = 1});
        app.world().spawn(ledger{{{7, {numbers.begin(), numbers.end()}}}});
        app.on_tick("count", [](takt::query<const ledger> all, takt::local<int32_t> sum) {
            all.each([&](const ledger& each) {
                for (const int32_t number : each.value.at(7)) *sum += number;
            });
        });
        EXPECT_FALSE(takt::self_check(app, 2));
        app.on_tick("fold", [](takt::query<const ledger> all, takt::local<int32_t> digits) {
            all.each([&](const ledger& each) {
                for (const int32_t number : each.value.at(7)) *digits = *digits * 10 + number;
            });
        });
        const auto found = takt::self_check(app);
        ASSERT_TRUE(found);
        EXPECT_EQ(found->cause, takt::self_check_cause::bucket_order);
        EXPECT_TRUE(says(found->message(),
                         "tick 2: system 'fold' depends on the order of an unordered container\n  fold/local: "));
    }
}

struct dungeon {
    std::unordered_set<int32_t> rooms{1, 2, 3};
    std::uint32_t loot = 0;
    takt::rng dice;
};
TAKT_DESCRIBE(dungeon, rooms, loot);

TEST(self_check, names_the_system_that_depends_on_a_member_left_out) {
    takt::app<> checked({.threads = 1});
    takt::app<> plain({.threads = 1});
    for (takt::app<>* app : {&checked, &plain}) {
        app->on_tick("stir", [](takt::resource<dungeon> level) { static_cast<void>(level->dice.next()); });
        app->on_tick("drop", [](takt::resource<dungeon> level, takt::service<const takt::clock> clock) {
            if (clock->tick() == 4) level->loot = level->dice.below(1'000'000);
        });
    }
    const auto found = takt::self_check(checked, 9);
    ASSERT_TRUE(found);
    EXPECT_EQ(found->cause, takt::self_check_cause::not_saved);
    EXPECT_TRUE(says(found->message(), "tick 4: system 'drop' depends on what a save leaves out"));
    plain.step(5);
    EXPECT_EQ(checked.world().resource<dungeon>()->dice.next(), plain.world().resource<dungeon>()->dice.next());
    EXPECT_EQ(takt::hash(checked), takt::hash(plain));
}

struct treaty {
    std::unordered_set<int32_t> terms{1, 2, 3};
    int32_t secret = 0;
};
TAKT_DESCRIBE(treaty, terms);
TAKT_TRAITS(treaty, takt::trait::many_targets);

int32_t digits_of(const std::unordered_set<int32_t>& numbers) {
    int32_t digits = 0;
    for (const int32_t number : numbers) digits = digits * 10 + number;
    return digits;
}

std::optional<takt::self_check_cause> cause_in(takt::app<>& app) {
    const auto found = takt::self_check(app, 2);
    return found ? std::optional(found->cause) : std::nullopt;
}

TEST(self_check, looks_into_a_converted_value) {
    takt::app<> app({.threads = 1});
    app.on_tick("seat", [](takt::resource<const box<guest_list>> list, takt::local<int32_t> seats) {
        *seats = digits_of(list->value.guests);
    });
    EXPECT_EQ(cause_in(app), takt::self_check_cause::bucket_order);
}

TEST(self_check, looks_into_inputs_and_the_data_of_links_and_leaves_them_as_they_were) {
    for (const bool from_input : {false, true}) {
        takt::app<> app({.threads = 1});
        const takt::entity north = app.world().spawn(), south = app.world().spawn();
        const treaty signed_one{{1, 2, 3}, 5};
        app.world().link<treaty>(north, south, signed_one);
        app.set_input(box<treaty>{signed_one});
        int32_t (*read)(const treaty&) = [](const treaty& seen) { return static_cast<int32_t>(seen.terms.size()); };
        app.on_tick("honour", [&](takt::input<box<treaty>> in, takt::entities all, takt::local<int32_t> last) {
            *last = read(from_input ? in->value : *all.link_data<treaty>(north, south));
        });
        EXPECT_EQ(cause_in(app), std::nullopt);
        read = [](const treaty& seen) { return digits_of(seen.terms); };
        EXPECT_EQ(cause_in(app), takt::self_check_cause::bucket_order);
        read = [](const treaty& seen) { return seen.secret; };
        EXPECT_EQ(cause_in(app), takt::self_check_cause::not_saved);
    }
}

TEST(self_check, passes_every_kind_and_marks_no_change_by_itself) {
    takt::app<> checked({.threads = 1});
    takt::app<> plain({.threads = 1});
    for (takt::app<>* app : {&checked, &plain}) {
        for (int i = 0; i != 4; ++i) app->world().spawn(estate{});
        app->on_tick("count", [](takt::query<takt::changed<estate>> changed, takt::local<int32_t> count) {
            changed.each([&](takt::entity) { ++*count; });
        });
        app->on_tick("change", [](takt::query<estate> all, takt::local<takt::rng> random) {
            all.each([&](takt::entity e, estate& each) {
                if (random->below(2) == 0) change(each, *random, e);
            });
        });
    }
    const auto found = takt::self_check(checked, 40);
    EXPECT_FALSE(found) << found->message();
    plain.step(40);
    EXPECT_EQ(differences(checked.world(), plain.world()), "");
}

} // namespace kinds_self_check_test
