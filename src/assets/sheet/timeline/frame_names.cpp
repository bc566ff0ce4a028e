#include "frame_names.hpp"

#include <algorithm>
#include <charconv>

namespace takt::detail::sheets {
namespace {

constexpr std::string_view separators = " _-:#/\\.,|()[]";
constexpr std::string_view decimals = "0123456789";
constexpr std::size_t nowhere = std::string_view::npos;

bool names_a_source(std::string_view name) noexcept { return name.ends_with(".ase") || name.ends_with(".aseprite"); }

std::string_view before_extension(std::string_view name) noexcept {
    const bool known = names_a_source(name) || name.ends_with(".png") || name.ends_with(".gif");
    return known ? name.substr(0, name.rfind('.')) : name;
}

frame_name split_at_last_number(std::string_view name) {
    const std::size_t end = name.find_last_of(decimals) + 1;
    if (end == 0) return {std::string{name}, {}, {}, {}};
    const std::size_t start = name.find_last_not_of(decimals, end - 1) + 1;
    return {std::string{name.substr(0, start)}, name.substr(start, end - start), name.substr(end), {}};
}

/// "{title} ({layer}) #{tag} {frame}", where all but the title may be missing.
frame_name split_standard(std::string_view name) {
    frame_name parts = split_at_last_number(name);
    const bool padded = parts.digits.size() > 1 && parts.digits.front() == '0';
    if (!parts.rest.empty() || !parts.stem.ends_with(' ') || padded) parts = {std::string{name}, {}, {}, {}};
    const std::string_view head = name.substr(0, std::min(name.find(" #"), parts.stem.size()));
    const std::size_t open = head.find(" (");
    const std::size_t close = head.find_last_not_of(' ');
    if (open != nowhere && head[close] == ')') {
        parts.layer = head.substr(open + 2, close - open - 2);
        parts.stem.erase(open, close + 1 - open);
    }
    return parts;
}

/// "orc1" and "orc2" are frames under a format of the user's own, but "hero" and "orc2" are files of one frame each.
bool differ_in_number(const frame_name& a, const frame_name& b) {
    const frame_name left = split_at_last_number(a.stem);
    const frame_name right = split_at_last_number(b.stem);
    return left.stem == right.stem && left.digits != right.digits;
}

/// Whether some number at a fixed place from the end, as in "hero_7_100ms", counts the names.
bool count_themselves(std::span<const std::string_view> names) {
    std::vector<std::string_view> left(names.begin(), names.end());
    constexpr int most_numbers = 3;
    for (int tried = 0; tried < most_numbers; ++tried) {
        bool all = true;
        for (std::size_t i = 0; i < left.size(); ++i) {
            const frame_name parts = split_at_last_number(left[i]);
            all = all && number_in(parts.digits) == i;
            left[i] = left[i].substr(0, parts.stem.size());
        }
        if (all) return true;
    }
    return false;
}

} // namespace

frame_names split_names(std::span<const std::string_view> names) {
    frame_names split;
    if (std::ranges::all_of(names, names_a_source)) {
        for (const std::string_view name : names) {
            const frame_name& parts = split.list.emplace_back(split_standard(before_extension(name)));
            split.by_tag = split.by_tag || parts.stem.find(" #") != nowhere;
            split.standard = split.standard || split.by_tag || !parts.digits.empty();
        }
        split.standard = split.standard || std::ranges::adjacent_find(split.list, differ_in_number) == split.list.end();
    }
    if (!split.standard) {
        split.list.clear();
        for (const std::string_view name : names) split.list.push_back(split_at_last_number(before_extension(name)));
    }
    split.in_order = count_themselves(names);
    return split;
}

std::optional<std::size_t> number_in(std::string_view digits) noexcept {
    unsigned number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{} || number > 999'999'999)
        return std::nullopt;
    return number;
}

std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    std::string plain;
    for (std::size_t at = 0; (at = text.find(no_break_space)) != nowhere;
         text.remove_prefix(at + no_break_space.size()))
        plain.append(text.substr(0, at)) += ' ';
    return plain.append(text);
}

std::string words_of(std::string_view text) {
    std::string words;
    for (const char letter : with_plain_spaces(text)) {
        if (separators.find(letter) == nowhere)
            words += letter;
        else if (!words.empty() && words.back() != ' ')
            words += ' ';
    }
    if (words.ends_with(' ')) words.pop_back();
    return words;
}

bool starts_with_words(std::string_view words, std::string_view start) noexcept {
    return words.starts_with(start) && (words.size() == start.size() || words[start.size()] == ' ');
}

} // namespace takt::detail::sheets
