#include <takt/base/detail/text.hpp>

#include <gtest/gtest.h>

namespace text_tests {

using takt::detail::decode_text;
using namespace std::string_view_literals;

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

TEST(text, is_the_same_in_every_encoding) {
    const std::string plain = "{ä€\U0001F600}\r\n";
    EXPECT_EQ(*decode_text(plain), plain);
    EXPECT_EQ(*decode_text("\xEF\xBB\xBF" + plain), plain);
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(*decode_text(utf16(u"{ä€\U0001F600}\r\n", big_endian)), plain);
        EXPECT_EQ(*decode_text(utf16(u"\uFEFF{ä€\U0001F600}\r\n", big_endian)), plain);
    }
    EXPECT_EQ(*decode_text(""), "");
}

TEST(text, that_is_not_utf8_is_named_with_its_line) {
    EXPECT_EQ(decode_text("a\nb\ncaf\xE9!", "f").error().message(),
              "f: line 3: invalid UTF-8 at the byte 0xE9: expected text in UTF-8 or UTF-16");
    for (const auto bad : {"\xC0\x80"sv, "\xE0\x9F\xBF"sv, "\xED\xA0\x80"sv, "\xF4\x90\x80\x80"sv, "\xE2\x82"sv,
                           "\x80"sv, "ab\0"sv, "\xFF\xFE\0\0a\0\0\0"sv})
        EXPECT_FALSE(decode_text(bad)) << takt::detail::in_quotes(bad);
}

TEST(text, that_is_broken_utf16_is_named_with_its_line) {
    EXPECT_EQ(decode_text(utf16(u"a\n\xD800z", false)).error().place, "line 2");
    EXPECT_EQ(decode_text(utf16(u"a\n\xDC00", true)).error().place, "line 2");
    EXPECT_EQ(decode_text(utf16(u"a\n\n", false) + "x").error().place, "line 3");
}

TEST(text, in_quotes_is_short_and_printable) {
    EXPECT_EQ(takt::detail::in_quotes("ä\n\x1B\xFF"), R"("ä\x0A\x1B\xFF")");
    EXPECT_EQ(takt::detail::in_quotes(std::string(999, 'x')), '"' + std::string(80, 'x') + "...\"");
}

} // namespace text_tests
