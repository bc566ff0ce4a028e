#include "state/codec/value_codec.hpp"

#include "state/save_support.hpp"

namespace value_codec_test {
using colony::chamber;
using namespace takt::detail;

TEST(value_codec, round_trips_and_refuses_every_shorter_input) {
    const takt::type_info& type = takt::type_of<chamber>();
    const chamber sent{"hall", {{"a", {}, colony::place{1, 2}, {3, 4}}, {}, {}}, {}, {5, 6}};
    std::string bytes;
    ASSERT_TRUE(encode_value(type, &sent, bytes));
    chamber got{"other", {{}, {}, {}, {}}, colony::place{}, {}};
    for (std::size_t length = 0; length != bytes.size(); ++length) {
        std::string_view cut(bytes.data(), length);
        EXPECT_FALSE(decode_value(type, &got, cut)) << length;
    }
    bytes += "rest";
    std::string_view in = bytes;
    ASSERT_TRUE(decode_value(type, &got, in));
    EXPECT_TRUE(equal_values(type, &sent, &got));
    EXPECT_EQ(in, "rest");
}

TEST(value_codec, packs_little_endian_and_refuses_impossible_bytes) {
    const takt::type_info& type = takt::type_of<colony::worker>();
    colony::worker value{true, -2, colony::job::dig, save_support::first};
    std::string bytes;
    ASSERT_TRUE(encode_value(type, &value, bytes));
    EXPECT_EQ(bytes, std::string("\1\xFE\xFF\xFF\xFF\1\1\0\0\0\0\0\0\0", 14));
    for (const std::size_t at : {0U, 9U}) { // the bool, and the handle's dead bit
        std::string bad = bytes;
        bad[at] = '\x80';
        std::string_view in = bad;
        EXPECT_FALSE(decode_value(type, &value, in));
    }
    EXPECT_NE(layout_hash(type), layout_hash(takt::type_of<chamber>()));
    EXPECT_EQ(layout_hash(takt::type_of<long long>()), layout_hash(takt::type_of<std::int64_t>()));
}

} // namespace value_codec_test
