// Gives some creatures an estate, which has a field of every standard kind, of a look-alike and of a converted type.
// The standard libraries order their unordered containers differently, and the hash and the save must not show it.
#include "scene.hpp"
#include "scene_types.hpp"

#include "../state/kinds/estate.hpp"

#include <takt/app/app.hpp>

namespace scene {
namespace {

void settle(takt::query<const body, takt::without<estates::estate>> landless, takt::commands commands) {
    landless.each([&](takt::entity e, const body&) {
        if (e.index() % 128 == 0) commands.add(e, estates::estate{});
    });
}

void manage(takt::query<estates::estate> all, takt::local<takt::rng> random, takt::local<takt::entity> neighbour) {
    all.each([&](takt::entity e, estates::estate& own) {
        estates::change(own, *random, *neighbour);
        if (random->below(3) == 0) *neighbour = e;
    });
}

struct meadow {
    takt::paged_vector<std::int16_t> grass = takt::paged_vector<std::int16_t>(33 * 1024 + 5);
};
TAKT_DESCRIBE(meadow, grass);

void grow(takt::resource<meadow> field, takt::workers workers, takt::random_source random) {
    takt::paged_vector<std::int16_t>& grass = field->grass;
    workers.parallel_for(grass.page_count(), [&](std::size_t page) {
        if (random.of(page).below(8) == 0) ++grass.edit_page(page).back();
    });
}

} // namespace

void add_systems_with_estates(takt::app_ref app) {
    add_systems(app);
    app.on_tick("settle", settle);
    app.on_tick("manage", manage);
    app.on_tick("grow", grow);
}

} // namespace scene
