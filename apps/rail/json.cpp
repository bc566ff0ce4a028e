#include "tree.hpp"

#include <common/quoting.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace rail {
namespace {

/// With a space for each line end and tab between tokens. In an error message nlohmann/json would spend eight bytes on
/// each of those, in several copies.
std::string on_one_line(std::string text) {
    for (std::size_t i = 0, quotes = 0; i < text.size(); ++i) {
        if (text[i] == '\\')
            ++i;
        else if (text[i] == '"')
            ++quotes;
        else if (quotes % 2 == 0 && (text[i] == '\n' || text[i] == '\r' || text[i] == '\t'))
            text[i] = ' ';
    }
    return text;
}

/// Takes nlohmann/json's events. How far it has read the stream gives each value's line.
class json_events {
public:
    json_events(const std::string& text, tree& out) : text_(text), stream_(on_one_line(text)), out_(out) {}

    void run() { nlohmann::json::sax_parse(stream_, this); }

    bool null() { return add(node_kind::null); }
    bool boolean(bool value) { return add(node_kind::boolean, out_.keep(value ? "true" : "false")); }
    bool number_integer(std::int64_t value) { return add_whole(value); }
    bool number_unsigned(std::uint64_t value) { return add_whole(value); }
    bool number_float(double value, const std::string& /*spelling*/) { return add(node_kind::number, nullptr, value); }
    bool string(const std::string& value) { return add(node_kind::string, out_.keep(value)); }
    static bool binary(const nlohmann::json::binary_t& /*not in JSON*/) { return false; }
    bool start_array(std::size_t /*size*/) { return add(node_kind::array); }
    bool start_object(std::size_t /*size*/) { return add(node_kind::object); }
    bool end_array() { return end_object(); }
    bool end_object() {
        out_.close();
        return true;
    }
    bool key(const std::string& name) {
        out_.name_next(name);
        return true;
    }

    bool parse_error(std::size_t read, const std::string& /*token*/, const nlohmann::json::exception& failure) {
        find_line();
        if (dynamic_cast<const nlohmann::json::out_of_range*>(&failure) != nullptr)
            out_.fail_here("the number is too large");
        else if (read > text_.size())
            out_.fail_here("not valid JSON: the text ends too soon");
        else
            out_.fail_here("not valid JSON: " + cause_in(failure.what()) + ", near " +
                           programs::in_quotes(near_fault()));
        return false;
    }

private:
    /// A message reads "... - CAUSE; last read: ...".
    static std::string cause_in(std::string_view message) {
        message = message.substr(0, message.find("; last read"));
        const std::size_t dash = message.find(" - ");
        return std::string(message.substr(dash == std::string_view::npos ? 0 : dash + 3));
    }

    [[nodiscard]] std::string_view near_fault() const {
        const std::size_t line_start = text_.substr(0, last_read_).find_last_of("\r\n") + 1;
        const std::size_t indented = std::min(text_.find_first_not_of(" \t", line_start), last_read_);
        const std::size_t first = std::max(indented, last_read_ - std::min<std::size_t>(last_read_, 24));
        return text_.substr(first, std::min(text_.find_first_of("\r\n", last_read_), last_read_ + 12) - first);
    }

    void find_line() {
        const auto read = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        out_.line +=
            static_cast<std::uint32_t>(std::ranges::count(text_.substr(last_read_, read - 1 - last_read_), '\n'));
        last_read_ = read - 1;
    }

    bool add(node_kind kind, const std::string* text = nullptr, double number = 0) {
        find_line();
        return out_.add(kind, text, number) != nullptr;
    }

    template <class Integer>
    bool add_whole(Integer value) {
        const auto number = static_cast<double>(value);
        const bool needs_digits = std::abs(number) >= 0x1p53 && std::in_range<std::int64_t>(value);
        return add(node_kind::number, needs_digits ? out_.keep(std::to_string(value)) : nullptr, number);
    }

    std::string_view text_;
    std::istringstream stream_;
    std::size_t last_read_ = 0;
    tree& out_;
};

} // namespace

void parse_json(const std::string& text, tree& out) { json_events(text, out).run(); }

} // namespace rail
