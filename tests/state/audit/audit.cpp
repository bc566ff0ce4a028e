#include <takt/state/audit.hpp>
#include <takt/state/save.hpp>
#include <takt/takt.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <any>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace audit_test {

template <class T>
std::string findings() {
    takt::app app({.threads = 1});
    app.on_tick("use", [](takt::query<const T>) {});
    std::string text;
    for (const takt::audit_finding& each : takt::audit(app)) text += each.type + ": " + each.part + "\n";
    return text;
}

struct dice {
    std::uint64_t state = 1;
};
struct padded {
    char flag;
    double weight;
    alignas(32) float lanes[2][2];
    std::optional<int> limit;
};
TAKT_DESCRIBE(padded, weight, flag, limit, lanes);

struct goblin {
    int health;
    dice luck;
    int gold;
    int debt;
    char mood;
    char temper;
};
TAKT_DESCRIBE(goblin, health, debt, mood);

TEST(audit, names_each_member_that_an_aggregate_leaves_out_even_inside_padding) {
    EXPECT_EQ(findings<padded>(), "");
    EXPECT_EQ(findings<goblin>(), "goblin: a member of type 'audit_test::dice' after 'health'\n"
                                  "goblin: a member of type 'int' after 'health'\n"
                                  "goblin: a member of type 'char' after 'mood'\n");
}

struct nothing {};
struct needs_a_number {
    explicit needs_a_number(int /*number*/) {}
    int kept = 0;
};
struct takes_anything {
    takes_anything() = default;
    template <class T>
    takes_anything(T from) : length(from.size()) {}
    std::size_t length = 0;
};
struct awkward {
    int first;
    nothing tag;
    int counts[3];
    std::variant<int, float> choice;
    needs_a_number last;
};
struct stranger {
    int first;
    takes_anything second;
};
struct huge {
    int first;
    int table[624];
};
struct overlaid {
    int first;
    union {
        float x;
        float red;
    };
    unsigned bits : 3;
    std::any held;
    std::function<void()> call;
};
TAKT_DESCRIBE(awkward, first);
TAKT_DESCRIBE(stranger, first);
TAKT_DESCRIBE(huge, first);
TAKT_DESCRIBE(overlaid, first);

TEST(audit, copes_with_members_of_any_kind) {
    const std::string text = findings<awkward>();
    EXPECT_TRUE(text.starts_with("awkward: 3 members or elements of type 'int' after 'first'\n")) << text;
    EXPECT_NE(text.find("variant<int, float>' after 'first'"), std::string::npos) << text;
    EXPECT_TRUE(text.ends_with("'audit_test::needs_a_number' after 'first'\n")) << text;
    EXPECT_NE(findings<stranger>().find("after 'first'"), std::string::npos);
    EXPECT_EQ(findings<huge>(), "huge: what lies in its bytes 4 to 2499 after 'first'\n");
    EXPECT_EQ(std::ranges::count(findings<overlaid>(), '\n'), 4) << findings<overlaid>();
}

struct unit {
    double health;
    char team;
    char cached;
};
TAKT_DESCRIBE(unit, health, team);
TAKT_OMIT(unit, cached);
struct archer : unit {
    char arrows;
};
struct deserter : unit {
    char arrows;
};
struct ghost : unit, nothing {
    char arrows;
};
struct gambler : unit, dice {
    char arrows;
};
TAKT_DESCRIBE(archer, TAKT_BASE(unit), arrows);
TAKT_DESCRIBE(deserter, arrows);
TAKT_DESCRIBE(ghost, arrows);
TAKT_OMIT(ghost, unit);
TAKT_DESCRIBE(gambler, health, arrows);

struct sprite_cache {
    int texture;
};
struct banner : sprite_cache {
    int team;
};
TAKT_DESCRIBE(sprite_cache, texture);
TAKT_TRAITS(sprite_cache, takt::trait::transient);
TAKT_DESCRIBE(banner, team);

