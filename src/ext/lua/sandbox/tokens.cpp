#include "tokens.hpp"

#include <algorithm>
#include <string>

namespace takt::detail::scripting {
namespace {

constexpr std::string_view keywords[] = {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                                         "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                                         "repeat",   "return", "then", "true", "until",  "while"};
constexpr std::string_view long_symbols[] = {"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_letter(char c) { return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Each of these gives the length of what `rest` starts with.

/// Zero unless it is a long bracket, such as [==[ ... ]==].
std::size_t long_bracket_length(std::string_view rest) {
    const std::size_t second = rest.find_first_not_of('=', 1);
    if (!rest.starts_with('[') || second == std::string_view::npos || rest[second] != '[') return 0;
    const std::string closing = "]" + std::string(second - 1, '=') + "]";
    return std::min(rest.find(closing, second + 1), rest.size() - closing.size()) + closing.size();
}

std::size_t comment_length(std::string_view rest) {
    const std::size_t bracket = long_bracket_length(rest.substr(2));
    return bracket != 0 ? 2 + bracket : std::min(rest.find_first_of("\r\n"), rest.size());
}

std::size_t quoted_length(std::string_view rest) {
    std::size_t at = 1;
    while (at < rest.size() && rest[at] != rest[0]) at += rest[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, rest.size());
}

std::size_t number_length(std::string_view rest) {
    const std::string_view exponent = rest.starts_with("0x") || rest.starts_with("0X") ? "pP" : "eE";
    std::size_t at = 1;
    while (at < rest.size() &&
           (is_word_letter(rest[at]) || rest[at] == '.' ||
            ((rest[at] == '+' || rest[at] == '-') && exponent.find(rest[at - 1]) != std::string_view::npos)))
        ++at;
    return at;
}

token first_token(std::string_view rest) {
    if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1])))
        return {token_kind::number, rest.substr(0, number_length(rest))};
    if (is_word_letter(rest[0])) {
        const auto length = std::find_if_not(rest.begin(), rest.end(), is_word_letter) - rest.begin();
        const std::string_view word = rest.substr(0, static_cast<std::size_t>(length));
        return {std::ranges::binary_search(keywords, word) ? token_kind::keyword : token_kind::name, word};
    }
    if (rest[0] == '"' || rest[0] == '\'') return {token_kind::string, rest.substr(0, quoted_length(rest))};
    if (const std::size_t length = long_bracket_length(rest); length != 0)
        return {token_kind::string, rest.substr(0, length)};
    for (const std::string_view symbol : long_symbols)
        if (rest.starts_with(symbol)) return {token_kind::symbol, rest.substr(0, symbol.size())};
    return {token_kind::symbol, rest.substr(0, 1)};
}

} // namespace

std::vector<token> split_into_tokens(std::string_view source) {
    std::vector<token> tokens;
    for (std::string_view rest = source;;) {
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n\f\v"), rest.size()));
        if (rest.empty()) {
            tokens.push_back({token_kind::end, rest});
            return tokens;
        }
        if (rest.starts_with("--"))
            rest.remove_prefix(comment_length(rest));
        else
            rest.remove_prefix(tokens.emplace_back(first_token(rest)).text.size());
    }
}

} // namespace takt::detail::scripting
