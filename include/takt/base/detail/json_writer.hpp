#pragma once

// Writes JSON as a stream, since a tree would take many times the memory of a large world.
// Traces, dumps of saves, diffs and track files all use it.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace takt::detail {

/// How the children of one array or object are set.
enum class json_spacing : std::uint8_t {
    tight,    ///< `{"a":1,"b":2}`
    one_line, ///< `{"a": 1, "b": 2}`
    lines,    ///< One child to a line.
};

/// What differs between the kinds of file, each of which keeps the text that it was released with.
struct json_dialect {
    std::string_view short_escapes = "\"\\\b\f\n\r\t"; ///< The other characters that need an escape get `\u00XX`.
    unsigned indent = 2;
};

/// Each child starts with `item` in an array or `key` in an object, and then gets one value.
class json_writer {
public:
    /// Appends to `out`.
    explicit json_writer(std::string& out, json_dialect dialect = {}) noexcept : out_(out), dialect_(dialect) {}

    void open_array(json_spacing spacing) { open('[', ']', spacing); }
    void open_object(json_spacing spacing) { open('{', '}', spacing); }
    void close();

    json_writer& item();
    json_writer& key(std::string_view name);

    /// A byte that is no part of valid UTF-8 is written as the character with its number.
    void string(std::string_view text);
    /// A number, `true`, `false` or `null`, as it is spelled.
    void literal(std::string_view spelling) { out_ += spelling; }

    /// The length of the output.
    [[nodiscard]] std::size_t size() const noexcept { return out_.size(); }

private:
    struct level {
        char closer;
        json_spacing spacing;
        bool empty;
    };

    void open(char opener, char closer, json_spacing spacing);
    void new_line();
    void escape(char letter);

    std::string& out_;
    json_dialect dialect_;
    std::vector<level> open_;
};

} // namespace takt::detail
