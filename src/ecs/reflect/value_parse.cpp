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

void set_letters(const type_info& type, void* at, std::string_view letters) {
    type.sequence->resize(at, letters.size());
    std::copy(letters.begin(), letters.end(), static_cast<char*>(type.sequence->data(at)));
}

// The text is read twice: once to check it, and then to write. While checking, a value that does not exist yet is null.
class text_reader {
public:
    text_reader(std::string_view text, bool writes) noexcept : rest_(text), writes_(writes) {}

    std::string read_all(const type_info& type, void* at) {
        if (read(type, at, 0) && !skip_space().empty()) expected("the end of the text");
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

    bool read(const type_info& type, void* at, unsigned depth) {
        if (depth == deepest_text) return refuse("the text is nested more than 256 deep");
        if (type.kind == type_kind::opaque) return take('?') || refuse(undescribed_part(type));
        if (type.kind == type_kind::structure) return read_fields(type, at, depth + 1);
        if (type.kind == type_kind::string) return read_quoted(type, at);
        if (type.sequence != nullptr) return read_list(type, at, depth + 1);
        const std::string_view word = next_word();
        std::uint64_t unused = 0;
        if (!parse_scalar(type, word, writes_ ? at : &unused)) return expected(scalar_forms(type));
        rest_.remove_prefix(word.size());
        return true;
    }

    bool read_fields(const type_info& type, void* at, unsigned depth) {
        if (!take('{')) return expected("'{' and fields of " + type.display_name());
        std::vector<const field_info*> seen;
        while (!take('}')) {
            if (!seen.empty() && !take(',')) return expected("',' or '}'");
            const std::string_view word = next_word();
            if (word.empty()) return expected("the name of a field");
            const field_info* field = field_named(type, word);
            if (field == nullptr) return refuse(no_such_field(type, word));
            if (std::find(seen.begin(), seen.end(), field) != seen.end())
                return refuse("the field " + in_quotes(word) + " is given twice");
            seen.push_back(field);
            rest_.remove_prefix(word.size());
            if (!take(':')) return expected("':'");
            if (!read(field->type(), at != nullptr ? field->of(at) : nullptr, depth)) return false;
        }
        return true;
    }

    bool read_list(const type_info& type, void* at, unsigned depth) {
        if (!take('[')) return expected("'[' and a list");
        const sequence_info& run = *type.sequence;
        const type_info& element = run.element();
        const std::size_t present = type.kind == type_kind::array ? type.size / element.size
                                    : at != nullptr               ? run.size(at)
                                                                  : 0;
        std::size_t count = 0;
        for (; !take(']'); ++count) {
            if (count != 0 && !take(',')) return expected("',' or ']'");
            if (writes_ && count >= present) run.resize(at, count + 1);
            const bool exists = at != nullptr && count < run.size(at);
            if (!read(element, exists ? static_cast<std::byte*>(run.data(at)) + count * element.size : nullptr, depth))
                return false;
        }
        if (type.kind == type_kind::optional && count > 1) return refuse("an optional holds no or one element");
        if (run.resize == nullptr && count != present)
            return refuse("the list's length is fixed at " + std::to_string(present) + ", but the text has " +
                          std::to_string(count));
        if (writes_ && count < present) run.resize(at, count);
        return true;
    }

    bool read_quoted(const type_info& type, void* at) {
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
        if (writes_) set_letters(type, at, letters);
        return true;
    }

    std::string_view rest_;
    bool writes_;
    std::string problem_;
};

} // namespace

const field_info* field_named(const type_info& type, std::string_view wanted) noexcept {
    for (const field_info& field : type.fields)
        if (wanted == field.name) return &field;
    return nullptr;
}

std::string no_such_field(const type_info& type, std::string_view wanted) {
    std::string sentence = type.display_name() + " has no field " + in_quotes(wanted);
    for (const field_info& field : type.fields)
        (sentence += &field == type.fields.data() ? "; it has " : ", ") += field.name;
    return sentence;
}

std::string set_from_text(const type_info& type, void* value, std::string_view text) {
    const std::string kept(text); // the caller's may lie in the value
    if (type.kind == type_kind::string) {
        set_letters(type, value, kept);
        return {};
    }
    const std::string problem = text_reader(kept, false).read_all(type, value);
    return problem.empty() ? text_reader(kept, true).read_all(type, value) : problem;
}

} // namespace takt::detail
