#include "query_data.hpp"

#include "ecs/runtime/holder_types.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/ecs/runtime_type.hpp>

#include <algorithm>

// The text of a query:
//
//     query = [term {"," term}]
//     term  = ["?"] ["const"] name | "!" name | ("with" | "added" | "changed") name | ["with"] name "|" name {"|" name}
//
// A name reaches to the next comma or bar that is not inside angle brackets.
namespace takt::detail {
namespace {

constexpr std::size_t longest_query = 4096;
constexpr std::string_view blanks = " \t\r\n";

class query_reader {
public:
    query_reader(const world& in, std::string_view text) noexcept : world_(in), text_(text) {}

    result<parsed_query> read() {
        if (text_.size() > longest_query) return error{{}, {}, "the text of a query has 4,096 bytes at most"};
        if (const std::size_t valid = valid_utf8_length(text_); valid != text_.size())
            return fault_at(valid, "the text is not valid UTF-8");
        skip_blanks();
        if (at_ == text_.size()) return std::move(read_);
        do {
            if (const result<> term = read_term(); !term) return term.error();
        } while (take(','));
        return std::move(read_);
    }

private:
    result<> read_term() {
        const std::size_t start = at_;
        const term_kind kind = read_kind();
        const bool is_bare = at_ == start;
        if (const result<> name = read_name(kind, start); !name) return name;
        if (at_ == text_.size() || text_[at_] != '|') return {};
        if (!is_bare && kind != term_kind::with) return fault_at(at_, "'|' joins plain names, as in 'ship | plane'");
        read_.terms.back().kind = term_kind::with;
        while (take('|'))
            if (const result<> name = read_name(term_kind::or_with, at_); !name) return name;
        return {};
    }

    term_kind read_kind() noexcept {
        if (take('!')) return term_kind::without;
        if (take('?')) return take_word("const") ? term_kind::optional_read : term_kind::optional_write;
        if (take_word("const")) return term_kind::read;
        if (take_word("with")) return term_kind::with;
        if (take_word("added")) return term_kind::added;
        return take_word("changed") ? term_kind::changed : term_kind::write;
    }

    /// Stops at a comma, a bar or the end.
    result<> read_name(term_kind kind, std::size_t term_start) {
        const std::size_t start = at_;
        std::string name;
        std::size_t depth = 0;
        for (; at_ != text_.size() && (depth != 0 || (text_[at_] != ',' && text_[at_] != '|')); ++at_) {
            const char letter = text_[at_];
            if (letter == '!' || letter == '?')
                return fault_at(at_, std::string("'") + letter + "' can only start a term, once");
            if (letter == '>' && depth == 0) return fault_at(at_, "this '>' closes nothing");
            depth = letter == '<' ? depth + 1 : letter == '>' ? depth - 1 : depth;
            if (depth == 0 || blanks.find(letter) == std::string_view::npos) name += letter;
        }
        if (depth != 0) return fault_at(text_.find('<', start), "this '<' is never closed");
        name.erase(name.find_last_not_of(blanks) + 1);
        if (name.empty()) return fault_at(start, "the name of a component is missing here");
        const type_info* type = find_type(world_, name);
        if (type == nullptr) type = find_link_type(world_.storage(), name);
        if (type == nullptr) return unknown_name(name, start);
        read_.terms.push_back({type, kind});
        read_.columns.push_back(column_of(term_start));
        return {};
    }

    [[nodiscard]] error unknown_name(const std::string& name, std::size_t start) const {
        const std::size_t gap = name.find_first_of(blanks);
        if (gap != std::string::npos && find_type(world_, name.substr(0, gap)) != nullptr) {
            const std::size_t rest = name.size() - name.find_first_not_of(blanks, gap);
            return fault_at(text_.find_last_not_of(blanks, at_ - 1) + 1 - rest, "a comma is missing before this");
        }
        constexpr std::size_t most_listed = 300;
        std::string known;
        for (const type_info* type : list_types(world_)) {
            known += known.empty() ? "; it knows " : ", ";
            if (known.size() > most_listed) return fault_at(start, no_such_type(name) + known + "and more");
            known += type->stable_name();
        }
        return fault_at(start, no_such_type(name) + known);
    }

    static std::string no_such_type(const std::string& name) {
        return "the world has no type named " + in_quotes(name);
    }

    void skip_blanks() noexcept { at_ = std::min(text_.find_first_not_of(blanks, at_), text_.size()); }

    bool take(char sign) noexcept {
        if (at_ == text_.size() || text_[at_] != sign) return false;
        ++at_;
        skip_blanks();
        return true;
    }

    /// Only if something follows it in its term, so that a type may be named like a keyword.
    bool take_word(std::string_view word) noexcept {
        const std::size_t end = at_ + word.size();
        const std::size_t next = text_.find_first_not_of(blanks, end);
        if (!text_.substr(at_).starts_with(word) || next == end || next == std::string_view::npos ||
            text_[next] == ',' || text_[next] == '|')
            return false;
        at_ = next;
        return true;
    }

    [[nodiscard]] std::size_t column_of(std::size_t offset) const noexcept {
        const auto starts_a_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
        return 1 + static_cast<std::size_t>(std::ranges::count_if(text_.substr(0, offset), starts_a_character));
    }

    [[nodiscard]] error fault_at(std::size_t offset, std::string cause) const {
        return {{}, "column " + std::to_string(column_of(offset)), std::move(cause)};
    }

    const world& world_;
    std::string_view text_;
    std::size_t at_ = 0;
    parsed_query read_;
};

} // namespace

result<parsed_query> read_terms(const world& in, std::string_view text) { return query_reader(in, text).read(); }

} // namespace takt::detail
