#include "pattern.hpp"

#include "sandbox.hpp"

#include <algorithm>
#include <array>

namespace takt::detail::scripting {
namespace {

constexpr std::size_t most_captures = 32, most_repeats = 200, longest_pattern = 10'000;

std::size_t code_of(char letter) { return static_cast<unsigned char>(letter); }

void add_range(std::bitset<256>& letters, char first, char last) {
    for (std::size_t code = code_of(first); code <= code_of(last); ++code) letters.set(code);
}

/// What `%` and this letter stand for.
const std::bitset<256>& class_of(char letter) {
    static const auto classes = [] {
        using namespace std::string_view_literals;
        std::array<std::bitset<256>, 256> all;
        for (std::size_t code = 0; code != all.size(); ++code) all[code].set(code);
        // A class's letter, and then the ends of its ranges.
        for (const std::string_view row : {"aazAZ"sv, "c\0\x1f\x7f\x7f"sv, "d09"sv, "g!~"sv, "laz"sv, "p!/:@[`{~"sv,
                                           "s\t\r  "sv, "uAZ"sv, "wazAZ09"sv, "xafAF09"sv}) {
            std::bitset<256>& letters = all[code_of(row[0])].reset();
            for (std::size_t at = 1; at != row.size(); at += 2) add_range(letters, row[at], row[at + 1]);
            all[code_of(row[0]) - 'a' + 'A'] = ~letters;
        }
        return all;
    }();
    return classes[code_of(letter)];
}

char take_letter(lua_State* lua, std::string_view& rest, const char* if_missing) {
    if (rest.empty()) throw_error(lua, std::string("malformed pattern (") + if_missing + ")");
    const char first = rest.front();
    rest.remove_prefix(1);
    return first;
}

bool skip_letter(std::string_view& rest, char wanted) {
    const bool found = rest.starts_with(wanted);
    rest.remove_prefix(found ? 1 : 0);
    return found;
}

} // namespace

pattern::pattern(lua_State* lua, std::string_view text, bool may_anchor)
    : lua_(lua), anchored_(may_anchor && skip_letter(text, '^')) {
    if (text.size() > longest_pattern) throw_error(lua, "a pattern has at most 10,000 bytes");
    sandbox::of(lua).charge(lua, text.size());
    while (!text.empty()) items_.push_back(read_item(text));
    if (!std::ranges::all_of(captures_, &capture::closed)) throw_error(lua, "unfinished capture");
    if (static_cast<std::size_t>(std::ranges::count_if(items_, &item::repeat)) > most_repeats)
        throw_error(lua, "pattern too complex");
}

/// After its `[`.
pattern::letter_set pattern::read_set(std::string_view& rest) const {
    const auto take = [&] { return take_letter(lua_, rest, "missing ']'"); };
    const bool inverted = skip_letter(rest, '^');
    letter_set letters;
    do {
        const char first = take();
        if (first == '%')
            letters |= class_of(take());
        else if (!rest.starts_with("-]") && skip_letter(rest, '-'))
            add_range(letters, first, take());
        else
            letters.set(code_of(first));
    } while (!skip_letter(rest, ']'));
    return inverted ? ~letters : letters;
}

pattern::item pattern::read_bracket(char bracket, std::string_view rest) {
    if (bracket == '(') {
        if (captures_.size() == most_captures) throw_error(lua_, "too many captures");
        captures_.emplace_back().is_position = rest.starts_with(')');
        return {.kind = item_kind::opening, .capture = captures_.size() - 1};
    }
    for (std::size_t i = captures_.size(); i-- != 0;)
        if (!std::exchange(captures_[i].closed, true)) return {.kind = item_kind::closing, .capture = i};
    throw_error(lua_, "invalid pattern capture");
}

pattern::item pattern::read_item(std::string_view& rest) {
    const char first = take_letter(lua_, rest, "");
    if (first == '(' || first == ')') return read_bracket(first, rest);
    if (first == '$' && rest.empty()) return {.kind = item_kind::end};
    item made;
    if (first == '%') {
        const char second = take_letter(lua_, rest, "ends with '%'");
        if (second == 'b') {
            const char open = take_letter(lua_, rest, "missing arguments to '%b'");
            const char close = take_letter(lua_, rest, "missing arguments to '%b'");
            return {.kind = item_kind::balanced, .open = open, .close = close};
        }
        if (second == 'f') {
            if (!skip_letter(rest, '[')) throw_error(lua_, "missing '[' after '%f' in pattern");
            return {.kind = item_kind::frontier, .letters = read_set(rest)};
        }
        if (second >= '0' && second <= '9') {
            const std::size_t index = code_of(second) - '1';
            if (index >= captures_.size() || !captures_[index].closed)
                throw_error(lua_, std::string("invalid capture index %") + second + " in pattern");
            return {.kind = item_kind::earlier_capture, .capture = index};
        }
        made.letters = class_of(second);
    } else if (first == '[') {
        made.letters = read_set(rest);
    } else {
        first == '.' ? made.letters.set() : made.letters.set(code_of(first));
    }
    for (const char repeat : {'?', '*', '+', '-'})
        if (made.repeat == 0 && skip_letter(rest, repeat)) made.repeat = repeat;
    return made;
}

bool pattern::letter_fits(const item& wanted, std::size_t at) const noexcept {
    return at < subject_.size() && wanted.letters[code_of(subject_[at])];
}

std::optional<std::size_t> pattern::end_of_balanced(const item& wanted, std::size_t at) const {
    if (at == subject_.size() || subject_[at] != wanted.open) return std::nullopt;
    std::size_t depth = 1, end = at + 1;
    for (; depth != 0 && end != subject_.size(); ++end) {
        if (subject_[end] == wanted.close)
            --depth;
        else if (subject_[end] == wanted.open)
            ++depth;
    }
    sandbox::of(lua_).charge_text(lua_, end - at);
    return depth == 0 ? std::optional(end) : std::nullopt;
}

/// For an item that matches in at most one way.
std::optional<std::size_t> pattern::step(const item& wanted, std::size_t at) {
    const auto only_if = [](bool holds, std::size_t end) { return holds ? std::optional(end) : std::nullopt; };
    switch (wanted.kind) {
    case item_kind::letter: return only_if(letter_fits(wanted, at), at + 1);
    case item_kind::opening: return captures_[wanted.capture].begin = at;
    case item_kind::closing: return captures_[wanted.capture].end = at;
    case item_kind::balanced: return end_of_balanced(wanted, at);
    case item_kind::end: return only_if(at == subject_.size(), at);
    case item_kind::frontier:
        return only_if(!wanted.letters[at == 0 ? 0 : code_of(subject_[at - 1])] &&
                           wanted.letters[at == subject_.size() ? 0 : code_of(subject_[at])],
                       at);
    case item_kind::earlier_capture: break;
    }
    const capture& earlier = captures_[wanted.capture];
    const std::string_view text = subject_.substr(earlier.begin, earlier.end - earlier.begin);
    sandbox::of(lua_).charge_text(lua_, text.size());
    return only_if(!earlier.is_position && subject_.substr(at).starts_with(text), at + text.size());
}

std::optional<std::size_t> pattern::match(std::size_t first_item, std::size_t at) {
    for (std::size_t i = first_item; i != items_.size(); ++i) {
        sandbox::of(lua_).charge(lua_, 1);
        const item& wanted = items_[i];
        if (wanted.repeat == 0) {
            const std::optional<std::size_t> end = step(wanted, at);
            if (!end) return end;
            at = *end;
            continue;
        }
        if (wanted.repeat == '-') {
            for (;; ++at)
                if (const auto end = match(i + 1, at); end || !letter_fits(wanted, at)) return end;
        }
        std::size_t count = 0;
        while (letter_fits(wanted, at + count) && (wanted.repeat != '?' || count == 0)) ++count;
        sandbox::of(lua_).charge_text(lua_, count);
        for (const std::size_t least = wanted.repeat == '+' ? 1 : 0; count + 1 > least; --count)
            if (const auto end = match(i + 1, at + count)) return end;
        return std::nullopt;
    }
    return at;
}

std::optional<pattern::range> pattern::search(std::string_view subject, std::size_t from, std::size_t not_ending_at) {
    subject_ = subject;
    for (std::size_t at = from; at <= subject.size() && (!anchored_ || at == from); ++at)
        if (const auto end = match(0, at); end && *end != not_ending_at) return whole_ = {at, *end};
    return std::nullopt;
}

void pattern::push_capture(std::size_t index) const {
    if (!captures_.empty() && captures_[index].is_position)
        return lua_pushinteger(lua_, static_cast<lua_Integer>(captures_[index].begin) + 1);
    const range& found = captures_.empty() ? whole_ : captures_[index];
    sandbox::of(lua_).charge_text(lua_, found.end - found.begin);
    push_string(lua_, subject_.substr(found.begin, found.end - found.begin));
}

int pattern::push_captures() const {
    const std::size_t count = std::max<std::size_t>(captures_.size(), 1);
    luaL_checkstack(lua_, static_cast<int>(count) + 4, "too many captures");
    for (std::size_t i = 0; i != count; ++i) push_capture(i);
    return static_cast<int>(count);
}

} // namespace takt::detail::scripting
