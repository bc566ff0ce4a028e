// The only file of takt::assets that includes nlohmann/json, which is slow to compile.

#include "json_tree.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/read_number.hpp>
#include <takt/base/detail/text.hpp>

// The lexer asserts that strtod took a whole number, which fails where the locale's decimal point is several bytes.
#define JSON_ASSERT(condition) static_cast<void>(0)
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <span>

namespace takt::detail {
namespace {

/// What the parser has been given, which its events do not tell.
struct feed_progress {
    const char* last_read;
    std::size_t given = 0;
    bool unescaped = false; ///< The value that comes next is under `json_limits::unescaped_key`.
};

/// Feeds the parser, with one space for each run of white space. For an error message the parser makes several
/// copies of all that it read since the last string or number, and spends eight bytes on each line end in them.
struct watched_iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    const char* at;
    const char* end;
    feed_progress* progress;
    bool in_string = false;
    bool escaped = false;

    static bool is_space(char byte) noexcept { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }
    [[nodiscard]] bool on_space() const noexcept { return !in_string && is_space(*at); }
    char operator*() const noexcept {
        progress->last_read = at;
        return on_space() || (progress->unescaped && is_space(*at)) ? ' ' : *at;
    }
    watched_iterator& operator++() noexcept {
        ++progress->given;
        if (on_space()) {
            while (at != end && on_space()) ++at;
            return *this;
        }
        const char passed = *at++;
        if (passed == '"' && !escaped) in_string = !in_string;
        escaped = passed == '\\' && !escaped;
        return *this;
    }
    bool operator==(const watched_iterator& other) const noexcept { return at == other.at; }
};

/// Names the slips that people make in an editor. `rest` starts at the byte where the parser gave up with `complaint`.
std::string_view slip_behind(std::string_view rest, std::string_view complaint) noexcept {
    const auto says = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
    if (!says("- invalid literal")) {
        const bool after_value = complaint.ends_with("; expected ']'") || complaint.ends_with("; expected '}'");
        const bool starts_value = says("unexpected '{'") || says("unexpected '['") || says(" literal; expected");
        return after_value && starts_value ? ": a comma may be missing before it" : "";
    }
    for (const std::string_view quote :
         {"'", "\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E"})
        if (rest.starts_with(quote)) return ": a string needs straight double quotes";
    for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xE3\x80\x80", "\xEF\xBB\xBF"})
        if (rest.starts_with(space)) return ": there is a no-break space, or another character that does not show";
    if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>"))
        return ": it is the marker of a merge conflict";
    if (rest.starts_with('#')) return ": # does not start a comment";
    return says("while parsing object key") ? ": a key needs double quotes" : "";
}

class tree_builder {
public:
    tree_builder(json_tree& tree, std::string_view text, const json_limits& limits) noexcept
        : tree_(tree), text_(text), limits_(limits), fed_{std::to_address(text.begin())},
          counted_(std::to_address(text.begin())) {}

    bool run() {
        const char* begin = text_.data();
        const char* end = begin + text_.size();
        return nlohmann::json::sax_parse(watched_iterator{begin, end, &fed_}, watched_iterator{end, end, &fed_}, this);
    }

