#include <takt/assets/detail/json.hpp>

#include <gtest/gtest.h>

#include <clocale>

namespace json_tests {

using takt::detail::json_document;
using takt::detail::json_value;
using takt::detail::parse_json;

template <class Read>
std::string fault_of(std::string_view text, Read read) {
    const json_document document = *parse_json(text, "f");
    static_cast<void>(read(document.root()));
    return document.failed() ? document.failure().message() : "";
}

TEST(json, keeps_order_and_repeated_keys) {
    const json_document document = *parse_json(R"({"b": 1, "a": [2, {"x": 3}], "b": 4})");
    std::string keys;
    for (const json_value member : document.root()) keys += member.key();
    EXPECT_EQ(keys, "bab");
    EXPECT_EQ(document.root()["a"].at(1)["x"].number(), 3);
    EXPECT_FALSE(document.root()["c"]["d"]);
    EXPECT_FALSE(document.failed());
}

TEST(json, looking_up_a_repeated_key_is_a_fault_only_if_the_values_differ) {
    const auto read = [](json_value root) { return root["a"]; };
    EXPECT_EQ(fault_of(R"({"a": {"x": [1]}, "a": {"x": [1.0]}})", read), "");
    EXPECT_EQ(fault_of("{\"a\": {\"x\": 1},\n\"a\": {\"y\": 1}}", read),
              "f: line 2, a: the key repeats, with another value than on line 1");
}

TEST(json, takes_any_spelling_of_a_whole_number) {
    const json_document document = *parse_json("[1000, 1e3, 1000.0, 10000E-1, 9007199254740993]");
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(document.root().at(i).whole(0, 1000), 1000);
    EXPECT_EQ(document.root().at(4).whole(0, INT64_MAX), 9007199254740993);
    EXPECT_FALSE(document.failed());
    for (const char* text : {"1.5", "10", "-1", "1e300", "18446744073709551615", "\"1\"", "true", "null"})
        EXPECT_NE(fault_of(text, [](json_value root) { return root.whole(0, 9); }), "") << text;
}

TEST(json, names_the_line_and_path_of_the_first_fault) {
    const char* text = "{\"rows\": [\n0,\n{\"a b\": 1.5\n}]}";
    EXPECT_EQ(fault_of(text, [](json_value root) { return root["rows"].at(1)["a b"].whole(0, 9); }),
              R"(f: line 3, rows[1]["a b"]: expected a whole number from 0 to 9, found 1.5)");
    EXPECT_EQ(fault_of(text, [](json_value root) { return root["meta"]["size"].number(); }),
              "f: line 1, meta: is missing");
    EXPECT_EQ(fault_of(text, [](json_value root) { return root["rows"].at(2).string(); }),
              "f: line 1, rows[2]: is missing");
    EXPECT_EQ(fault_of(text, [](json_value root) { return root["rows"]["x"].boolean(); }),
              "f: line 1, rows: expected an object, found an array");
}

TEST(json, that_is_broken_is_named_with_its_line) {
    EXPECT_EQ(parse_json("[1,\n2,\n]").error().place, "line 3");
    EXPECT_EQ(parse_json("[\n  NaN]").error().message(), R"(line 2: not valid JSON: invalid literal, near "NaN]")");
    EXPECT_EQ(parse_json("{\"a\": [1").error().cause, "not valid JSON: the text ends too soon");
    EXPECT_EQ(parse_json("[1e999]").error().cause, "the number is too large");
    EXPECT_EQ(parse_json(" \n").error().cause, "is empty: expected JSON");
    EXPECT_FALSE(parse_json("{} {}"));
    EXPECT_FALSE(parse_json({"{}\0x", 4}));
}

TEST(json, that_is_broken_by_a_usual_slip_names_it) {
    const std::pair<const char*, const char*> slips[] = {{"{\xE2\x80\x9Cx\xE2\x80\x9D: 1}", "straight double quotes"},
                                                         {"['a']", "straight double quotes"},
                                                         {"{format: 1}", "a key needs double quotes"},
                                                         {"[1,\xC2\xA0 2]", "no-break space"},
                                                         {"[1,\n<<<<<<< HEAD\n2]", "merge conflict"},
                                                         {"# note\n[]", "# does not start a comment"},
                                                         {"[{}\n{}]", "a comma may be missing"},
                                                         {R"({"a": 1 "b": 2})", "a comma may be missing"}};
    for (const auto& [text, words] : slips)
        EXPECT_NE(parse_json(text).error().cause.find(words), std::string::npos) << parse_json(text).error().cause;
    EXPECT_EQ(parse_json("[1}").error().cause.find("comma"), std::string::npos);
}

TEST(json, that_is_relaxed_reads_comments_and_trailing_commas_as_white_space) {
    const auto relaxed = [](std::string_view text) { return parse_json(text, {}, {.relaxed = true}); };
    const json_document document =
        *relaxed("// it's \"odd\r\n{\"a\": [1, /* ]\n*/ 2, /**/], \"b\": \"\\\",]//\", // c\n} //");
    EXPECT_TRUE(document.root().equals(parse_json(R"({"a": [1, 2], "b": "\",]//"})")->root()));
    EXPECT_EQ(document.root()["b"].line(), 3U);
    for (const char* text : {"[,]", "[1,,]", "{,}", "[1] /", ",]", "\"\\"}) EXPECT_FALSE(relaxed(text)) << text;
    EXPECT_EQ(relaxed("[1,\n/*/ 2]").error().message(), "line 2: the comment has no closing */");
}

TEST(json, keeps_white_space_inside_strings_and_counts_the_lines_outside) {
    const json_document document = *parse_json(R"([  "a  \"  b\\"  ,  "  "  ]  )");
    EXPECT_EQ(document.root().at(0).string(), R"(a  "  b\)");
    EXPECT_EQ(document.root().at(1).string(), "  ");
    EXPECT_FALSE(parse_json("[\"a\nb\"]"));
    EXPECT_FALSE(parse_json("[1 \n 2]"));
    EXPECT_EQ(parse_json("[1,\r\n\t  \n").error().cause, "not valid JSON: the text ends too soon");
    EXPECT_EQ(parse_json("[" + std::string(100'000, '\n') + "x]").error().place, "line 100001");
}

TEST(json, beyond_a_limit_is_refused) {
    EXPECT_EQ(parse_json(std::string(100000, '[')).error().cause, "is nested deeper than the limit of 64 levels");
    EXPECT_EQ(parse_json("[1,2,3]", "", {.values = 3}).error().cause, "holds more than the limit of 3 values");
    EXPECT_EQ(parse_json("[1,2,3]", "", {.bytes = 6}).error().cause, "is larger than the limit of 6 bytes");
    EXPECT_TRUE(parse_json("[1,2,3]", "", {.bytes = 7, .depth = 1, .values = 4}));
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs
TEST(json, reads_numbers_alike_in_a_locale_with_a_decimal_comma) {
    if (std::setlocale(LC_NUMERIC, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "the locale de_DE.UTF-8 is not installed";
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    const auto document = parse_json("1.25");
    static_cast<void>(std::setlocale(LC_NUMERIC, "C"));
    EXPECT_EQ(document->root().number(), 1.25);
}
// NOLINTEND(concurrency-mt-unsafe)

TEST(json, writes_a_string_with_escapes) { EXPECT_EQ(takt::detail::json_string("ä\"\n"), R"("ä\"\n")"); }

} // namespace json_tests
