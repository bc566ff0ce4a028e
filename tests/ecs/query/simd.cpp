#include "ecs/validate.hpp"

#include <takt/app/app.hpp>
#include <takt/math/functions.hpp>
#include <takt/state/hash.hpp>

#include <support/violation.hpp>

#include <atomic>
#include <string>
#include <vector>

namespace simd_test {

using takt::entity;
using takt::detail::simd_form;

struct place {
    float x, y, z;
};
struct pace {
    float x, y;
};
/// With padding. Nothing that matches has a divisor of zero.
struct purse {
    std::int32_t coins, divisor;
    std::uint8_t mood;
};
struct shade {
    std::uint8_t red, green, blue;
};
struct rich {};
struct asleep {};
TAKT_DESCRIBE(place, x, y, z);
TAKT_DESCRIBE(pace, x, y);
TAKT_DESCRIBE(purse, coins, divisor, mood);
TAKT_DESCRIBE(shade, red, green, blue);
TAKT_DESCRIBE(rich);
TAKT_DESCRIBE(asleep);
TAKT_TRAITS(purse, takt::trait::tracked);

/// The first three are the forms themselves, so that each is tested whichever is the fastest here.
enum class way : std::uint8_t { plain, structs, fields, each_simd, par_each_simd };

template <class... Terms, class Body>
void run(way how, takt::query<Terms...> all, const Body& body) {
    namespace detail = takt::detail;
    if (how == way::each_simd) return all.each_simd(body);
    if (how == way::par_each_simd) return all.par_each_simd(body);
    detail::run_simd(all.selection(), true, nullptr, [&](simd_form, const auto& found, auto first, auto end) {
        const simd_form form = detail::can_use_vectors(found) ? static_cast<simd_form>(how) : simd_form::plain;
        detail::simd_loop<detail::loop_for<Terms...>>::run_range(form, found, first, end, body);
    });
}

constexpr auto steer = [](place& p, const pace& v) {
    const float length = takt::math::sqrt(p.x * p.x + p.y * p.y + 1);
    p = {p.x + v.x / length, p.y + v.y * takt::math::sin(p.z), p.z * 0.99F + v.x};
};
constexpr auto tax = [](entity e, purse& p, const rich& /*tag*/) {
    if (p.coins % 3 != 0) p.coins = p.coins / p.divisor + static_cast<std::int32_t>(e.index() % 7 + e.generation());
};
constexpr auto blush = [](shade& s, const purse& p) {
    s = {s.green, s.blue, static_cast<std::uint8_t>(s.red + p.coins + p.mood)};
};

class game {
public:
    /// Without a way, the systems use `each`.
    game(std::optional<way> how, unsigned threads, std::uint64_t seed) : app_({.threads = threads}), random_(seed) {
        const auto loop = [how](auto all, auto body) { how ? run(*how, all, body) : all.each(body); };
        app_.on_tick("steer", [=](takt::query<takt::without<asleep>, place, const pace> all) { loop(all, steer); });
        app_.on_tick("tax", [=](takt::query<purse, const rich> all) { loop(all, tax); });
        app_.on_tick("blush", [=](takt::query<shade, const purse, takt::changed<purse>, takt::any_of<rich, pace>> all) {
            loop(all, blush);
        });
    }

    std::vector<std::uint64_t> play() {
        for (int i = 0; i != 4500; ++i) spawn();
        std::vector<std::uint64_t> hashes;
        takt::snapshot kept;
        for (int round = 0; round != 20; ++round) {
            // Stretches that stay full, and others that thin out until few or none are left.
            const std::size_t first = random_.below(4200);
            const float share = random_.unit();
            for (std::size_t i = first; i != first + 300; ++i)
                if (random_.chance(share)) edit(made_[i], round);
            app_.step();
            takt::detail::validate(world_);
            hashes.push_back(takt::hash(app_));
            if (round % 6 == 1) kept = app_.snapshot();
            if (round % 6 == 4) app_.restore(kept);
        }
        return hashes;
    }

private:
    void spawn() {
        const place at{random_.unit(), random_.unit(), random_.unit()};
        const purse poor{random_.between(1, 999), 0, 3};
        made_.push_back(made_.size() % 9 == 0 ? world_.spawn(at, poor, shade{1, 2, 3})
                                              : world_.spawn(at, pace{at.y, at.x}, poor, shade{4, 5, 6}));
    }

