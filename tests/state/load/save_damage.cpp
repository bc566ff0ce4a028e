#include "state/reseal.hpp"
#include "state/save_support.hpp"

#include "app/engine.hpp"

namespace save_damage_test {
using namespace save_support;
using colony::place;

TEST(damaged_save, cut_at_any_length_or_with_any_byte_flipped_is_an_error) {
    colony::game app;
    app.world().spawn(place{1, 2});
    const std::uint64_t before = takt::hash(app);
    const takt::save_schema schema = colony::schema();
    std::string bytes = colony_bytes();
    for (std::size_t i = 0; i != bytes.size(); ++i) {
        const std::string cut = failure(takt::load_bytes(app, std::string_view(bytes).substr(0, i), schema));
        ASSERT_TRUE(cut.starts_with(i == 0 ? "is empty" : "is cut short")) << i << ": " << cut;
        bytes[i] = static_cast<char>(bytes[i] ^ 1 << i % 8);
        const std::string flipped = failure(takt::load_bytes(app, bytes, schema));
        ASSERT_TRUE(i < 20 ? !flipped.empty() : flipped == "is damaged: its checksum does not match") << i;
        bytes[i] = colony_bytes()[i];
    }
    EXPECT_TRUE(failure(takt::load_bytes(app, bytes + "x", schema)).starts_with("has bytes past its end"));
    bytes[8] = 3;
    EXPECT_EQ(failure(takt::load_bytes(app, bytes, schema)),
              "has format version 3, and this build of Takt reads versions 1 to 2");
    EXPECT_EQ(takt::hash(app), before);
}

/// Bytes as docs/formats.md lays them out, written without the library.
struct crafted {
    std::string bytes = std::string("TAKTSAVE\1\0\0\0", 12) + std::string(16, '\0');

