#include "twins.hpp"

#include <ecs/validate.hpp>
#include <takt/app/app.hpp>
#include <takt/app/dynamic_system.hpp>
#include <takt/math/random.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/open_save.hpp>

// Apps that should not differ get the same seeded operations.
namespace twins::model {
namespace {

constexpr std::uint64_t seeds = 3;

std::string text_of(takt::entity e) { return takt::to_text({&takt::type_of<takt::entity>(), &e}); }

std::vector<takt::entity> matches_of(const takt::dynamic_query& query) {
    std::vector<takt::entity> all;
    query.each_page([&](const takt::dynamic_page& page) {
        for (std::size_t slot = 0; slot != page.size(); ++slot)
            if (const takt::entity e = page.entity_at(slot)) all.push_back(e);
    });
    return all;
}

struct player : takt::app<> {
    player() : app({.threads = 1}) {}

    const takt::type_info& type(std::string_view name) { return *takt::find_type(world(), name); }

    /// Notes in the log what observers and change detection tell of a type.
    void watch(const std::string& name) {
        using takt::detail::moment;
        for (const moment when : {moment::add, moment::replace, moment::remove})
            takt::detail::observers_of(world().storage(), &type(name), when)
                .connect(
                    [this, when](takt::entity e, takt::world&) { log += "+=-"[static_cast<int>(when)] + text_of(e); });
        takt::add_system(*this, "watch",
                         {{*takt::parse_query(world(), "changed " + name)}, {{&type(name), takt::use_kind::removed}}},
                         [this, name](const takt::system_context& system) {
                             for (const takt::entity e : matches_of(system.query(0))) log += " changed " + text_of(e);
                             for (const takt::entity e : system.removed(type(name))) log += " removed " + text_of(e);
                         })
            .every(2);
    }

    /// The hash that was kept up to date is the one that a world of the save's own types works out afresh.
    void expect_sound() {
        takt::detail::validate(world());
        const std::string bytes = *takt::save_bytes(*this);
        const takt::result<takt::opened_save> opened = takt::open_save_bytes(bytes);
        ASSERT_EQ(said(opened), "ok");
        EXPECT_EQ(takt::hash(opened->state), takt::hash(*this));
        EXPECT_TRUE(*takt::save_bytes(opened->state) == bytes);
    }

