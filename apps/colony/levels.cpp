// How a level is read, built and finished.
#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace colony {

std::string good_of(ground kind) {
    if (kind == ground::forest) return "wood";
    if (kind == ground::rock) return "stone";
    return kind == ground::berries ? "food" : "";
}

std::size_t terrain::index_of(position place) {
    const auto within = [](float at, float size) {
        return static_cast<std::size_t>(at > 0 ? std::min(at, size - 1) : 0);
    };
    return within(place.y, height) * width + within(place.x, width);
}

position terrain::middle_of(std::size_t index) {
    const std::size_t row = index / width, column = index % width;
    return {static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
}

takt::result<campaign> read_campaign(const std::string& folder) {
    takt::scene_schema schema;
    schema.components<position, bag, clan, member, unit, health, squad, order>().relations<ally>().resources<level>();
    campaign all;
    for (const char* file : {"/1.json", "/2.json"}) {
        const takt::result<takt::scene> scene = takt::read_scene(folder + file, schema);
        if (!scene) return scene.error();
        all.levels.push_back(*scene);
    }
    return all;
}

takt::save_schema saved_types() { return takt::save_schema().relations<ally>(); }

namespace {

void open_level(takt::world& world, takt::resource<const progress> now, takt::service<const campaign> all) {
    const auto added = all->levels.at(now->levels_done).add_to(world);
    if (!added) throw std::runtime_error(added.error().message());
}

float distance_to(const stroke& line, position p) {
    const float dx = line.to.x - line.from.x, dy = line.to.y - line.from.y;
    const float x = p.x - line.from.x, y = p.y - line.from.y;
    const float part = std::clamp((x * dx + y * dy) / (dx * dx + dy * dy + 0.001F), 0.0F, 1.0F);
    return std::sqrt((x - part * dx) * (x - part * dx) + (y - part * dy) * (y - part * dy));
}

// Threads may edit different tiles at once.
void shape_land(takt::resource<const level> plan, takt::resource<terrain> map, takt::random_source random,
                takt::workers workers) {
    takt::paged_vector<tile>& tiles = (*map = terrain{}).tiles;
    workers.parallel_for(tiles.size(), [&](std::size_t index) {
        takt::rng dice = random.of(index);
        for (const stroke& line : plan->land) {
            const bool wet = line.kind == ground::water;
            const float reach = line.radius * dice.between(wet ? 0.9F : 0.4F, 1.1F);
            if (distance_to(line, terrain::middle_of(index)) < reach && (wet || dice.chance(0.8F)))
                tiles.edit(index) = {line.kind, wet ? 0 : dice.between(2, 5)};
        }
    });
}

void muster(takt::query<const squad, const member, const unit> squads, takt::query<const position> places,
            takt::commands commands, takt::random_source random) {
    squads.each([&](takt::entity first, const squad& all, const member& of, unit like) {
        const position* home = places.get<const position>(of.home);
        takt::rng dice = random.of(first);
        for (int i = 0; home != nullptr && i != all.size; ++i) {
            const unit own{like.job, like.speed * dice.between(0.8F, 1.2F), like.hit};
            commands.remove<squad>(commands.clone(first, *home, own));
        }
        commands.destroy(first);
    });
}

void finish(takt::query<const bag, takt::with<clan>> villages, takt::resource<const level> plan,
            takt::resource<progress> now, takt::resource<season> mode, takt::service<const campaign> all,
            takt::level_reset reset) {
    for (const auto [village, store] : villages)
        for (const auto& [good, wanted] : plan->goal)
            if (store.count(good) < wanted) return;
    if (++now->levels_done < all->levels.size())
        reset.request();
    else
        *mode = season::feast;
}

} // namespace

void levels(takt::app_ref app) {
    app.on_start("open level", open_level);
    app.on_start("shape land", shape_land);
    app.on_start("muster", muster);
    app.on_tick("finish", finish).in_mode(season::work);
}

} // namespace colony
