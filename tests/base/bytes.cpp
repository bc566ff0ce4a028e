#include <takt/base/detail/bytes.hpp>

#include <gtest/gtest.h>

namespace bytes_test {
using namespace takt::detail;
using namespace std::string_view_literals;

TEST(byte_reader, reads_what_was_put) {
    std::string bytes;
    put(bytes, std::int16_t{-2});
    put_fixed(bytes, 0x030201, 3);
    put_leb128(bytes, 300);
    put_text(bytes, "ab");
    put_at(bytes, 0, std::int16_t{-3});
    EXPECT_EQ(bytes, "\xFD\xFF\1\2\3\xAC\2\2\0\0\0ab"sv);
    put_leb128(bytes, ~std::uint64_t{0});
    byte_reader in(bytes);
    EXPECT_EQ(in.fixed<std::int16_t>(), -3);
    EXPECT_EQ(in.fixed(3), 0x030201U);
    EXPECT_EQ(in.leb128(), 300U);
    EXPECT_EQ(in.text(), "ab");
    EXPECT_EQ(in.leb128(), ~std::uint64_t{0});
    EXPECT_TRUE(in && in.rest().empty());
}

TEST(byte_reader, keeps_the_first_fault_and_its_place) {
    constexpr std::string_view bytes = "\1\xFF\0\0\0abc"sv;
    byte_reader in(bytes);
    in.take(1);
    EXPECT_EQ(in.count(1), 0U);
    EXPECT_EQ(in.fixed(1), 0U);
    EXPECT_STREQ(in.fault(), "a count is larger than the bytes that follow");
    EXPECT_EQ(in.rest().data() - bytes.data(), 5);
}

TEST(byte_reader, refuses_a_leb128_that_is_cut_or_too_long) {
    for (const std::string& bytes : {std::string("\x81"), std::string(9, '\xFF') + '\2', std::string(11, '\x80')}) {
        byte_reader in(bytes);
        EXPECT_EQ(in.leb128(), 0U);
        EXPECT_FALSE(in);
    }
}

} // namespace bytes_test
