// What the units do in a tick: look, decide, walk, work and fight.
#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace colony {
namespace {

constexpr float sight = 6, reach = 0.8F;

float distance(position a, position b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

position somewhere_near(position middle, float range, takt::rng& dice) {
    const position spot{middle.x + dice.between(-range, range), middle.y + dice.between(-range, range)};
    return terrain::middle_of(terrain::index_of(spot));
}

/// Every unit, with its clan as the payload.
struct crowd : takt::spatial_index<2, member> {};

void chart(takt::query<const position, const member> units, takt::scratch<crowd> index) {
    index->rebuild(
        units, [](const position& p, const member&) { return std::array{p.x, p.y}; },
        [](const position&, const member& of) { return of; });
}

// Guards and wolves go for the nearest unit of a clan that is no ally.
void look_out(takt::query<order, const position, const member, const unit> units, takt::scratch<const crowd> index,
              takt::entities all) {
    units.par_each([&](order& now, const position& p, const member& mine, const unit& u) {
        if (u.hit == 0) return;
        const takt::entity foe = index->nearest({p.x, p.y}, sight, [&](takt::entity, const member& theirs) {
            return theirs.home != mine.home && !all.has_link<ally>(mine.home, theirs.home);
        });
        if (foe)
            now.task = fight{foe};
        else if (std::holds_alternative<fight>(now.task))
            now.task = idle{};
    });
}

// An idle worker looks at a few tiles, and takes the nearest with something that its village lacks. The rest roam.
void plan_work(takt::query<order, const member, const unit> units,
               takt::query<const position, takt::optional<const bag>, takt::with<clan>> homes,
               takt::resource<const terrain> map, takt::resource<const level> plan, takt::random_source random) {
    units.par_each([&](takt::entity e, order& now, const member& of, const unit& u) {
        if (!std::holds_alternative<idle>(now.task) || !homes.contains(of.home)) return;
        const position home = *homes.get<const position>(of.home);
        const bag* store = homes.get<const bag>(of.home);
        takt::rng dice = random.of(e);
        now.task = roam{somewhere_near(home, u.job == role::wolf ? 16 : 7, dice)};
        float best = 100;
        for (int looks = 0; u.job == role::worker && store != nullptr && looks != 16; ++looks) {
            const position spot = somewhere_near(home, 20, dice);
            const auto wanted = plan->goal.find(good_of(map->tiles[terrain::index_of(spot)].kind));
            if (wanted == plan->goal.end()) continue;
            const float cost = distance(home, spot) + (store->count(wanted->first) < wanted->second ? 0.0F : 50.0F);
            if (cost < best) now.task = gather{spot};
            best = std::min(best, cost);
        }
    });
}

// The loop writes positions, so a unit follows where its foe stood before it.
void walk(takt::query<position, order, const unit> units, takt::query<const position> places,
          takt::resource<const terrain> map) {
    const auto before = places.before<position>();
    units.par_each([&](position& p, order& now, const unit& u) {
        const position* goal = nullptr;
        if (const auto* task = std::get_if<roam>(&now.task)) goal = &task->to;
        if (const auto* task = std::get_if<gather>(&now.task)) goal = &task->at;
        if (const auto* task = std::get_if<haul>(&now.task)) goal = before.get(task->to);
        if (const auto* task = std::get_if<fight>(&now.task)) goal = before.get(task->foe);

        if (const float left = goal != nullptr ? distance(p, *goal) : 0; left > reach) {
            const tile& under = map->tiles[terrain::index_of(p)];
            const float pace = under.kind == ground::water ? 0.7F : under.wear == tile::road ? 1.5F : 1;
            const float part = std::min(u.speed * pace / left, 1.0F);
            p = {p.x + (goal->x - p.x) * part, p.y + (goal->y - p.y) * part};
        } else if (goal == nullptr || std::holds_alternative<roam>(now.task)) {
            now.task = idle{};
        }
    });
}

void tread(takt::query<const position, const order> units, takt::resource<terrain> map) {
    units.each([&](const position& p, const order& now) {
        const std::size_t index = terrain::index_of(p);
        if (std::holds_alternative<haul>(now.task) && map->tiles[index].wear < tile::road)
            ++map->tiles.edit(index).wear;
    });
}

// Workers take turns, so the last load on a tile goes to the quickest. It is for the ally that has least, or for home.
void harvest(takt::query<const unit, const position, const member, order, bag> units,
             takt::query<const bag, takt::with<clan>> villages, takt::resource<terrain> map, takt::entities all) {
    const auto quickest_first = [](const unit& u) { return -u.speed; };
    units.each_sorted(quickest_first, [&](const unit&, const position& p, const member& of, order& now, bag& load) {
        const auto* task = std::get_if<gather>(&now.task);
        if (task == nullptr || distance(p, task->at) > reach) return;
        tile& spot = map->tiles.edit(terrain::index_of(task->at));
        const std::string good = good_of(spot.kind);
        now.task = idle{};
        if (spot.stock == 0) return;
        if (--spot.stock == 0) spot.kind = ground::grass;
        ++load.goods[good];

        const auto stored = [&](takt::entity village) { return villages.get<const bag>(village)->count(good); };
        takt::entity to = of.home;
        for (const takt::entity other : all.targets<ally>(of.home))
            if (villages.contains(to) && villages.contains(other) && stored(other) + 4 < stored(to)) to = other;
        now.task = haul{to};
    });
}

void deliver(takt::query<const position, const member, order, bag> units, takt::query<const position> places,
             takt::commands commands) {
    units.par_each([&](const position& p, const member& of, order& now, bag& load) {
        const auto* task = std::get_if<haul>(&now.task);
        const position* door = task != nullptr ? places.get<const position>(task->to) : nullptr;
        if (door == nullptr || distance(p, *door) > reach) return;
        commands.edit<bag>(task->to, [goods = std::exchange(load.goods, {})](bag& store) {
            for (const auto& [good, count] : goods) store.goods[good] += count;
        });
        commands.edit_link<ally>(of.home, task->to, [](ally& pact) { ++pact.gifts; });
        now.task = idle{};
    });
}

void strike(takt::query<const position, const order, const unit> units, takt::commands commands) {
    units.par_each([&](const position& p, const order& now, const unit& u) {
        const auto* task = std::get_if<fight>(&now.task);
        const position* theirs = task != nullptr ? units.get<const position>(task->foe) : nullptr;
        if (theirs != nullptr && distance(p, *theirs) <= 2 * reach)
            commands.edit<health>(task->foe, [hit = u.hit](health& h) { h.points -= hit; });
    });
}

void bury(takt::query<const health> units, takt::commands commands) {
    units.par_each([&](takt::entity e, const health& h) {
        if (h.points <= 0) commands.destroy(e);
    });
}

// A newcomer takes after the clan's first member, so a clan that has lost them all is gone for good.
void recruit(takt::query<const clan, const position> clans, takt::field_index<&member::home> members,
             takt::commands commands) {
    clans.each([&](takt::entity home, const clan& c, const position& door) {
        const takt::entity elder = members.find(home);
        if (!elder || members.count(home) >= c.size) return;
        const takt::pending newcomer = commands.clone(elder, door, order{}, bag{});
        commands.edit<health>(newcomer, [](health& h) { h.points = h.most; });
    });
}

// Everyone downs tools and stands in a ring around home.
void go_to_feast(takt::query<order, const member> units, takt::query<const position> places,
                 takt::random_source random) {
    units.par_each([&](takt::entity e, order& now, const member& of) {
        const float angle = random.of(e).between(0.0F, 6.28F);
        if (const position* home = places.get<const position>(of.home))
            now.task = roam{{home->x + 4 * takt::math::cos(angle), home->y + 4 * takt::math::sin(angle)}};
    });
}

} // namespace

void rules(takt::app_ref app) {
    app.add_group("work").in_mode(season::work);
    app.on_tick("chart", chart).in_group("work");
    app.on_tick("look out", look_out).in_group("work");
    app.on_tick("plan work", plan_work).in_group("work");
    app.on_tick("walk", walk);
    app.on_tick("tread", tread).in_group("work");
    app.on_tick("harvest", harvest).in_group("work");
    app.on_tick("deliver", deliver).in_group("work");
    app.on_tick("strike", strike).in_group("work").every(5);
    app.end_stage();
    app.on_tick("bury", bury).in_group("work");
    app.on_tick("recruit", recruit).in_group("work").every(20, 1);
    app.on_enter(season::feast, "go to feast", go_to_feast);
    app.install(levels);
}

} // namespace colony
