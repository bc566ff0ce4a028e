#include "state/codec/value_encoder.hpp"
#include "state/hash/hash_stream.hpp"

#include "state/save_support.hpp"

#include <random>

// Lists and pages are packed many values at a time. The model here goes one number at a time, by the C++ types.
namespace bulk_paths_test {
using namespace takt::detail;

struct dense {
    std::uint16_t kind;
    std::uint8_t height, flags;
};
TAKT_DESCRIBE(dense, kind, height, flags);
struct padded {
    std::uint8_t kind;
    float height;
    std::uint16_t flags[3];
};
TAKT_DESCRIBE(padded, kind, height, flags);
struct floats {
    float x, y, z;
};
TAKT_DESCRIBE(floats, x, y, z);
struct mixed {
    std::int32_t id;
    float weight;
    double at[2];
};
TAKT_DESCRIBE(mixed, id, weight, at);
struct reordered {
    float a;
    std::int32_t b;
};
TAKT_DESCRIBE(reordered, b, a);
struct nothing {};
TAKT_DESCRIBE(nothing);
struct nested {
    floats corners[3];
    nothing tag;
    std::array<dense, 5> cells;
};
TAKT_DESCRIBE(nested, corners, tag, cells);
struct sprawling {
    padded parts[70];
};
TAKT_DESCRIBE(sprawling, parts);

template <class T>
struct sheet {
    std::vector<T> cells;
};
template <class T>
TAKT_DESCRIBE(sheet<T>, cells);

template <class T, class Visit>
void for_each_leaf(T& value, const Visit& visit) {
    if constexpr (std::is_arithmetic_v<T> || std::is_empty_v<T>)
        visit(value);
    else if constexpr (takt::described<T>)
        takt::for_each_field(value, [&](const char*, auto& field) { for_each_leaf(field, visit); });
    else
        for (auto& element : value) for_each_leaf(element, visit);
}

template <class T>
std::string model_bytes(std::vector<T>& values, bool saved) {
    std::string bytes;
    for_each_leaf(values, [&]<class Leaf>(Leaf leaf) {
        if constexpr (std::is_floating_point_v<Leaf>)
            if (std::isnan(leaf)) leaf = std::numeric_limits<Leaf>::quiet_NaN();
        if constexpr (std::is_empty_v<Leaf>)
            bytes.append(saved ? 1 : 0, '\0');
        else
            bytes.append(reinterpret_cast<const char*>(&leaf), sizeof leaf);
    });
    return bytes;
}

/// Its padding is random too. The last float is a NaN if `nans` is 1, and about one in 50 is if it is 2.
template <class T>
std::vector<T> random_values(std::size_t count, int nans, std::mt19937& random) {
    std::vector<T> values(count);
    for (std::byte& byte : std::as_writable_bytes(std::span(values))) byte = static_cast<std::byte>(random());
    std::span<std::byte> last;
    const auto spoil = [](std::span<std::byte> number) { std::ranges::fill(number, std::byte{0xFF}); };
    for_each_leaf(values, [&]<class Leaf>(Leaf& leaf) {
        if constexpr (std::is_floating_point_v<Leaf>) {
            leaf = static_cast<Leaf>(random()) / 7;
            last = std::as_writable_bytes(std::span(&leaf, 1));
            if (nans == 2 && random() % 50 == 0) spoil(last);
        }
    });
    if (nans == 1) spoil(last);
    return values;
}

template <class T>
void check_list(std::vector<T> cells) {
    std::string expected;
    put(expected, std::uint64_t{cells.size()});
    expected += model_bytes(cells, false);
    const takt::type_info& type = takt::type_of<std::vector<T>>();
    std::vector<std::byte> buffer;
    hash_stream stream(buffer);
    value_encoder<hash_encoding, hash_stream>(stream).write({&type, &cells});
    EXPECT_EQ(stream.finish(), XXH3_64bits(expected.data(), expected.size()));
    EXPECT_LE(buffer.size(), 16384U) << "no copy of the whole list";

    std::string saved;
    ASSERT_TRUE(encode_value(type, &cells, saved));
    EXPECT_TRUE(saved.substr(4) == model_bytes(cells, true));

    takt::world world;
    const takt::entity e = world.spawn(sheet<T>{cells});
    world.set_resource(sheet<T>{cells});
    takt::world loaded;
    ASSERT_TRUE(takt::load_bytes(loaded, *takt::save_bytes(world), takt::save_schema().types<sheet<T>>()));
    EXPECT_TRUE(equal_values(type, &cells, &loaded.get<const sheet<T>>(e)->cells));
    EXPECT_EQ(takt::hash(loaded), takt::hash(world));
}

template <class T>
void check_pages(std::vector<T> values) {
    takt::world world;
    std::vector<takt::entity> all;
    all.reserve(values.size());
    for (const T& value : values) all.push_back(world.spawn(value));
    for (std::size_t i = values.size(); i-- > 64;) { // the first page stays full
        if (i % 5 != 0) continue;
        world.destroy(all[i]);
        values.erase(values.begin() + static_cast<std::ptrdiff_t>(i));
    }
    const std::string bytes = *takt::save_bytes(world);
    std::vector<T> rest(values.begin() + 64, values.end());
    values.resize(64);
    EXPECT_NE(bytes.find(model_bytes(values, true)), std::string::npos);
    EXPECT_NE(bytes.find(model_bytes(rest, true)), std::string::npos);
}

template <class T>
void check_type() {
    std::mt19937 random(sizeof(T));
    for (const int nans : {0, 1, 2}) {
        SCOPED_TRACE(takt::type_of<T>().display_name() + ", NaNs " + std::to_string(nans));
        for (const std::size_t count : {std::size_t{1}, std::size_t{3}, 40'001 / sizeof(T)})
            check_list(random_values<T>(count, nans, random));
        check_pages(random_values<T>(100, nans, random));
    }
}

TEST(bulk_paths, give_the_bytes_of_a_walk_over_each_number) {
    check_type<dense>();
    check_type<padded>();
    check_type<floats>();
    check_type<mixed>();
    check_type<reordered>();
    check_type<nested>();
    check_type<sprawling>();
}

TEST(bulk_paths, let_a_diff_find_each_element_of_a_long_list) {
    sheet<dense> ground{std::vector<dense>(20'000)};
    takt::world before;
    before.set_resource(ground);
    ground.cells[255].flags = 1;
    ground.cells[256].kind = 2;
    ground.cells[19'999].height = 3;
    ground.cells.push_back({4, 5, 6});
    takt::world after;
    after.set_resource(ground);
    EXPECT_EQ(save_support::lines(takt::diff(before, after)),
              "sheet<dense>.cells[255].flags: 0 != 1\n"
              "sheet<dense>.cells[256].kind: 0 != 2\n"
              "sheet<dense>.cells[19999].height: 0 != 3\n"
              "sheet<dense>.cells[20000]: absent != {\"kind\": 4, \"height\": 5, \"flags\": 6}\n");
}

} // namespace bulk_paths_test
