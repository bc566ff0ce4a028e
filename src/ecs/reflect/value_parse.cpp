#include "ecs/runtime/made_type.hpp"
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
    text_reader(std::string_view text, bool writes, std::uint64_t* room = nullptr) noexcept
        : rest_(text), writes_(writes), room_(room) {}

    std::string read_all(mutable_value value) {
        if (read(value, 0) && !skip_space().empty()) expected("the end of the text");
        return problem_;
    }

    /// Reads the key at the start of the text, and leaves the rest.
    std::string read_key(mutable_value key, std::string_view& text) {
        if (read(key, 0) && !take(']')) expected("']'");
        text = rest_;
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

    /// `cost` starts as zero for each list.
    bool pay_for_element(const mutable_list& list, std::uint64_t& cost) {
        if (room_ == nullptr || list.is_array()) return true;
        if (cost == 0) cost = default_bytes(list.element_type());
        if (cost > *room_) return refuse("its elements take more memory than the limit");
        *room_ -= cost;
        return true;
    }

    bool read(mutable_value value, unsigned depth) {
        if (depth == deepest_text) return refuse("the text is nested more than 256 deep");
        if (!writes_ && (value.type->kind == type_kind::converted || value.type->kind == type_kind::set ||
                         value.type->kind == type_kind::map))
            return try_out(value, depth);
        return walk(value,
                    cases{[&](mutable_scalar scalar) { return read_scalar(scalar); },
                          [&](mutable_text text) { return read_quoted(text); },
                          [&](mutable_list list) {
                              return list.is_keyed() ? read_keyed(list, depth + 1) : read_list(list, depth + 1);
                          },
                          [&](mutable_choice choice) { return read_choice(choice, depth + 1); },
                          [&](mutable_record record) { return read_fields(record, depth + 1); },
                          [&](mutable_opaque part) { return take('?') || refuse(undescribed_part(part.type)); }},
                    [&](std::string cause) { return refuse(std::move(cause)); });
    }

    /// Only writing shows whether a key repeats or a conversion refuses, so this writes to a value of its own.
    bool try_out(mutable_value value, unsigned depth) {
        const type_info& type = *value.type;
        const bool from_existing = type.kind == type_kind::converted && value.address != nullptr;
        if (!from_existing && type.life.construct == nullptr)
            return refuse(type.display_name() + " has no default constructor");
        writes_ = true;
        bool good = false;
        if (from_existing) {
            const stored_copy copy({&type, value.address});
            good = read(copy.get(), depth);
            if (std::string cause = good ? copy.move_to(nullptr) : std::string(); !cause.empty())
                good = refuse(std::move(cause));
        } else {
            temporary_value made(type);
            good = read(made.make_default(), depth);
        }
        writes_ = false;
        return good;
    }

    bool read_keyed(mutable_list list, unsigned depth) {
        if (!list.can_resize()) return refuse(list.element_type().display_name() + " has no default constructor");
        if (!take('[')) return expected("'[' and a list");
        list.truncate(0);
        std::uint64_t cost = 0;
        for (bool first = true; !take(']'); first = false) {
            if (!first && !take(',')) return expected("',' or ']'");
            if (!pay_for_element(list, cost)) return false;
            const std::string_view start = skip_space();
            if (!insert_element(list, [&](mutable_value element) { return read(element, depth); }))
                return problem_.empty() && refuse("a key is given twice, at " + in_quotes(start));
        }
        return true;
    }

    bool read_choice(mutable_choice choice, unsigned depth) {
        if (!take('{')) return expected("'{' and one of " + choice.names());
        const std::optional<std::size_t> index =
            alternative_at({choice.type, choice.address}, skip_space(), ": \t\r\n");
        if (!index) return expected("one of " + choice.names());
        rest_.remove_prefix(choice.name(*index).size());
        if (!take(':')) return expected("':'");
        const auto held = choice.address != nullptr ? choice.held() : std::nullopt;
        const bool kept = held && held->index == *index;
        if (!kept && !choice.can_select(*index)) return refuse(choice.name(*index) + " has no default constructor");
        const mutable_value part =
            kept || writes_ ? choice.select(*index) : mutable_value{&choice.alternative_type(*index), nullptr};
        return read(part, depth) && (take('}') || expected("'}'"));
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
        for (std::uint64_t cost = 0; !take(']'); ++count) {
            if (count != 0 && !take(',')) return expected("',' or ']'");
            if (count >= existing && !pay_for_element(list, cost)) return false;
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
    std::uint64_t* room_;
    std::string problem_;
};

bool reads_as_text(const type_info& type) {
    return walk_type(type, []<class View>(const View&) { return View::form == value_form::text; });
}

std::string check_and_set(mutable_value value, std::string_view text, std::uint64_t* room) {
    const std::string kept(text); // the caller's may lie in the value
    if (reads_as_text(*value.type))
        return walk(value,
                    cases{[&](mutable_text whole) {
                              whole.assign(kept);
                              return std::string();
                          },
                          [](const auto&) { return std::string(); }},
                    [](std::string cause) { return cause; });
    const std::string problem = text_reader(kept, false, room).read_all(value);
    return problem.empty() ? text_reader(kept, true).read_all(value) : problem;
}

} // namespace

std::string set_from_text(mutable_value value, std::string_view text) { return check_and_set(value, text, nullptr); }

std::string set_from_text(mutable_value value, std::string_view text, std::uint64_t& room) {
    return check_and_set(value, text, &room);
}

std::string take_key(mutable_value key, std::string_view& text) { return text_reader(text, true).read_key(key, text); }

} // namespace takt::detail
