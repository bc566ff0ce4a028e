#include "scalar_parse.hpp"
#include "value_text.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <charconv>
#include <vector>

namespace takt::detail {
namespace {

// A type may hold a vector of itself, so only this bounds the stack.
constexpr unsigned deepest_text = 256;

// The text is read twice: once to check it, and then to write. While checking, a value that does not exist yet is null.
class text_reader {
public:
    text_reader(std::string_view text, bool writes) noexcept : rest_(text), writes_(writes) {}

    std::string read_all(mutable_value value) {
        if (read(value, 0) && !skip_space().empty()) expected("the end of the text");
        return problem_;
    }

private:
    std::string_view skip_space() noexcept {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        return rest_;
    }
    bool take(char mark) noexcept {
        if (!skip_space().starts_with(mark)) return false;
        rest_.remove_prefix(1);
        return true;
    }
    std::string_view next_word() noexcept {
        skip_space();
        return rest_.substr(0, rest_.find_first_of(" \t\r\n,:[]{}"));
    }
    bool refuse(std::string why) {
        problem_ = std::move(why);
        return false;
    }
    bool expected(const std::string& what) {
        return refuse("expected " + what + (skip_space().empty() ? ", but the text ends" : " at " + in_quotes(rest_)));
    }

    bool read(mutable_value value, unsigned depth) {
        if (depth == deepest_text) return refuse("the text is nested more than 256 deep");
        return walk(value,
                    cases{[&](mutable_scalar scalar) { return read_scalar(scalar); },
                          [&](mutable_text text) { return read_quoted(text); },
                          [&](mutable_list list) { return read_list(list, depth + 1); },
                          [&](mutable_record record) { return read_fields(record, depth + 1); },
                          [&](mutable_opaque part) { return take('?') || refuse(undescribed_part(part.type)); }});
    }

    bool read_scalar(mutable_scalar scalar) {
        const std::string_view word = next_word();
        std::uint64_t unused = 0;
        if (!parse_scalar(scalar.type, word, writes_ ? scalar.address : &unused))
            return expected(scalar_forms(scalar.type));
        rest_.remove_prefix(word.size());
        return true;
    }

    bool read_fields(mutable_record record, unsigned depth) {
        if (!take('{')) return expected("'{' and fields of " + record.type.display_name());
        std::vector<std::size_t> seen;
        while (!take('}')) {
            if (!seen.empty() && !take(',')) return expected("',' or '}'");
            const std::string_view word = next_word();
            if (word.empty()) return expected("the name of a field");
            const std::optional<std::size_t> field = record.find(word);
            if (!field) return refuse(no_such_field(record.type, word));
            if (std::find(seen.begin(), seen.end(), *field) != seen.end())
                return refuse("the field " + in_quotes(word) + " is given twice");
            seen.push_back(*field);
            rest_.remove_prefix(word.size());
            if (!take(':')) return expected("':'");
            const bool exists = record.address != nullptr;
            if (!read(exists ? record[*field] : mutable_value{&record.field_type(*field), nullptr}, depth))
                return false;
        }
        return true;
    }

    bool read_list(mutable_list list, unsigned depth) {
        if (!take('[')) return expected("'[' and a list");
        const std::size_t existing = list.address != nullptr ? list.size() : 0;
        const std::size_t present = list.is_array() ? list.array_length() : existing;
        const auto read_element = [&](mutable_value element) { return read(element, depth); };
        std::size_t count = 0;
        for (; !take(']'); ++count) {
            if (count != 0 && !take(',')) return expected("',' or ']'");
            const bool exists = count < existing || (writes_ && list.can_resize());
            if (!(exists ? list.put(count, read_element) : read_element({&list.element_type(), nullptr}))) return false;
        }
        if (list.is_optional() && count > 1) return refuse("an optional holds no or one element");
        if (!list.can_resize() && count != present)
            return refuse("the list's length is fixed at " + std::to_string(present) + ", but the text has " +
                          std::to_string(count));
        if (writes_ && list.can_resize()) list.truncate(count);
        return true;
    }

    bool read_quoted(mutable_text text) {
        if (!take('"')) return expected("a string in double quotes");
        std::string letters;
        for (; !rest_.starts_with('"'); rest_.remove_prefix(1)) {
            if (rest_.empty()) return expected("a closing double quote");
            unsigned char byte = 0;
            if (!rest_.starts_with('\\')) {
                letters += rest_.front();
            } else if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\") || rest_.starts_with("\\n")) {
                letters += rest_[1] == 'n' ? '\n' : rest_[1];
                rest_.remove_prefix(1);
            } else if (rest_.size() >= 4 && rest_[1] == 'x' &&
                       std::from_chars(rest_.data() + 2, rest_.data() + 4, byte, 16).ptr == rest_.data() + 4) {
                letters += static_cast<char>(byte);
                rest_.remove_prefix(3);
            } else {
                return expected(R"(one of the escapes \", \\, \n and \xFF)");
            }
        }
        rest_.remove_prefix(1);
        if (writes_) text.assign(letters);
        return true;
    }

    std::string_view rest_;
    bool writes_;
    std::string problem_;
};

} // namespace

std::string set_from_text(mutable_value value, std::string_view text) {
    const std::string kept(text); // the caller's may lie in the value
    return walk(value, cases{[&](mutable_text whole) {
                                 whole.assign(kept);
                                 return std::string();
                             },
                             [&](const auto&) {
                                 const std::string problem = text_reader(kept, false).read_all(value);
                                 return problem.empty() ? text_reader(kept, true).read_all(value) : problem;
                             }});
}

} // namespace takt::detail
