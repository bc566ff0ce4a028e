#include "fuzz.hpp"
#include "typeless.hpp"

#include <state/kinds/estate.hpp>
#include <state/reseal.hpp>
#include <takt/ecs/reflect.hpp>
#include <takt/ecs/world.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include "state/codec/value_codec.hpp"

// An estate, which has every kind of container, variant and pointer: from a save, from an input's bytes and from text.
namespace fuzz_kinds {
using estates::estate;

constexpr std::size_t memory_limit = 1 << 20;

takt::world world_after(int changes) {
    takt::world world;
    const takt::entity someone = world.spawn();
    estate& made = world.set_resource(estate{});
    for (takt::rng random(7); changes != 0; --changes) change(made, random, someone);
    return world;
}

/// Whatever was read is state like any other.
void expect_sound(takt::world& world) {
    const std::uint64_t hash = takt::hash(world);
    takt::world copy;
    copy.restore(world.snapshot());
    fuzz::expect(takt::hash(copy) == hash, "a snapshot copies it");
    const takt::result<std::string> bytes = takt::save_bytes(world);
    if (!bytes) return fuzz::expect(bytes.error().cause.find("200 levels") != std::string::npos, "it can be saved");
    fuzz::expect(takt::load_bytes(copy, *bytes) && takt::hash(copy) == hash, "it loads again");
}

void read_save(std::string_view input) {
    const std::string bytes = save_support::resealed(std::string(input));
    if (const auto json = takt::save_to_json(bytes, memory_limit); !json) return fuzz::expect_clear(json.error());
    static const std::string sound = *takt::save_bytes(world_after(60));
    fuzz::expect(takt::diff_saves(bytes, bytes)->empty() && takt::diff_saves(bytes, sound), "saves can be compared");
    fuzz::open_without_types(bytes, memory_limit);
    takt::world world;
    const takt::result<> loaded =
        takt::load_bytes(world, bytes, takt::save_schema().types<estate>().drop_unknown().limit_memory(memory_limit));
    loaded ? expect_sound(world) : fuzz::expect_clear(loaded.error());
}

void read_bytes(std::string_view input) {
    takt::world world = world_after(0);
    if (takt::detail::decode_value(takt::type_of<estate>(), world.resource<estate>(), input)) expect_sound(world);
}

/// A path, a line break and a text.
void read_text(std::string_view input) {
    takt::world world = world_after(40);
    const std::uint64_t before = takt::hash(world);
    const std::string_view path = input.substr(0, input.find('\n'));
    static_cast<void>(takt::read_field(world, path));
    if (takt::write_field(world, path, input.substr(std::min(path.size() + 1, input.size()))))
        return expect_sound(world);
    fuzz::expect(takt::hash(world) == before, "bad text changes nothing");
}

std::vector<std::string> save_seeds() {
    return {*takt::save_bytes(world_after(20)), *takt::save_bytes(world_after(90))};
}

std::vector<std::string> byte_seeds() {
    std::string bytes;
    takt::detail::encode_value(takt::type_of<estate>(), world_after(90).resource<estate>(), bytes);
    return {bytes};
}

std::vector<std::string> text_seeds() {
    return {"estate\n" + *takt::read_field(world_after(90), "estate"), "estate.held.bag[\"a\"]\n3",
            "estate.held.badge.rank\n7", "estate.plan.campaign.steps[0]\n{march: {pace: 2}}"};
}

const fuzz::target saves{"save_kinds", read_save, save_seeds};
const fuzz::target inputs{"kinds_bytes", read_bytes, byte_seeds};
const fuzz::target texts{"kinds_text", read_text, text_seeds};

} // namespace fuzz_kinds
