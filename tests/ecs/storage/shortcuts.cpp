#include "ecs/validate.hpp"
// Lookups and loops take shortcuts through summaries of the page masks. These tests compare them with `has`, which
// reads the masks themselves, and with values that follow from the entity's id.

#include "ecs/components.hpp"

#include <takt/math/random.hpp>

#include <deque>

namespace shortcuts_test {
using namespace ecs_support;

struct triple {
    int first, second, third;
};

int mark_of(takt::entity e) { return static_cast<int>(e.index() * 7 + e.generation()); }

void write_marks(takt::world& world) {
    world.query<number>().each([](takt::entity e, number& n) { n.value = mark_of(e); });
    world.query<triple>().par_each([](takt::entity e, triple& t) { t = {0, 0, mark_of(e)}; });
}

template <class Query, class Expected>
void check_loops(const std::vector<takt::entity>& living, const Query& query, Expected expected) {
    std::vector<takt::entity> wanted;
    std::copy_if(living.begin(), living.end(), std::back_inserter(wanted), expected);
    std::vector<takt::entity> seen;
    query.each([&](takt::entity e, const number& n) { seen.push_back(n.value == mark_of(e) ? e : takt::entity{}); });
    ASSERT_EQ(seen, wanted);
    seen.clear();
    query.par_each(
        [&](takt::entity e, const number& n) { seen.push_back(n.value == mark_of(e) ? e : takt::entity{}); });
    ASSERT_EQ(seen, wanted);
}

void check(const takt::world& world, std::vector<takt::entity> handles) {
    for (const takt::entity e : handles) {
        const auto* n = world.get<number>(e);
        const auto* t = world.query<const triple>().get<const triple>(e);
        ASSERT_EQ(n != nullptr, world.has<number>(e)) << e.index();
        ASSERT_EQ(t != nullptr, world.has<triple>(e)) << e.index();
        ASSERT_TRUE((n == nullptr || n->value == mark_of(e)) && (t == nullptr || t->third == mark_of(e))) << e.index();
    }
    std::erase_if(handles, [&](takt::entity e) { return !world.alive(e); });
    std::sort(handles.begin(), handles.end(), [](takt::entity a, takt::entity b) { return a.index() < b.index(); });
    handles.erase(std::unique(handles.begin(), handles.end()), handles.end());
    std::vector<takt::entity> all;
    world.query<>().each([&](takt::entity e) { all.push_back(e); });
    ASSERT_EQ(all, handles);
    check_loops(all, world.query<const number>(), [&](takt::entity e) { return world.has<number>(e); });
    check_loops(all, world.query<const number, takt::with<triple>, takt::without<flag>>(),
                [&](takt::entity e) { return world.has<number>(e) && world.has<triple>(e) && !world.has<flag>(e); });
}

class experiment {
public:
    /// Without `edits`, entities only ever have the numbers and triples that they were spawned with.
    experiment(std::uint64_t seed, bool edits) : random_(seed), edits_(edits) {}

