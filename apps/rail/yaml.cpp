#include "tree.hpp"

#include <common/command_line.hpp>
#include <common/quoting.hpp>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <vector>

namespace rail {
namespace {

bool is_text(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }) ||
           programs::is_utf8(text);
}

/// The number of the first line that is not UTF-8, or 0.
std::uint32_t first_invalid_line(std::string_view text) {
    for (std::uint32_t line = 1; !text.empty(); ++line) {
        const std::string_view row = text.substr(0, text.find('\n'));
        if (!is_text(row)) return line;
        text.remove_prefix(std::min(text.size(), row.size() + 1));
    }
    return 0;
}

/// Takes yaml-cpp's events instead of its nodes, so that limits hold while it parses and aliases are counted.
/// The only way to stop the parser is to throw.
class yaml_events final : public YAML::EventHandler {
public:
    explicit yaml_events(tree& out) : out_(out) {}

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (open_.empty()) return; // an empty document, as after a closing "---"
        begin_value(mark);
        remember(anchor, out_.add(node_kind::null));
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        begin_value(mark);
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) throw YAML::Exception(mark, "an alias must stand for a value, not for a key");
        out_.add_copy(*found->second);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        if (!is_text(text))
            throw YAML::Exception(mark, "an escape gives text that is not UTF-8: write the character itself");
        if (wants_key()) {
            if (text == "<<") throw YAML::Exception(mark, "merge keys (<<) are not part of YAML 1.2");
            open_.back() = next::value;
            return out_.name_next(text);
        }
        begin_value(mark);
        const std::optional<double> number =
            programs::read_real(std::string_view{text}.substr(text.starts_with('+') ? 1 : 0));
        const bool may_be_number = tag == "?" || tag.ends_with(":int") || tag.ends_with(":float");
        if (may_be_number && number)
            remember(anchor, out_.add(node_kind::number, nullptr, *number));
        else
            remember(anchor, out_.add_string(text));
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open(mark, anchor, node_kind::array);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open(mark, anchor, node_kind::object);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    enum class next : std::uint8_t { item, key, value };

    [[nodiscard]] bool wants_key() const { return !open_.empty() && open_.back() == next::key; }

    void begin_value(const YAML::Mark& mark) {
        if (out_.fault()) throw YAML::Exception(mark, ""); // the tree has the cause
        if (wants_key()) throw YAML::Exception(mark, "a key must be plain text");
        if (open_.empty() && !out_.empty()) throw YAML::Exception(mark, "a file can hold only one document");
        if (!open_.empty() && open_.back() == next::value) open_.back() = next::key;
        out_.line = static_cast<std::uint32_t>(mark.line) + 1;
    }

    void remember(YAML::anchor_t anchor, const node* value) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
    }

    void open(const YAML::Mark& mark, YAML::anchor_t anchor, node_kind kind) {
        begin_value(mark);
        remember(anchor, out_.add(kind));
        open_.push_back(kind == node_kind::array ? next::item : next::key);
    }

    void close() {
        out_.close();
        open_.pop_back();
    }

    tree& out_;
    std::vector<next> open_;
    std::map<YAML::anchor_t, const node*> anchors_;
};

/// yaml-cpp may queue all the tokens of a line or a bracket before its first event, so their number is bounded
/// beforehand, by the characters that can start one.
bool has_too_many_tokens(std::string_view text) {
    std::size_t marks = 0;
    for (const char c : text) marks += std::string_view("[]{},:-?&*!\"'").find(c) != std::string_view::npos ? 1U : 0U;
    return marks > 2 * yaml_limits.values;
}

/// YAML lets a carriage return end a line by itself, which yaml-cpp does not know.
std::string with_line_feeds(std::string text) {
    for (std::size_t i = 0; i < text.size(); ++i)
        if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
    return text;
}

/// The parser's words do not name the two characters that look like spaces and are none. It may notice one a line late.
std::string hint_near(std::string_view text, int line) {
    std::string hint;
    for (int i = 0; i <= line && !text.empty(); ++i) {
        const std::string_view row = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), row.size() + 1));
        if (i < line - 1) continue;
        if (row.substr(0, row.find_first_not_of(" \t")).find('\t') != std::string_view::npos)
            hint = "; line " + std::to_string(i + 1) + " is indented with a tab, where YAML needs spaces";
        if (row.find("\xC2\xA0") != std::string_view::npos)
            hint = "; line " + std::to_string(i + 1) + " has a no-break space";
    }
    return hint;
}

} // namespace

void parse_yaml(const std::string& text, tree& out) {
    if (text.size() > yaml_limits.bytes()) return out.fail({}, yaml_limits.too_large() + " for YAML");
    if (const std::uint32_t invalid = first_invalid_line(text))
        return out.fail("line " + std::to_string(invalid), "invalid UTF-8: expected text in UTF-8 or UTF-16");
    if (has_too_many_tokens(text)) return out.fail({}, "has more than the limit of 1000000 YAML punctuation marks");
    const std::string lines = with_line_feeds(text);
    try {
        std::istringstream stream(lines);
        YAML::Parser parser(stream);
        yaml_events events(out);
        // Counted, since yaml-cpp 0.7 finds empty documents without end after a stray comma.
        for (int documents = 0; parser.HandleNextDocument(events); ++documents)
            if (documents == 8) throw YAML::Exception(YAML::Mark(), "a file can hold only one document");
    } catch (const YAML::Exception& failure) {
        if (!failure.mark.is_null()) out.line = static_cast<std::uint32_t>(failure.mark.line) + 1;
        std::string cause = failure.msg;
        while (!is_text(cause)) cause.pop_back(); // it may end in part of a character
        out.fail_here("cannot be read as YAML: " + cause + hint_near(lines, failure.mark.line));
    }
    if (out.empty()) out.fail_here("is empty");
}

} // namespace rail
