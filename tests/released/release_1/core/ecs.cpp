#include "../check.hpp"

#include <takt/takt.hpp>

#include <atomic>
#include <bit>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <utility>

namespace ecs_names {

struct place {
    float x = 0;
};
TAKT_DESCRIBE(place, x);
struct speed {
    float x = 0;
};
TAKT_DESCRIBE(speed, x);
struct frozen {};
TAKT_DESCRIBE(frozen);
struct turret {
    takt::entity owner;
};
TAKT_DESCRIBE(turret, owner);
struct likes {};
TAKT_DESCRIBE(likes);
struct weather {
    std::vector<std::int32_t> rain;
};
TAKT_DESCRIBE(weather, rain);

CASE(entities_are_handles) {
    const takt::entity e = takt::entity::from_bits(std::uint64_t{5} << 32 | 3);
    CHECK(e && e.index() == 5 && e.generation() == 3 && e.bits() == 0x500000003 && !takt::entity());
    CHECK(takt::entity() < e && e == e && std::hash<takt::entity>()(e) != std::hash<takt::entity>()({}));
}

CASE(a_world_holds_components_and_resources) {
    takt::thread_pool pool(2);
    const takt::memory_ref memory = std::pmr::new_delete_resource();
    const takt::world_options options{&pool, memory, 4096};
    CHECK(options.pool == &pool && options.id_limit == 4096);
    takt::world first(options), second = std::move(first), world({.memory = takt::memory_ref(nullptr)});
    world = std::move(second);
    const takt::world& fixed = world;

    const takt::entity e = world.spawn(place{1}, std::make_unique<int>(4));
    CHECK(world.add(e, speed{2}) && world.has<speed>(e) && world.remove<std::unique_ptr<int>>(e));
    world.get<place>(e)->x = 3;
    CHECK(fixed.get<place>(e)->x == 3 && world.get<const speed>(e)->x == 2 && !world.get<frozen>(e));
    takt::entity few[3];
    world.spawn_many(100, place{});
    world.spawn_many(std::span<takt::entity>(few), speed{});
    CHECK(world.size() == 104 && world.alive(few[2]));
    CHECK(world.add(world.query<const place>(), frozen{}) == 101 && world.remove<frozen>(world.query<speed>()) == 1);
    CHECK(world.resource<weather>() == nullptr && world.set_resource(weather{{1}}).rain.size() == 1);

    const takt::snapshot before = world.snapshot();
    world.resource<weather>()->rain.clear();
    CHECK(world.destroy(world.query<takt::with<frozen>>()) == 100 && world.destroy(e) && !world.destroy(e));
    world.shrink_to_fit();
    world.restore(before);
    CHECK(before && !takt::snapshot() && before.tick() == 0);
    CHECK(world.size() == 104 && world.alive(e) && fixed.resource<weather>()->rain.size() == 1);
}

CASE(ids_and_the_order_of_iteration_are_the_same) {
    takt::world world;
    takt::rng dice(1);
    std::vector<takt::entity> made;
    check::digest all;
    for (int i = 0; i != 3000; ++i) {
        const std::uint32_t choice = dice.below(5);
        if (choice == 0 && !made.empty())
            world.destroy(made[dice.below(static_cast<std::uint32_t>(made.size()))]);
        else
            made.push_back(choice < 3 ? world.spawn(place{dice.unit()}) : world.spawn(place{dice.unit()}, speed{}));
    }
    for (const takt::entity e : made) all.add(e.bits());
    world.query<const place>().each([&](takt::entity e, const place&) { all.add(e.bits()); });
    RECORDED(0xA447F3E0ACB1E2FC, all.value);
    const float sum =
        world.query<const place>().par_reduce(0.0F, [](float& to, const place& p) { to += p.x; }, std::plus<float>());
    RECORDED(0x446537E9, std::bit_cast<std::uint32_t>(sum));
}

CASE(queries_visit_their_matches) {
    takt::thread_pool pool(2);
    takt::world world({.pool = &pool});
    const takt::entity fast = world.spawn(place{}, speed{2}), still = world.spawn(place{}, frozen{});
    world.spawn_many(70, place{});
    const takt::query<place, takt::optional<const speed>, takt::without<frozen>> free =
        world.query<place, takt::optional<const speed>, takt::without<frozen>>();
    free.each([](place& p, const speed* s) { p.x += s != nullptr ? s->x : 1; });
    free.par_each([](takt::entity, place& p, const speed*) { p.x *= 2; });
    float sum = 0;
    for (auto [e, p, s] : free) sum += p.x;
    CHECK(sum == 144 && free.count() == 71 && free.contains(fast) && !free.contains(still));
    CHECK(free.get<place>(fast)->x == 4 && free.get<const place>(still) == nullptr);
    const auto [only, its_speed] = std::as_const(world).query<const speed>().single();
    CHECK(only == fast && its_speed.x == 2);

    static_assert(takt::page::size == 64);
    std::atomic<int> slots = 0;
    const auto count = [&](takt::page page, std::span<const place, takt::page::size>) {
        CHECK(page.full() == (std::popcount(page.mask()) == 64));
        for (std::size_t slot = 0; slot != takt::page::size; ++slot) slots += page.entity_at(slot) ? 1 : 0;
    };
    world.query<const place>().each_page(count);
    world.query<const place>().par_each_page(count);
    CHECK(slots == 144);

    world.link<takt::child_of>(still, fast);
    world.query<place>().par_each_parents_first<place>([](const place* up, place& p) { p.x += up ? up->x : 1; });
    CHECK(world.get<place>(still)->x == 5);
}

CASE(relations_names_and_prefabs_tie_entities_together) {
    takt::world world;
    const takt::entities& all = world;
    const takt::entity hull = world.spawn(place{1}, takt::name{"hull"});
    const takt::entity gun = world.spawn(turret{hull}, takt::name{"gun"}), flag = world.spawn();
    CHECK(world.link<takt::child_of>(gun, hull) && world.link<takt::child_of>(flag, hull, gun));
    CHECK(!world.link<takt::child_of>(hull, gun) && all.target<takt::child_of>(gun) == hull);
    const takt::source_range children = all.sources<takt::child_of>(hull);
    std::vector<takt::entity> order;
    for (const takt::entity child : children) order.push_back(child);
    CHECK(children.size() == 2 && !children.empty() && order == std::vector{flag, gun});
    world.link<likes>(flag, gun);
    CHECK(world.get<const takt::linked<likes>>(flag)->target() == gun && world.unlink<likes>(flag));
    CHECK(all.find("gun") == gun && world.get<const takt::name>(gun)->text == "gun");

    const takt::prefab tank(world, hull);
    const takt::entity second = world.spawn(tank, place{5}), third = world.clone(hull, speed{});
    CHECK(world.get<turret>(all.find(second, "gun"))->owner == second && world.get<place>(second)->x == 5);
    CHECK(all.has<speed>(third) && all.size() == 9 && !world.spawn(takt::prefab()));
    world.destroy(hull);
    CHECK(!all.alive(gun));
}

CASE(commands_apply_in_order) {
    takt::world world;
    const takt::entity base = world.spawn(turret{}, speed{}), doomed = world.spawn(), liked = world.spawn(place{});
    const takt::prefab kit(world, liked);
    world.link<likes>(base, liked);
    world.defer([&](takt::commands commands) {
        const takt::pending shell = commands.spawn(place{7});
        commands.assign<turret>(base, &turret::owner, shell);
        commands.link<takt::child_of>(shell, base);
        commands.link<takt::child_of>(commands.spawn(kit, takt::name{"kit"}), base, shell);
        commands.add(commands.clone(shell, speed{}), takt::name{"copy"});
        commands.unlink<likes>(base);
        commands.remove<speed>(base);
        commands.destroy(doomed);
        commands.destroy(takt::pending());
    });
    CHECK(world.get<place>(world.get<turret>(base)->owner)->x == 7 && world.get<place>(world.find("copy"))->x == 7);
    CHECK(*world.sources<takt::child_of>(base).begin() == world.find("kit"));
    CHECK(!world.target<likes>(base) && !world.has<speed>(base) && !world.alive(doomed));
    world.defer([&](takt::commands commands) {
        commands.add(world.query<const place>(), frozen{});
        commands.remove<frozen>(world.query<const speed>());
        commands.destroy(world.query<takt::with<frozen>>());
    });
    CHECK(world.size() == 2 && world.find("copy"));
}

CASE(observers_hear_of_changes) {
    takt::world world;
    std::string heard;
    world.on_add<place>([&](takt::entity, const place&, takt::world&) { heard += 'a'; });
    world.on_replace<place>([&](takt::entity, const place&) { heard += 'p'; });
    world.on_remove<place>([&](takt::entity) { heard += 'r'; });
    const takt::connection last = world.on_destroy([&](takt::entity, takt::world&) { heard += 'd'; });
    const takt::entity e = world.spawn(place{});
    world.add(e, place{1});
    world.remove<place>(e);
    world.destroy(e);
    CHECK(heard == "aprd" && last.connected());
}

CASE(values_are_reached_by_name) {
    takt::world world;
    const takt::entity e = world.spawn(speed{}, place{0.5F});
    world.set_resource(weather{{4, 5}});
    const std::vector<takt::value_view> components = takt::list_components(world, e);
    CHECK(components.size() == 2 && components[0].type->stable_name() == "place" && components[0].writable);
    CHECK(takt::to_text(components[0]) == "{x: 0.5}" && takt::list_resources(world).size() == 1);
    const place loose{2};
    const takt::value_view own{&takt::type_of<place>(), &loose, false};
    CHECK(takt::to_text(own) == "{x: 2}" && !own.writable);
    CHECK(takt::find_field(world, e, "place.x")->value == &world.get<const place>(e)->x);
    CHECK(takt::to_text(*takt::find_field(world, "weather.rain[1]")) == "5");
    CHECK(takt::write_field(world, e, "speed.x", "0.1") && *takt::read_field(world, e, "speed") == "{x: 0.1}");
    CHECK(takt::write_field(world, "weather.rain", "[7]") && *takt::read_field(world, "weather") == "{rain: [7]}");
    CHECK(!takt::read_field(world, e, "place.y"));
}

} // namespace ecs_names
