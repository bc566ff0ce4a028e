// The state of the colony: plain structs, described so that scenes, saves and hashes know them.
#pragma once

#include <takt/assets/scene.hpp>
#include <takt/state/save.hpp>
#include <takt/takt.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace colony {

/// In tiles, from the top left corner.
struct position {
    float x = 0, y = 0;
};
TAKT_DESCRIBE(position, x, y);

enum class ground : std::uint8_t { grass, water, forest, rock, berries };
TAKT_DESCRIBE_ENUM(ground, grass, water, forest, rock, berries);

/// What gathering there gives, or "".
[[nodiscard]] std::string good_of(ground kind);

struct tile {
    ground kind = ground::grass;
    int stock = 0; ///< Loads left to gather.
    int wear = 0;  ///< Steps taken on it under a load, up to `road`.
    static constexpr int road = 30;
};
TAKT_DESCRIBE(tile, kind, stock, wear);

struct terrain {
    static constexpr int width = 64, height = 40;
    takt::paged_vector<tile> tiles = takt::paged_vector<tile>(std::size_t{width} * height);

    /// Of the nearest tile, for a place that is off the map.
    [[nodiscard]] static std::size_t index_of(position place);
    [[nodiscard]] static position middle_of(std::size_t index);
};
TAKT_DESCRIBE(terrain, tiles);

/// A level draws its land with these: a ragged stripe of one kind of ground.
struct stroke {
    ground kind = ground::grass;
    position from, to;
    float radius = 1;
};
TAKT_DESCRIBE(stroke, kind, from, to, radius);

/// What a unit carries, or a clan has in store.
struct bag {
    std::map<std::string, int> goods;

    [[nodiscard]] int count(const std::string& good) const { return goods.contains(good) ? goods.at(good) : 0; }
};
TAKT_DESCRIBE(bag, goods);

/// A clan is its home. It is a village if it has a `bag`, and otherwise a den.
struct clan {
    std::array<std::uint8_t, 3> colour{};
    std::size_t size = 0; ///< It recruits while it has fewer members.
};
TAKT_DESCRIBE(clan, colour, size);

/// Links a clan to each that it spares and supplies.
struct ally {
    int gifts = 0;
};
TAKT_DESCRIBE(ally, gifts);
TAKT_TRAITS(ally, takt::trait::many_targets);

/// It seldom changes, so it has a component to itself: an index by its value then costs next to nothing.
struct member {
    takt::entity home;
};
TAKT_DESCRIBE(member, home);

enum class role { worker, guard, wolf };
TAKT_DESCRIBE_ENUM(role, worker, guard, wolf);

struct unit {
    role job = role::worker;
    float speed = 0.2F; ///< Tiles in a tick.
    std::uint8_t hit = 0;
};
TAKT_DESCRIBE(unit, job, speed, hit);

struct health {
    int points = 20, most = 20;
};
TAKT_DESCRIBE(health, points, most);

/// In a level, a unit with this stands for so many.
struct squad {
    std::uint8_t size = 1;
};
TAKT_DESCRIBE(squad, size);

struct idle {};
struct roam {
    position to;
};
struct gather {
    position at;
};
struct haul {
    takt::entity to;
};
struct fight {
    takt::entity foe;
};
TAKT_DESCRIBE(idle);
TAKT_DESCRIBE(roam, to);
TAKT_DESCRIBE(gather, at);
TAKT_DESCRIBE(haul, to);
TAKT_DESCRIBE(fight, foe);

struct order {
    std::variant<idle, roam, gather, haul, fight> task;
};
TAKT_DESCRIBE(order, task);

/// A level is done when every village has the goal in store.
struct level {
    std::vector<stroke> land;
    std::map<std::string, int> goal;
};
TAKT_DESCRIBE(level, land, goal);

struct progress {
    std::size_t levels_done = 0;
};
TAKT_DESCRIBE(progress, levels_done);

/// The game's mode.
enum class season { work, feast };
TAKT_DESCRIBE_ENUM(season, work, feast);

/// The levels, which the app has as a service. They never change, so they need not be state.
struct campaign {
    std::vector<takt::scene> levels;
};

/// Reads `1.json` and `2.json`.
[[nodiscard]] takt::result<campaign> read_campaign(const std::string& folder);
/// What a load needs to know besides the types that the systems name.
[[nodiscard]] takt::save_schema saved_types();

/// The bundles. The rules need a `campaign` service, and the picture a `takt::renderer`.
void levels(takt::app_ref app);
void rules(takt::app_ref app);
void picture(takt::app_ref app);

inline constexpr int tile_pixels = 16;
inline constexpr takt::pixel_size picture_size{terrain::width * tile_pixels, (terrain::height + 3) * tile_pixels};

} // namespace colony
