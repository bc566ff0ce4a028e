#include "scene.hpp"

#include "scene_types.hpp"

#include <takt/app/events.hpp>
#include <takt/app/random_source.hpp>
#include <takt/app/resource.hpp>
#include <takt/app/service.hpp>
#include <takt/math/functions.hpp>
#include <takt/systems/tweens.hpp>

#include <bit>
#include <cmath>

namespace scene {
namespace {

namespace math = takt::math;
using glowing = takt::tween<glow>;

takt::curve curve_number(std::uint32_t number) {
    if (number == 31) return takt::curve::cubic_bezier(0.3F, -0.4F, 0.2F, 1.5F);
    return number == 32 ? takt::curve::steps(7, takt::jump::both) : takt::curve(static_cast<takt::ease>(number));
}

takt::entity add_creature(takt::world& world, takt::rng dice) {
    const body place{dice.between(-50.0F, 50.0F), dice.between(-50.0F, 50.0F), dice.unit() * math::pi};
    const mind head{.initial = static_cast<char>(dice.below(256)), .dice = dice.fork(1)};
    const takt::entity made = world.spawn(place, head, health{dice.between(1, 30)}, glow{});
    const std::chrono::milliseconds duration{200 + dice.below(900)};
    world.add(made, glowing{.end = {place.x},
                            .duration = duration,
                            .curve = curve_number(dice.below(33)),
                            .yoyo = true,
                            .repeat = takt::endless});
    return made;
}

// Ids are freed and used again, and both relations change, in every tick.
void breed(takt::world& world, takt::random_source random, takt::local<takt::entity> eldest) {
    for (std::uint64_t key = 0; world.size() < 400; ++key) {
        takt::rng dice = random.of(key);
        const takt::entity made = add_creature(world, dice.fork(0));
        if (dice.chance(0.1F)) world.add(made, diary{std::string(dice.below(40), '\xE9'), {*eldest}, {}});
        if (dice.chance(0.1F)) world.add(made, takt::name{"creature " + std::to_string(dice.below(1000))});
        if (dice.chance(0.2F)) world.link<takt::child_of>(made, *eldest);
        if (dice.chance(0.3F)) world.link<follows>(made, *eldest);
        if (dice.chance(0.3F)) *eldest = made;
    }
}

void walk(takt::query<body, mind, takt::without<asleep>> walkers, takt::input<stick> sticks,
          takt::service<const takt::clock> clock, takt::event_writer<hit> hits) {
    walkers.par_each([&, dt = clock->dt()](takt::entity self, body& at, mind& head) {
        const stick& order = sticks[self.index() % 2];
        at.heading += order.turn * dt + head.dice.between(-0.1F, 0.1F);
        at.x += math::cos(at.heading) * dt * 7;
        at.y += math::sin(at.heading) * dt * 7;
        head.travelled += std::sqrt(static_cast<double>(at.x * at.x + at.y * at.y)) / 3;
        head.fading *= 0.3F;
        head.undefined = std::sqrt(std::floor(at.x)) + std::fmod(at.y, 3.0F);
        head.odd = !head.odd;
        head.feels = at.x > at.y ? mood::restless : mood::calm;
        if (order.fire && head.dice.chance(0.05F)) hits.send({self, head.dice.between(1, 12)});
    });
}

void suffer(takt::event_reader<hit> hits, takt::query<health, takt::optional<diary>> hurt, takt::commands commands) {
    hurt.each([&](takt::entity self, health& life, diary* notes) {
        for (const hit& blow : hits) {
            if (blow.victim != self) continue;
            life.points -= blow.damage;
            if (notes != nullptr) notes->best = static_cast<std::int16_t>(blow.damage);
            if (life.points <= 0) commands.destroy(self);
            if (life.points == 1) commands.add(self, asleep{});
        }
    });
}

// It runs in every seventh tick, so its marks and unread removals are part of most states.
void chronicle(takt::query<const health, takt::changed<health>> changed, takt::removed<health> gone, takt::entities all,
               takt::resource<totals> sums) {
    std::uint64_t& history = sums->history;
    changed.each([&](takt::entity e, const health& life) {
        history = history * 31 + e.bits() + static_cast<std::uint64_t>(life.points);
        for (const takt::entity follower : all.sources<follows>(e)) history = history * 37 + follower.bits();
    });
    for (const takt::entity e : gone) history = history * 41 + e.bits();
}

void measure(takt::query<const body> bodies, takt::resource<totals> sums, takt::random_source random) {
    sums->spread += bodies.par_reduce(
        0.0F, [](float& sum, const body& at) { sum += at.x * at.y; }, [](float a, float b) { return a + b; });

    const auto fold = [](float& into, float value) { into = value - into * 0.75F; };
    takt::rng dice = random.of(0);
    const float x = dice.between(-1.0F, 1.0F);
    const float wide = x * math::exp(dice.between(0.0F, 40.0F));
    const float values[] = {math::sin(wide), math::cos(wide),  math::tan(wide),
                            math::asin(x),   math::acos(x),    math::atan2(x, dice.unit()),
                            math::exp(x),    math::log(x + 2), math::pow(x + 2, x)};
    for (std::size_t i = 0; i != sums->functions.size(); ++i) fold(sums->functions[i], values[i]);
    for (std::uint32_t i = 0; i != sums->curves.size(); ++i) fold(sums->curves[i], curve_number(i)(dice.unit()));
    // The folds fade, so their bits go into the history too.
    for (const float value : sums->functions) sums->history = sums->history * 43 + std::bit_cast<std::uint32_t>(value);
    for (const float value : sums->curves) sums->history = sums->history * 47 + std::bit_cast<std::uint32_t>(value);
}

} // namespace

void add_systems(takt::app_ref app) {
    app.on_start("found", breed);
    app.on_tick("suffer", suffer); // before its writer, so events are unread at the end of a tick
    app.on_tick("walk", walk);
    app.on_tick("glow", takt::detail::run_tweens<glowing>);
    app.on_tick("chronicle", chronicle).every(7);
    app.on_tick("measure", measure);
    app.end_stage();
    app.on_tick("breed", breed);
}

takt::save_schema schema() { return takt::save_schema().types<asleep>().relations<follows>(); }

void play_until(takt::app_ref app, std::uint64_t tick) {
    while (app.clock().tick() < tick) {
        const std::uint64_t now = app.clock().tick();
        for (std::size_t player = 0; player != 2; ++player) {
            takt::rng dice = takt::rng(now / 5).fork(player);
            app.set_input(stick{dice.between(-4.0F, 4.0F), dice.chance(0.7F)}, player);
        }
        if (now == 50 || now == 70) app.set_enabled("glow", now == 70);
        app.step();
    }
}

} // namespace scene
