#include "labels.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/base/detail/values/print.hpp>

#include <cstdio>

namespace takt::detail::inspector {

std::string grouped(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string with_decimals(double number, int decimals) {
    char digits[32];
    static_cast<void>(std::snprintf(digits, sizeof digits, "%.*f", decimals, number));
    return digits;
}

std::string byte_size(std::size_t bytes) {
    if (bytes < 1024) return std::to_string(bytes) + " B";
    auto amount = static_cast<double>(bytes) / 1024;
    const char* prefix = "KMGT";
    for (; amount >= 1024 && prefix[1] != '\0'; ++prefix) amount /= 1024;
    return with_decimals(amount, 1) + ' ' + *prefix + "iB";
}

std::string shortened(std::string_view words, std::size_t most) {
    std::string start(words.substr(0, valid_utf8_length(words.substr(0, most))));
    std::ranges::replace_if(start, [](unsigned char letter) { return letter < ' '; }, ' ');
    return start.size() < words.size() ? start + "..." : start;
}

std::string entity_label(entity e, const name* called) {
    const std::string number = '#' + std::to_string(e.index());
    return called != nullptr ? number + ' ' + shortened(called->text) : number;
}

std::string joined(const std::vector<std::string>& items, const char* between) {
    std::string list;
    for (const std::string& item : items) list.append(list.empty() ? "" : between).append(item);
    return list;
}

std::string brief_text(const_value value) {
    struct brief_style : text_style {
        [[nodiscard]] bool full() const noexcept { return written.size() > brief_length; }
        void text(std::string_view letters) { text_style::text(letters.substr(0, brief_length)); }

        const std::string& written;
    };
    std::string all;
    brief_style style{text_style(all), all};
    walk(value, cases{[&](const_text text) { all = text.letters().substr(0, brief_length + 1); },
                      [&](const auto&) { print_value(value, style); }});
    return shortened(all, brief_length);
}

const char* state_name(takt::net::client_state state) noexcept {
    using enum takt::net::client_state;
    switch (state) {
    case connecting: return "connecting";
    case downloading: return "downloading";
    case catching_up: return "catching up";
    case playing: return "playing";
    case reconnecting: return "reconnecting";
    case ended: return "ended";
    case failed: break;
    }
    return "failed";
}

} // namespace takt::detail::inspector