    crafted& put(std::uint64_t value, std::size_t size) {
        bytes.append(reinterpret_cast<const char*>(&value), size);
        return *this;
    }
    crafted& u8(std::uint64_t value) { return put(value, 1); }
    crafted& u32(std::uint64_t value) { return put(value, 4); }
    crafted& text(std::string_view letters) {
        u32(letters.size()).bytes += letters;
        return *this;
    }
    /// One shape without components, and pages full of entities.
    crafted& pages(std::uint32_t count, std::uint32_t generation = 1) {
        u32(1).u32(0).u32(count);
        while (count-- != 0) u32(1).u8(1).u32(generation);
        return *this;
    }
    [[nodiscard]] std::string load(takt::world&& into = takt::world(), std::size_t limit = 1 << 20) const {
        const auto schema = colony::schema().types<place, colony::worker>().limit_memory(limit);
        const auto outcome = takt::load_bytes(into, resealed(bytes + std::string(8, '\0')), schema);
        return outcome ? std::to_string(into.size()) + " entities" : outcome.error().cause;
    }
};

/// A table of two types: a leaf, and a structure with one field of it.
crafted with_field(std::string_view field, int kind, int size) {
    return crafted()
        .u32(2)
        .u8(10)
        .text("x")
        .u32(1)
        .text(field)
        .u32(1)
        .u8(unsigned(kind))
        .u8(unsigned(size))
        .text("")
        .u32(0);
}

TEST(crafted_save, is_checked_for_all_that_the_world_relies_on) {
    const auto component = [](crafted start, std::string_view name, std::uint32_t page = 0) {
        return start.pages(1).u32(1).u8(0).text(name).u32(0).u32(1).u32(page).put(1, 8);
    };
    EXPECT_EQ(component(with_field("awake", 1, 1), "worker").u8(1).load(), "64 entities");
    EXPECT_EQ(component(with_field("awake", 1, 1), "worker").u8(2).load(), "is neither true nor false");
    EXPECT_EQ(component(with_field("mate", 5, 8), "worker").put(0x8000'0001, 8).load(), "is not an entity handle");
    EXPECT_EQ(component(with_field("x", 4, 4), "place", 1).u32(0).load(), "a component belongs to no living entity");
    EXPECT_EQ(component(with_field("x", 4, 2), "place").u32(0).load(), "a number has an impossible width");
    EXPECT_EQ(component(with_field("x", 4, 4), "pla\xFF").u32(0).load(), "a name is not printable UTF-8");
    EXPECT_EQ(crafted().u32(0).pages(1, 0).u32(0).load(), "a living entity has generation 0");
    EXPECT_EQ(crafted().u32(0).pages(1, 0x8000'0001).u32(0).load(),
              "a page has entities without a shape, or the reverse");
    EXPECT_EQ(crafted().u32(1).u8(10).text("x").u32(1).text("self").u32(0).pages(1).u32(0).load(),
              "a value is nested more than 200 levels deep");
    EXPECT_EQ(crafted().u32(0).pages(3).u32(0).load(takt::world({.id_limit = 128})),
              "needs 192 entity ids, and the world's limit is 128");
}

TEST(crafted_save, cannot_demand_memory_or_depth_without_bound) {
    const std::string too_large = "the state is larger than the limit of 1 MiB: see save_schema::limit_memory";
    EXPECT_EQ(crafted().u32(~0U).load(), "a count is larger than the bytes that follow");
    EXPECT_EQ(crafted().u32(0).u32(0).u32(~0U).load(), "a count is larger than the bytes that follow");
    EXPECT_EQ(crafted().u32(0).pages(5'000).u32(0).load(), too_large);
    EXPECT_EQ(crafted().u32(0).pages(20).u32(0).load(takt::world(), 100), "is larger than the limit of 100 bytes");

    // A chamber whose inner chambers were saved without fields: one byte each in the file, and many more in memory.
    const auto chambers = [](std::uint32_t element, std::uint32_t count) {
        crafted file;
        file.u32(3).u8(10).text("chamber").u32(1).text("inner").u32(1).u8(8).u32(element).u8(10).text("").u32(0);
        return file.pages(1).u32(1).u8(2).text("chamber").u32(0).u32(count);
    };
    EXPECT_EQ(chambers(2, 1).u8(0).load(), "64 entities");
    EXPECT_EQ(chambers(2, ~0U).u8(0).load(), "a count is larger than the bytes that follow");
    crafted many = chambers(2, 100'000);
    many.bytes.append(100'000, '\0');
    EXPECT_EQ(many.load(), too_large);
    crafted deep = chambers(0, 1);
    for (int level = 0; level != 50'000; ++level) deep.u32(1);
    EXPECT_EQ(deep.u32(0).load(), "a value is nested more than 200 levels deep");
    EXPECT_EQ(failure(takt::save_to_json(resealed(many.bytes + std::string(8, '\0')), 200'000)),
              "its JSON is larger than the limit of 200000 bytes");
}

using takt::detail::link_list;
using takt::detail::link_node;

TEST(crafted_save, with_links_that_disagree_or_close_a_cycle_is_refused) {
    using breakage = void (*)(link_node&, link_node&, link_list&);
    const auto attempt = [](breakage damage) {
        takt::world world;
        const takt::entity root = world.spawn();
        const takt::entity children[] = {world.spawn(), world.spawn()};
        for (const takt::entity child : children) world.link<takt::child_of>(child, root);
        const auto bytes_of = [](const void* value) { return const_cast<void*>(value); };
        damage(*static_cast<link_node*>(bytes_of(world.get<const takt::linked<takt::child_of>>(children[0]))),
               *static_cast<link_node*>(bytes_of(world.get<const takt::linked<takt::child_of>>(children[1]))),
               *static_cast<link_list*>(bytes_of(world.get<const takt::detail::link_sources<takt::child_of>>(root))));
        takt::world into;
        return failure(takt::load_bytes(into, *takt::save_bytes(world)));
    };
    EXPECT_EQ(attempt([](link_node&, link_node&, link_list&) {}), "");
    for (const breakage damage : std::initializer_list<breakage>{
             [](link_node&, link_node&, link_list& list) { list.count = 1; },
             [](link_node&, link_node&, link_list& list) { list.last = list.first; },
             [](link_node&, link_node&, link_list& list) { list = {}; },
             [](link_node&, link_node& b, link_list& list) { b.next = list.first; },
             [](link_node&, link_node& b, link_list& list) { b.target = list.first; },
             [](link_node& a, link_node&, link_list&) { a.next = takt::entity::from_bits(~0ULL << 32 | 1); }})
        EXPECT_EQ(attempt(damage), "entity 0v1: takt.child_of: its list of sources does not agree with their links");
    EXPECT_EQ(
        attempt([](link_node& a, link_node&, link_list& list) { a.next = {}, list = {list.first, list.first, 1}; }),
        "entity 2v1: takt.child_of: a link is missing from its target's list");

    // Other relations may have cycles, so renaming one makes a hierarchy that has.
    takt::world ring;
    const takt::entity a = ring.spawn();
    const takt::entity b = ring.spawn();
    ring.link<colony::feeds>(a, b);
    ring.link<colony::feeds>(b, a);
    const std::string bytes = *takt::save_bytes(ring);
    EXPECT_EQ(failure(takt::load_bytes(ring, bytes)), "");
    EXPECT_EQ(failure(takt::load_bytes(ring, bytes, takt::save_schema().rename("feeds", "takt.child_of"))),
              "entity 0v1: takt.child_of: it is its own ancestor");
    EXPECT_FALSE(takt::load_bytes(ring, bytes, takt::save_schema().drop("takt.sources<feeds>")));
}

TEST(crafted_save, with_an_impossible_clock_or_schedule_is_refused) {
    const auto attempt = [](const char* name, auto value) {
        takt::world world;
        takt::detail::registry_of(world).types.slot_named(name, {}, takt::type_of<decltype(value)>(), true).set(&value);
        return failure(takt::load_bytes(world, *takt::save_bytes(world)));
    };
    EXPECT_EQ(attempt("takt.timeline", takt::detail::timeline{0, 0, 0}),
              "takt.timeline.rate: is not from 1 to 1,000,000,000");
    EXPECT_EQ(attempt("takt.timeline", takt::detail::timeline{~0ULL, 0, 60}),
              "takt.timeline.tick: is later than the clock can count");
    EXPECT_EQ(attempt("takt.schedule", takt::detail::schedule_state{{"b", "a"}, {}}),
              "takt.schedule: the names of systems are not in order");
}

TEST(crafted_save, with_one_byte_raised_loads_as_a_sound_world_or_not_at_all) {
    takt::world world;
    const takt::entity root = world.spawn(colony::worker{});
    world.add(root, colony::chamber{"a", {}, place{}, {}});
    world.link<takt::child_of>(root, world.spawn(colony::worker{}));
    const std::string sound = *takt::save_bytes(world);
    int loaded = 0;
    for (std::size_t i = 20; i < sound.size() - 8; i += 3) {
        std::string bytes = sound;
        ++bytes[i];
        const std::uint64_t before = takt::hash(world);
        if (takt::load_bytes(world, resealed(bytes))) {
            ++loaded;
            world.destroy(world.query<>());
            ASSERT_EQ(world.size(), 0U) << i;
        } else {
            ASSERT_EQ(takt::hash(world), before) << i;
        }
    }
    EXPECT_GT(loaded, 20);
}

} // namespace save_damage_test