    void step() {
        const takt::entity e = handles_[random_.below(static_cast<std::uint32_t>(handles_.size()))];
        switch (random_.below(edits_ ? 15 : 11)) {
        case 0: spawn_some(300, number{}, triple{}); break;
        case 1: spawn_some(200, number{}); break;
        case 2: spawn_some(random_.chance(0.1F) ? 9'000 : 100, other{}); break;
        case 3:
            for (int i = 0; i != 70; ++i) handles_.push_back(world_.spawn(number{}, triple{}));
            break;
        case 4: world_.destroy(e); break;
        case 5:
            world_.query<>().each([&](takt::entity each) {
                if (each.index() - e.index() < 150) world_.destroy(each);
            });
            break;
        case 6: random_.chance(0.5F) ? (void)world_.add(e, flag{}) : (void)world_.remove<flag>(world_.query<>()); break;
        case 7: world_.shrink_to_fit(); break;
        case 8: kept_ = world_.snapshot(); break;
        case 9:
            if (random_.chance(0.3F)) world_ = takt::world();
            world_.restore(kept_);
            break;
        case 10: handles_.push_back(world_.clone(e)); break;
        case 11: world_.add(e, number{}); break;
        case 12: world_.remove<triple>(e); break;
        case 13: world_.add(world_.query<takt::with<number>>(), triple{}); break;
        default: world_.remove<number>(world_.query<takt::with<flag>>());
        }
        takt::detail::validate(world_);
        write_marks(world_);
        check(world_, handles_);
    }

private:
    template <class... C>
    void spawn_some(std::uint32_t most, C... values) {
        const std::size_t before = handles_.size();
        handles_.resize(before + random_.below(most));
        world_.spawn_many(std::span(handles_).subspan(before), values...);
    }

    takt::rng random_;
    bool edits_;
    takt::world world_;
    takt::snapshot kept_ = world_.snapshot();
    std::vector<takt::entity> handles_{takt::entity{}};
};

TEST(shortcuts, agree_with_the_masks_under_random_operations) {
    for (std::uint64_t seed = 1; seed != 9; ++seed) {
        experiment run(seed, seed % 2 == 0);
        for (int n = 0; n != 90; ++n) ASSERT_NO_FATAL_FAILURE(run.step()) << "seed " << seed << ", step " << n;
    }
}

TEST(shortcuts, every_first_edit_of_a_type_shows_here_and_in_a_world_restored_from_here) {
    using edit = void (*)(takt::world&, takt::entity with, takt::entity without);
    const edit edits[] = {
        [](takt::world& world, takt::entity with, takt::entity) { world.remove<number>(with); },
        [](takt::world& world, takt::entity, takt::entity without) { world.add(without, number{}); },
        [](takt::world& world, takt::entity with, takt::entity) {
            world.add(with, flag{});
            world.remove<number>(world.query<takt::with<flag>>());
        },
        [](takt::world& world, takt::entity, takt::entity without) {
            world.add(without, flag{});
            world.add(world.query<takt::with<flag>>(), number{});
        },
    };
    for (const edit change : edits) {
        takt::world world;
        std::vector<takt::entity> made = spawn_numbers(world, 100);
        for (int i = 0; i != 3; ++i) made.push_back(world.spawn(other{}));
        change(world, made[70], made[101]);
        write_marks(world);
        check(world, made);

        takt::world copy;
        spawn_numbers(copy, 500);
        copy.restore(world.snapshot());
        check(copy, made);
    }
}

TEST(shortcuts, find_values_that_lie_far_apart_or_begin_far_in) {
    takt::world world;
    std::vector<takt::entity> made = spawn_numbers(world, 10);
    std::vector<takt::entity> filler(40'000);
    world.spawn_many(filler, other{});
    made.insert(made.end(), filler.begin(), filler.end());
    for (int i = 0; i != 200; ++i) made.push_back(world.spawn(number{}, triple{}));
    write_marks(world);
    check(world, made);

    world.destroy(world.query<takt::with<other>>());
    for (int i = 0; i != 200; ++i) made.push_back(world.spawn(triple{}));
    write_marks(world);
    check(world, made);
}

/// Counts the entities for which `get` and `has` disagree, whenever it is copied or destroyed.
struct curious {
    const takt::world* world;
    int* disagreements;

    curious(const takt::world* in, int* count) : world(in), disagreements(count) {}
    curious(const curious& from) : world(from.world), disagreements(from.disagreements) { look(); }
    curious& operator=(const curious&) = default;
    ~curious() { look(); }

    void look() const noexcept {
        world->query<>().each([&](takt::entity e) {
            if ((world->get<number>(e) != nullptr) != world->has<number>(e)) ++*disagreements;
        });
    }
};

TEST(shortcuts, constructors_and_destructors_find_no_value_that_is_not_there) {
    int disagreements = 0;
    takt::world world;
    world.spawn(number{});
    const takt::entity first = world.spawn(curious(&world, &disagreements), number{});
    world.clone(first);
    EXPECT_EQ(disagreements, 0);
    world.destroy(first);
    EXPECT_EQ(disagreements, 0);

    takt::world other;
    other.spawn(number{});
    other.remove<number>(other.spawn(number{}));
    world.set_resource(curious(&world, &disagreements));
    world.restore(other.snapshot());
    EXPECT_EQ(disagreements, 0);
}

TEST(shortcuts, destroying_takes_every_component_among_thousands_of_types) {
    std::deque<takt::type_info> kinds(4'300, takt::type_of<number>());
    for (takt::rng random; takt::type_info & kind : kinds) kind.id.bucket = random.below(~0U);
    takt::world world;
    std::array<takt::entity, 3> made;
    world.spawn_many(made);
    number value{};
    for (const takt::entity e : made)
        for (const takt::type_info& kind : kinds) takt::detail::add_value(world.storage(), e, kind, &value);
    for (std::size_t i = 0; i != kinds.size(); ++i)
        for (const takt::entity e : made)
            if (i % 200 != 0 && i != 4'299) takt::detail::remove_value(world.storage(), e, kinds[i]);

    const auto count_by_removing = [&](takt::entity e) {
        return std::ranges::count_if(
            kinds, [&](const takt::type_info& kind) { return takt::detail::remove_value(world.storage(), e, kind); });
    };
    world.destroy(made[1]);
    const takt::entity heir = world.spawn();
    ASSERT_EQ(heir.index(), made[1].index());
    EXPECT_EQ(count_by_removing(heir), 0);
    EXPECT_EQ(count_by_removing(made[0]), 23);
}

} // namespace shortcuts_test