    void edit(entity e, int round) {
        switch (round % 2 == 0 ? static_cast<unsigned>(round / 2 % 5) : random_.below(5)) {
        case 0: world_.add(e, purse{random_.between(1, 999), random_.between(1, 3), 0}), world_.add(e, rich{}); break;
        case 1: world_.destroy(e); break;
        case 2: world_.add(e, asleep{}); break;
        case 3: world_.remove<pace>(e); break;
        default: world_.destroy(e), spawn();
        }
    }

    takt::app<> app_;
    takt::world& world_ = app_.world();
    takt::rng random_;
    std::vector<entity> made_;
};

TEST(simd, every_form_gives_the_state_that_each_gives) {
    for (unsigned seed = 1; seed != 3; ++seed) {
        const std::vector<std::uint64_t> expected = game(std::nullopt, 1, seed).play();
        for (const way how : {way::plain, way::structs, way::fields, way::each_simd, way::par_each_simd})
            EXPECT_EQ(game(how, 2 * seed - 1, seed).play(), expected) << "way " << int(how) << ", seed " << seed;
    }
}

TEST(simd, the_body_sees_only_the_values_of_entities_that_match) {
    takt::world world;
    for (int i = 0; i != 200; ++i) {
        const entity e = world.spawn(purse{i, 1, 0}, shade{static_cast<std::uint8_t>(i), 0, 0});
        if (i % 3 == 1) world.add(e, rich{});
    }
    for (const way how : {way::structs, way::fields}) {
        int strangers = 0;
        run(how, world.query<purse, const shade, takt::with<rich>>(), [&](entity e, purse& p, const shade& s) {
            if (p.coins % 3 != 1 || s.red != p.coins || e.index() != s.red || !world.has<rich>(e)) ++strangers;
            ++p.mood;
        });
        EXPECT_EQ(strangers, 0);
    }
    world.query<const purse>().each([](const purse& p) { EXPECT_EQ(p.mood, p.coins % 3 == 1 ? 2 : 0); });
}

TEST(simd, components_that_cannot_be_copied_as_bytes_take_the_plain_loop) {
    takt::world world;
    const entity bare = world.spawn(std::string("a"));
    const entity paid = world.spawn(std::string("b"), purse{2, 1, 0});
    world.query<std::string, takt::optional<const purse>>().each_simd(
        [](std::string& text, const purse* p) { text += p != nullptr ? "$" : "-"; });
    world.query<std::string, const shade>().each_simd([](std::string& text, const shade&) { text = "no match"; });
    EXPECT_EQ(*world.get<const std::string>(bare), "a-");
    EXPECT_EQ(*world.get<const std::string>(paid), "b$");
}

TEST(simd, a_body_can_neither_record_nor_change_the_world) {
    takt::world world;
    world.spawn(std::string("a"));
    const auto all = world.query<std::string>();
    EXPECT_TRUE(support::violates("cannot be changed", [&] { all.each_simd([&](std::string&) { world.spawn(); }); }));
    world.defer([&](takt::commands commands) {
        commands.spawn(rich{});
        EXPECT_TRUE(
            support::violates("each_simd", [&] { all.par_each_simd([&](std::string&) { commands.spawn(); }); }));
        commands.spawn(rich{});
    });
    EXPECT_EQ(world.size(), 3U);
}

TEST(simd, a_loop_keeps_to_its_cheapest_form_and_tries_the_others_on_few_pages) {
    namespace detail = takt::detail;
    takt::world world;
    world.spawn_many(std::size_t{64} * 200, shade{});
    const detail::selection what = world.query<shade>().selection();
    if (!detail::can_use_vectors(detail::tables(what))) return;
    detail::simd_history history{.calls = 96, .best = 2, .costs = {{9, 9}, {9, 9}, {1, 1}}};
    std::uint32_t pages[detail::simd_form_count] = {};
    for (int call = 0; call != 48; ++call) {
        detail::run_simd(what, false, &history, [&](simd_form form, const auto&, auto first, auto end) {
            pages[static_cast<int>(form)] += end - first;
        });
        history.best = 2; // whatever the clock said
    }
    EXPECT_EQ(pages[0], 16U);
    EXPECT_EQ(pages[1], 16U);
    EXPECT_EQ(pages[2], 48U * 200 - 32);
}

} // namespace simd_test