TEST(audit, names_bases_and_passes_over_what_is_omitted_on_purpose) {
    EXPECT_EQ(findings<unit>() + findings<archer>() + findings<ghost>(), "");
    EXPECT_EQ(findings<deserter>(), "deserter: its base 'audit_test::unit'\n");
    EXPECT_EQ(findings<gambler>(), "gambler: a member of type 'char' after 'health'\n"
                                   "gambler: its base 'audit_test::dice'\n");
    takt::world world;
    world.spawn(ghost{}, banner{});
    EXPECT_TRUE(takt::save_bytes(world));
}

class chest {
public:
    chest() = default;
    [[nodiscard]] auto all() const { return std::tie(lock_, cache_); }

private:
    char open_ = 0;
    double gold_ = 0;
    dice lock_;
    std::vector<int> cache_;
    int keys_ = 0;
    friend TAKT_DESCRIBE(chest, open_, gold_, keys_);
    friend TAKT_OMIT(chest, cache_);
};
struct shape {
    virtual ~shape() = default;
    char layer = 0;
};
struct disc : shape {
    double radius = 0;
};
struct shared_dice : virtual dice {
    int throws = 0;
};
struct tight {
    tight() = default;
    int first = 0;
    short second = 0;
    short hidden = 0;
};
TAKT_DESCRIBE(disc, layer, radius);
TAKT_DESCRIBE(shared_dice, state, throws);
TAKT_DESCRIBE(tight, first, second);

TEST(audit, finds_the_bytes_that_another_class_leaves_out) {
    EXPECT_EQ(findings<chest>(), "chest: what lies in its bytes 16 to 23 after 'gold_'\n");
    EXPECT_EQ(findings<tight>(), "tight: what lies in its bytes 6 to 7 after 'second'\n");
    EXPECT_EQ(findings<disc>() + findings<shared_dice>(), "");
}

struct drawable {
    virtual ~drawable() = default;
};
struct audible {
    virtual ~audible() = default;
};
struct bell : shape, drawable, audible {
    double pitch = 0;
};
struct comet : shape {
    double spin = 1;
    double speed = 0;
    dice luck;
};
TAKT_DESCRIBE(bell, layer, pitch);
TAKT_DESCRIBE(comet, layer, speed);

TEST(audit, tells_a_member_of_a_derived_class_from_a_pointer_to_virtual_functions) {
    EXPECT_EQ(findings<bell>(), "");
    const std::string text = findings<comet>();
    EXPECT_NE(text.find(" after 'layer'\n"), std::string::npos) << text;
    EXPECT_TRUE(text.ends_with(" after 'speed'\n")) << text;
}

struct camp {
    std::vector<std::optional<deserter>> tents;
};
struct decoration {
    int colour;
    int cached;
};
TAKT_DESCRIBE(camp, tents);
TAKT_DESCRIBE(decoration, colour);
TAKT_TRAITS(decoration, takt::trait::transient);

TEST(audit, covers_state_and_inputs_at_any_depth_and_nothing_else) {
    takt::app app({.threads = 1});
    app.on_tick("all", [](takt::local<camp>, takt::resource<camp>, takt::input<tight>,
                          takt::query<decoration, const stranger>, takt::scratch<goblin>, takt::event_reader<huge>) {});
    app.on_frame("show", [](takt::local<chest>) {});
    std::string types;
    for (const takt::audit_finding& each : takt::audit(app)) types += each.type + ' ';
    EXPECT_EQ(types, "deserter huge stranger tight ");
    EXPECT_EQ(takt::audit(app).at(0).message(), "the description of 'deserter' leaves out its base 'audit_test::unit': "
                                                "list it in TAKT_DESCRIBE, or in TAKT_OMIT if no tick depends on it");
}

struct library_types {
    takt::rng random;
    takt::curve curve;
    takt::name name;
    takt::timer<unit> timer;
    takt::tween<float> tween;
    takt::keyframes<float> keys;
    takt::sprite_playback playback;
    takt::camera camera;
    takt::track_cursor<double> cursor;
};
TAKT_DESCRIBE(library_types, random, curve, name, timer, tween, keys, playback, camera, cursor);

TEST(audit, finds_nothing_in_the_types_of_the_library) {
    EXPECT_EQ(findings<library_types>() + findings<takt::linked<takt::child_of>>(), "");
}

} // namespace audit_test