    bool null() { return add(json_kind::null); }
    bool boolean(bool value) { return add(json_kind::boolean) && set_integer(value ? 1 : 0); }
    /// The parser calls this one for a number with a minus.
    bool number_integer(std::int64_t value) { return add_integer(value) && (value != 0 || keep_digits("-0")); }
    bool number_unsigned(std::uint64_t value) {
        if (std::in_range<std::int64_t>(value)) return add_integer(static_cast<std::int64_t>(value));
        return add_real(static_cast<double>(value)) && keep_digits(std::to_string(value));
    }
    bool number_float(double value, std::string token) {
        // `value` came from strtod, and `token` has the first byte of the locale's decimal point.
        if (const std::size_t point = token.find_first_not_of("+-0123456789eE"); point != std::string::npos)
            token[point] = '.';
        read_number(token, value);
        return add_real(value) && keep_digits(token);
    }
    bool string(const std::string& value) {
        if (!add(json_kind::string)) return false;
        tree_.nodes.back().text = keep(value);
        return true;
    }
    static bool binary(nlohmann::json::binary_t& /*never in text*/) noexcept { return false; }
    bool key(const std::string& name) {
        key_ = keep(name);
        fed_.unescaped = !name.empty() && name == limits_.unescaped_key;
        return true;
    }
    bool start_object(std::size_t /*unknown*/) { return open(json_kind::object); }
    bool start_array(std::size_t /*unknown*/) { return open(json_kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t offset, const std::string& /*token*/, const nlohmann::json::exception& failure) {
        constexpr int number_overflow = 406;
        if (failure.id == number_overflow) return fail("the number is too large");
        if (offset > fed_.given) return fail("not valid JSON: the text ends too soon");
        // The parser words it "[id] parse error at ...: syntax error while parsing ... - CAUSE; last read: ...".
        std::string_view cause = failure.what();
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
        cause = cause.substr(0, cause.find("; last read"));
        const std::string_view rest = text_.substr(static_cast<std::size_t>(fed_.last_read - text_.data()));
        return fail("not valid JSON: " + std::string{cause} + ", near " + in_quotes(surroundings()) +
                    std::string{slip_behind(rest, failure.what())});
    }

private:
    [[nodiscard]] std::string_view surroundings() const noexcept {
        const auto at = static_cast<std::size_t>(fed_.last_read - text_.data());
        const auto inside_character = [&](std::size_t i) { return (static_cast<unsigned char>(text_[i]) >> 6U) == 2; };
        const auto line_end = [&](std::size_t i) { return text_[i] == '\n' || text_[i] == '\r'; };
        std::size_t first = at;
        std::size_t last = at;
        while (first > 0 && !line_end(first - 1) && (at - first < 24 || inside_character(first))) --first;
        while (last < text_.size() && !line_end(last) && (last - at < 12 || inside_character(last))) ++last;
        while (first < last && (text_[first] == ' ' || text_[first] == '\t')) ++first;
        return text_.substr(first, last - first);
    }

    std::uint32_t line() noexcept {
        line_ += static_cast<std::uint32_t>(std::count(counted_, fed_.last_read, '\n'));
        counted_ = fed_.last_read;
        return line_;
    }

    bool fail(std::string cause) {
        tree_.fault = error{tree_.file, "line " + std::to_string(line()), std::move(cause)};
        return false;
    }

    json_text keep(const std::string& text) {
        const json_text kept{static_cast<std::uint32_t>(tree_.strings.size()), static_cast<std::uint32_t>(text.size())};
        tree_.strings += text;
        return kept;
    }

    bool add(json_kind kind) {
        if (tree_.nodes.size() >= limits_.values)
            return fail("holds more than the limit of " + std::to_string(limits_.values) + " values");
        if (!open_.empty()) ++tree_.nodes[open_.back()].children;
        json_node& node = tree_.nodes.emplace_back();
        node.kind = kind;
        node.line = line();
        node.end = static_cast<std::uint32_t>(tree_.nodes.size());
        node.key = std::exchange(key_, {});
        fed_.unescaped = false;
        return true;
    }

    bool set_integer(std::int64_t value) noexcept {
        tree_.nodes.back().exact = true;
        tree_.nodes.back().integer = value;
        return true;
    }

    bool add_integer(std::int64_t value) { return add(json_kind::number) && set_integer(value); }

    bool keep_digits(const std::string& digits) {
        if (limits_.keeps_digits)
            tree_.digits.emplace_hint(tree_.digits.end(), static_cast<std::uint32_t>(tree_.nodes.size() - 1),
                                      keep(digits));
        return true;
    }

    bool add_real(double value) {
        if (!add(json_kind::number)) return false;
        if (std::abs(value) <= 0x1p53 && std::trunc(value) == value)
            return set_integer(static_cast<std::int64_t>(value));
        tree_.nodes.back().real = value;
        return true;
    }

    bool open(json_kind kind) {
        if (open_.size() >= limits_.depth)
            return fail("is nested deeper than the limit of " + std::to_string(limits_.depth) + " levels");
        if (!add(kind)) return false;
        open_.push_back(tree_.nodes.size() - 1);
        return true;
    }

    bool close() {
        tree_.nodes[open_.back()].end = static_cast<std::uint32_t>(tree_.nodes.size());
        open_.pop_back();
        return true;
    }

    json_tree& tree_;
    std::string_view text_;
    json_limits limits_;
    feed_progress fed_;
    const char* counted_;
    std::uint32_t line_ = 1;
    json_text key_{};
    std::vector<std::size_t> open_;
};

/// Overwrites comments and trailing commas with spaces, and keeps the lines. Returns where a comment that is never
/// closed starts.
std::optional<std::size_t> blank_comments_and_commas(std::string& text) {
    std::size_t last = 0;     // the last byte that counts
    bool after_value = false; // whether a value came before that one
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view{text}.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            const bool block = rest[1] == '*';
            const std::size_t close = block ? rest.find("*/", 2) : std::min(rest.find_first_of("\r\n"), rest.size());
            if (close == std::string_view::npos) return at;
            const std::span<char> comment{&text[at], close + (block ? 2 : 0)};
            std::ranges::replace_if(comment, [](char byte) { return byte != '\n'; }, ' ');
            at += comment.size() - 1;
        } else if (!watched_iterator::is_space(text[at])) {
            if ((text[at] == ']' || text[at] == '}') && text[last] == ',' && after_value) text[last] = ' ';
            after_value = text[last] != '[' && text[last] != '{' && text[last] != ',';
            last = at;
            if (text[at] != '"') continue;
            for (++at; at < text.size() && text[at] != '"'; ++at)
                if (text[at] == '\\') ++at;
        }
    }
    return std::nullopt;
}

} // namespace

result<json_document> parse_json(std::string_view bytes, std::string_view file, const json_limits& limits) {
    require(limits.bytes <= std::size_t{1} << 30U, "the size limit of a JSON text is at most 1 GiB");
    if (bytes.size() > limits.bytes) return error{std::string{file}, {}, too_large(limits.bytes)};
    result<std::string> text = decode_text(bytes, file);
    if (!text) return text.error();
    if (const auto open = limits.relaxed ? blank_comments_and_commas(*text) : std::nullopt)
        return error{std::string{file}, "line " + std::to_string(line_at(*text, *open)),
                     "the comment has no closing */"};
    if (text->find_first_not_of(" \t\r\n") == std::string::npos)
        return error{std::string{file}, {}, "is empty: expected JSON"};

    auto tree = std::make_shared<json_tree>();
    tree->file = file;
    if (!tree_builder{*tree, *text, limits}.run()) return tree->fault.value_or(error{tree->file, {}, "not valid JSON"});
    return json_document{std::move(tree)};
}

result<json_document> read_json(std::string_view path, const json_limits& limits) {
    const result<std::string> bytes = read_file(path, limits.bytes);
    if (!bytes) return bytes.error();
    return parse_json(*bytes, path, limits);
}

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace takt::detail
