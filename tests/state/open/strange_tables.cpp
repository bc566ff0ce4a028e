#include <state/reseal.hpp>
#include <takt/math/random.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/open_save.hpp>
#include <takt/state/save.hpp>

#include "state/codec/type_table.hpp"

#include <gtest/gtest.h>

// Saves that are well formed, with types that no C++ program would have. Changing random bytes seldom gives one.
namespace strange_tables {

using namespace takt::detail;

/// One entity, with `parts` after a table of types.
std::string save_with(const std::string& table, const std::string& parts) {
    std::string bytes = "TAKTSAVE";
    put(bytes, std::uint32_t{2});
    bytes.append(16, '\0') += table;
    for (const std::uint32_t number : {1U, 0U, 1U, 1U}) put(bytes, number); // an empty shape, and a page of it
    put(bytes, std::uint8_t{64});
    for (unsigned slot = 0; slot != 64; ++slot) put(bytes, slot == 0 ? 1U : 0x8000'0000U);
    return save_support::resealed(bytes + parts + std::string(8, '\0'));
}

const char* any_name(takt::rng& random) {
    static constexpr const char* names[] = {"",
                                            "a",
                                            "b",
                                            "first",
                                            "none",
                                            "takt.link_node",
                                            "takt.linked<a>",
                                            "takt.name",
                                            "takt.sources<a>",
                                            "takt.timeline",
                                            "u8",
                                            "vector<u8>"};
    return names[random.below(std::size(names))];
}

std::string any_table(takt::rng& random, std::uint32_t count) {
    std::string table;
    put(table, count);
    for (std::uint32_t i = 0; i != count; ++i) {
        const auto code = static_cast<std::uint8_t>(1 + random.below(13));
        put(table, code);
        if (code <= 5) {
            put(table, static_cast<std::uint8_t>(code == 1 ? 1 : code >= 4 ? 8 : 1 << random.below(4)));
            put_text(table, random.below(4) == 0 ? "1/60 m s^-2" : "");
            const std::uint32_t enumerators = random.below(3);
            put(table, enumerators);
            for (std::uint32_t n = 0; n != enumerators; ++n)
                put_text(table, n == 0 ? "on" : "off"), put(table, std::int64_t{n});
        } else if (code == 10 || code == 13) {
            put_text(table, any_name(random));
            const std::uint32_t fields = random.below(3);
            put(table, fields);
            for (std::uint32_t n = 0; n != fields; ++n)
                put_text(table, n == 0 ? "first" : "text"), put(table, random.below(count));
        } else if (code != 6) {
            put(table, random.below(count));
            if (code == 7) put(table, random.below(3));
        }
    }
    return table;
}

void put_any_value(std::string& out, const saves::type_table& table, std::uint32_t number, takt::rng& random,
                   unsigned depth) {
    using takt::type_kind;
    const saves::saved_type& type = table[number];
    const auto inside = [&](std::uint32_t part) {
        if (depth != 8) put_any_value(out, table, part, random, depth + 1);
    };
    std::uint32_t count = type.kind == type_kind::array ? type.length : depth > 3 ? 0 : random.below(2 + depth % 2);
    if (saves::is_leaf(type.kind)) {
        put(out, static_cast<std::uint8_t>(count % 2));
        out.append(static_cast<std::size_t>(type.size) - 1, '\0');
    } else if (type.kind == type_kind::string) {
        put_text(out, std::string(std::size_t{count} * 20, 'x'));
    } else if (type.kind == type_kind::variant) {
        put(out, count %= 2);
        if (count < type.fields.size()) inside(type.fields[count].type);
    } else if (type.kind == type_kind::structure) {
        if (type.fields.empty()) out += '\0';
        for (const saves::saved_field& field : type.fields) inside(field.type);
    } else {
        if (type.kind == type_kind::optional) put(out, static_cast<std::uint8_t>(count %= 2));
        if (type.kind == type_kind::array && count == 0) out += '\0';
        if (type.kind != type_kind::optional && type.kind != type_kind::array) put(out, count);
        while (count-- != 0) inside(type.element);
    }
}

/// A component, a resource and a local.
std::string any_parts(const saves::type_table& table, takt::rng& random) {
    std::string parts;
    put(parts, std::uint32_t{3});
    for (const int kind : {0, 2, 3}) {
        const std::uint32_t type = random.below(static_cast<std::uint32_t>(table.size()));
        put(parts, static_cast<std::uint8_t>(kind));
        put_text(parts, kind == 3 ? "system/local" : any_name(random));
        put(parts, type);
        if (kind == 0) put(parts, std::uint64_t{1}), put(parts, std::uint64_t{1}); // one page, number 0, and its mask
        if (kind != 0 || table[type].kind != takt::type_kind::structure || !table[type].fields.empty())
            put_any_value(parts, table, type, random, 0);
    }
    return parts;
}

TEST(strange_tables, open_to_a_state_like_any_other_or_are_refused) {
    takt::rng random(1);
    int opened_count = 0;
    for (int round = 0; round != 400; ++round) {
        const std::string table_bytes = any_table(random, 1 + random.below(6));
        byte_reader in(table_bytes);
        saves::type_table table;
        table.read(in, 2);
        if (!in) continue;
        takt::result<takt::opened_save> opened =
            takt::open_save_bytes(save_with(table_bytes, any_parts(table, random)));
        if (!opened) continue;
        ++opened_count;
        const std::uint64_t hash = takt::hash(opened->state);
        takt::world copy;
        copy.restore(opened->state.snapshot());
        EXPECT_EQ(takt::hash(copy), hash) << round;
        for (const takt::value_view& each : takt::list_resources(copy)) static_cast<void>(takt::to_text(each));
        copy.clone(takt::entity::from_bits(1));
        // A component and a resource of one name and two types cannot be saved.
        if (const takt::result<std::string> again = takt::save_bytes(opened->state))
            EXPECT_EQ(takt::hash(takt::open_save_bytes(*again)->state), hash) << round;
        else
            EXPECT_EQ(opened->parts[0].name, opened->parts[1].name) << round << ": " << again.error().message();
    }
    EXPECT_GT(opened_count, 60);
}

TEST(strange_tables, a_long_chain_of_types_is_refused) {
    constexpr std::uint32_t count = 20'000;
    std::string table;
    put(table, count);
    for (std::uint32_t i = 0; i != count; ++i) put(table, std::uint8_t{8}), put(table, (i + 1) % count);
    std::string parts;
    put(parts, std::uint32_t{1});
    put(parts, std::uint8_t{2});
    put_text(parts, "chain");
    put(parts, std::uint64_t{0}); // the first type, with no elements
    EXPECT_EQ(takt::open_save_bytes(save_with(table, parts)).error().cause,
              "'chain' has more than 1,024 types inside it");
}

} // namespace strange_tables