    std::string log;
    std::vector<takt::snapshot> snapshots;
    takt::prefab pattern;
};

/// What needs no type. Returns false for a choice that it does not know.
bool common_operation(player& app, std::uint64_t choice, takt::entity e, takt::entity other, std::size_t earlier) {
    takt::world& world = app.world();
    switch (choice) {
    case 0: world.destroy(e); break;
    case 1: world.link<takt::child_of>(e, other); break;
    case 2: app.pattern = takt::prefab(world, e); break;
    case 3:
        if (world.size() < 150) world.spawn(app.pattern);
        break;
    case 4: app.snapshots.push_back(world.snapshot()); break;
    case 5:
        if (!app.snapshots.empty()) world.restore(app.snapshots[earlier % app.snapshots.size()]);
        break;
    case 6:
    case 7: app.step(); break;
    case 8: world.shrink_to_fit(); break;
    default: return false;
    }
    return true;
}

takt::entity any_entity(const takt::world& world, takt::rng& random) {
    const std::vector<takt::entity> all = matches_of(*takt::make_query(world, ""));
    return all.empty() ? takt::entity() : all[random.below(static_cast<std::uint32_t>(all.size()))];
}

unit any_unit(takt::rng& random, takt::entity target) {
    unit made;
    made.target = target;
    made.title.assign(random.below(40), 'x');
    made.path.resize(random.below(4), {random.unit(), 1});
    made.tasks.resize(random.below(3), {made.title, {{"rest", {}}}});
    made.seen.resize(random.below(3), true);
    if (random.below(2) == 0) made.motto = made.title;
    return made;
}

/// By text, so that the world does not meet the C++ type.
template <class T>
void put(player& app, bool by_name, std::uint64_t choice, takt::entity e, const T& value) {
    takt::world& world = app.world();
    const std::string name = takt::type_of<T>().stable_name();
    const std::string text = takt::to_text({&takt::type_of<T>(), &value});
    if (choice < 2)
        by_name ? void(*takt::spawn_entity(world, {{name, text}, {"takt.name"}}))
                : void(world.spawn(value, takt::name{}));
    else if (choice == 2)
        by_name ? void(takt::add_component(world, e, {name, text})) : void(world.add(e, value));
    else if (choice == 3)
        by_name ? void(takt::remove_component(world, e, name)) : void(world.remove<T>(e));
    else if (choice == 4)
        by_name ? void(takt::set_resource(world, {name, text})) : void(world.set_resource(value));
    else if (by_name)
        static_cast<void>(takt::write_field(world, e, name, text));
    else if (T* const old = world.get<T>(e))
        *old = value;
}

void swap_saves(player& a, player& b) {
    const std::string first = *takt::save_bytes(a);
    EXPECT_EQ(said(takt::load_bytes(a, *takt::save_bytes(b))), "ok");
    EXPECT_EQ(said(takt::load_bytes(b, first)), "ok");
}

void declare_all(takt::world& world) {
    for (const takt::type_info* type : {&takt::type_of<unit>(), &takt::type_of<spot>(), &takt::type_of<frozen>(),
                                        &takt::type_of<cargo>(), &takt::type_of<mood>()})
        ASSERT_EQ(said(takt::declare_type(world, *type)), "ok");
}

TEST(runtime_model, any_mix_of_run_time_and_cpp_types_gives_one_result) {
    for (std::uint64_t seed = 0; seed != seeds; ++seed) {
        SCOPED_TRACE(seed);
        const bool never_cpp = seed % 3 == 0;
        player typed, mixed;
        declare_all(typed.world());
        if (seed % 3 == 1) {
            ASSERT_EQ(said(takt::declare_type(mixed.world(), takt::type_of<task>())), "ok");
        }
        ASSERT_EQ(redefine(mixed.world(), definitions()), "ok");
        typed.watch("spot");
        mixed.watch("spot");
        takt::rng random(seed);
        for (int step = 0; step != 250 && !HasFailure(); ++step) {
            const takt::entity e = any_entity(typed.world(), random);
            const takt::entity other = any_entity(typed.world(), random);
            const std::uint64_t choice = random.below(24);
            const std::uint64_t how = random.below(6);
            const bool by_name = random.below(2) == 0 || never_cpp;
            const auto put_both = [&](const auto& value) {
                put(typed, false, how, e, value);
                put(mixed, by_name, how, e, value);
            };
            if (common_operation(typed, choice, e, other, how))
                common_operation(mixed, choice, e, other, how);
            else if (choice == 9 && !by_name)
                mixed.world().restore(typed.world().snapshot());
            else if (choice == 10)
                swap_saves(typed, mixed);
            else if (choice < 15)
                put_both(any_unit(random, other));
            else if (choice < 21)
                put_both(spot{static_cast<float>(random.below(3)), 0});
            else
                choice == 21 ? put_both(frozen{}) : choice == 22 ? put_both(cargo{1.5}) : put_both(mood::angry);

            EXPECT_EQ(takt::hash(mixed), takt::hash(typed)) << step;
            if (step % 50 != 49) continue;
            EXPECT_TRUE(takt::diff(mixed, typed).empty());
            EXPECT_TRUE(*takt::save_bytes(mixed) == *takt::save_bytes(typed));
            mixed.expect_sound();
        }
        EXPECT_EQ(mixed.log, typed.log);
        EXPECT_NE(typed.log.find("changed"), std::string::npos);
    }
}

/// Each has a field `hp`, in some place and width.
std::vector<takt::type_definition> any_version(takt::rng& random) {
    const char* const numbers[] = {"i32", "u8", "f64", "i64"};
    takt::type_definition stats{"stats", {}, takt::trait::tracked};
    if (random.below(2) == 0)
        stats.fields.push_back({"story", "string", "a story that is too long to lie in its string"});
    stats.fields.push_back({"hp", numbers[random.below(4)]});
    if (random.below(2) == 0) stats.fields.push_back({"marks", "vector<badge>", "[{}, {}]"});
    if (random.below(3) == 0) stats.traits = stats.traits | takt::trait::boxed;
    takt::type_definition badge{"badge"};
    if (random.below(2) == 0) badge.fields.push_back({"rank", numbers[random.below(4)], "3"});
    return {stats, badge};
}

void add_messengers(player& app) {
    const auto hp = [&app](const void* stats) {
        for (const takt::field_info& field : app.type("stats").fields)
            if (field.name == std::string_view("hp")) return takt::to_text({&field.type(), field.of(stats)});
        return std::string();
    };
    const takt::type_info* const stats = &app.type("stats");
    takt::add_system(app, "send", {{}, {{stats, takt::use_kind::send}, {stats, takt::use_kind::read_resource}}},
                     [&app](const takt::system_context& system) {
                         system.send({&app.type("stats"), system.resource(app.type("stats"))});
                     });
    takt::add_system(app, "receive", {{}, {{stats, takt::use_kind::receive}}},
                     [&app, hp](const takt::system_context& system) {
                         const takt::event_list news = system.events(app.type("stats"));
                         for (std::size_t i = 0; i != news.size; ++i)
                             app.log += " heard " + hp(static_cast<const std::byte*>(news.data) + i * news.stride);
                     })
        .every(3);
}

std::string all_hp(const takt::world& world) {
    std::string text;
    for (const takt::entity e : matches_of(*takt::make_query(world, "stats")))
        text += text_of(e) + (takt::get_component(world, e, "badge") != nullptr ? '*' : ' ') +
                field(world, e, "stats.hp") + ' ';
    return text;
}

TEST(runtime_model, redefinitions_change_nothing_but_the_fields) {
    for (std::uint64_t seed = 0; seed != seeds; ++seed) {
        SCOPED_TRACE(seed);
        takt::rng random(seed);
        player steady, changing;
        for (player* app : {&steady, &changing}) {
            ASSERT_EQ(redefine(app->world(), any_version(random)), "ok");
            app->watch("stats");
            add_messengers(*app);
        }
        for (int step = 0; step != 250 && !HasFailure(); ++step) {
            const takt::entity e = any_entity(steady.world(), random);
            const takt::entity other = any_entity(steady.world(), random);
            const std::uint64_t choice = random.below(20);
            const std::uint32_t number = random.below(200);
            const std::string text = "{hp: " + std::to_string(number) + '}';
            for (player* app : {&steady, &changing}) {
                takt::world& world = app->world();
                if (common_operation(*app, choice, e, other, number)) continue;
                if (choice < 12) {
                    ASSERT_TRUE(takt::spawn_entity(world, {{"stats", text}}));
                }
                if (choice == 12) static_cast<void>(takt::add_component(world, e, {"badge"}));
                if (choice == 13) static_cast<void>(takt::remove_component(world, e, "stats"));
                if (choice == 14) {
                    ASSERT_TRUE(takt::set_resource(world, {"stats", text}));
                }
                if (choice == 15 || choice == 16) static_cast<void>(takt::write_field(world, e, "stats", text));
            }
            if (choice > 16) {
                const takt::snapshot before = changing.world().snapshot();
                ASSERT_EQ(redefine(changing.world(), any_version(random)), "ok");
                const std::uint64_t converted = takt::hash(changing);
                if (choice == 19) changing.world().restore(before);
                EXPECT_EQ(takt::hash(changing), converted);
                if (step % 4 == 0) changing.expect_sound();
            }
            EXPECT_EQ(all_hp(changing.world()), all_hp(steady.world())) << step;
        }
        EXPECT_EQ(changing.log, steady.log);
        EXPECT_NE(steady.log.find("heard"), std::string::npos);
    }
}

} // namespace
} // namespace twins::model
