#include <takt/base/detail/json_writer.hpp>

#include <gtest/gtest.h>

namespace json_writer_test {
using namespace takt::detail;

TEST(json_writer, spaces_each_container_as_asked) {
    std::string text;
    json_writer out(text);
    out.open_object(json_spacing::lines);
    for (const json_spacing spacing : {json_spacing::tight, json_spacing::one_line, json_spacing::lines}) {
        out.key("k").open_array(spacing);
        out.item().open_object(spacing);
        out.key("a").literal("1");
        out.close();
        out.item().open_array(spacing);
        out.close();
        out.close();
    }
    out.close();
    EXPECT_EQ(text, R"({
  "k": [{"a":1},[]],
  "k": [{"a": 1}, []],
  "k": [
    {
      "a": 1
    },
    []
  ]
})");
}

TEST(json_writer, escapes_as_its_dialect_does) {
    const auto written = [](json_dialect dialect) {
        std::string text;
        json_writer(text, dialect).string("ä\"\\\n\t\x01\xFF");
        return text;
    };
    EXPECT_EQ(written({}), "\"ä\\\"\\\\\\n\\t\\u0001\\u00ff\"");
    EXPECT_EQ(written({.short_escapes = "\n"}), "\"ä\\u0022\\u005c\\n\\u0009\\u0001\\u00ff\"");
}

} // namespace json_writer_test
