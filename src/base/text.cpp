#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail {
namespace {

unsigned byte_at(std::string_view text, std::size_t offset) noexcept {
    return static_cast<unsigned char>(text[offset]);
}

std::string two_hex_digits(unsigned byte) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    return {digits[byte >> 4U], digits[byte & 15U]};
}

/// The length of the UTF-8 sequence that starts `text`, or 0 for one that is cut, overlong or no scalar value.
std::size_t sequence_length(std::string_view text) noexcept {
    const unsigned lead = byte_at(text, 0);
    if (lead < 0x80) return 1;
    const std::size_t length = std::size_t{2} + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    unsigned point = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte_at(text, i) & 0xC0U) != 0x80) return 0;
        point = (point << 6U) | (byte_at(text, i) & 0x3FU);
    }
    constexpr unsigned lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    return point >= lowest[length] && point <= 0x10FFFF && (point & ~0x7FFU) != 0xD800 ? length : 0;
}

void append_utf8(std::string& text, unsigned point) {
    const unsigned trailing = (point >= 0x80 ? 1U : 0U) + (point >= 0x800 ? 1U : 0U) + (point >= 0x10000 ? 1U : 0U);
    constexpr unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[trailing] | (point >> (6 * trailing)));
    for (unsigned left = trailing; left-- > 0;) text += static_cast<char>(0x80U | ((point >> (6 * left)) & 0x3FU));
}

error fault_after(std::string_view good, std::string_view file, std::string cause) {
    return {std::string{file}, "line " + std::to_string(line_at(good, good.size())), std::move(cause)};
}

constexpr const char* null_character = "holds a null character, so it is not text in UTF-8 or UTF-16";

result<std::string> from_utf16(std::string_view bytes, bool big_endian, std::string_view file) {
    const auto unit = [&](std::size_t at) {
        return (byte_at(bytes, at + (big_endian ? 0 : 1)) << 8U) | byte_at(bytes, at + (big_endian ? 1 : 0));
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        unsigned point = unit(at);
        if ((point & 0xFC00U) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            point = 0x10000 + ((point & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
        } else if ((point & 0xF800U) == 0xD800) {
            return fault_after(text, file, "invalid UTF-16: half of a surrogate pair stands alone");
        }
        if (point == 0) return fault_after(text, file, null_character);
        append_utf8(text, point);
    }
    if (bytes.size() % 2 != 0) return fault_after(text, file, "invalid UTF-16: it ends in the middle of a character");
    return text;
}

} // namespace

result<std::string> decode_text(std::string_view bytes, std::string_view file) {
    if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false, file);
    if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true, file);
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0, file);
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3); // Some tools add a mark to one already there.

    const std::string_view valid = bytes.substr(0, valid_utf8_length(bytes));
    if (const std::size_t zero = valid.find('\0'); zero != std::string_view::npos)
        return fault_after(valid.substr(0, zero), file, null_character);
    if (valid.size() != bytes.size())
        return fault_after(valid, file,
                           "invalid UTF-8 at the byte 0x" + two_hex_digits(byte_at(bytes, valid.size())) +
                               ": expected text in UTF-8 or UTF-16");
    return std::string{bytes};
}

std::size_t valid_utf8_length(std::string_view text) noexcept {
    std::size_t at = 0;
    while (at < text.size()) {
        const std::size_t length = sequence_length(text.substr(at));
        if (length == 0) break;
        at += length;
    }
    return at;
}

std::size_t line_at(std::string_view text, std::size_t offset) noexcept {
    text = text.substr(0, offset);
    return 1 + static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
}

std::string in_quotes(std::string_view text) {
    std::string shown = "\"";
    while (!text.empty() && shown.size() <= 80) {
        const std::size_t length = sequence_length(text);
        const unsigned lead = byte_at(text, 0);
        if (length == 0 || lead < 0x20 || lead == 0x7F)
            shown += "\\x" + two_hex_digits(lead);
        else
            shown += text.substr(0, length);
        text.remove_prefix(std::max(length, std::size_t{1}));
    }
    return shown + (text.empty() ? "\"" : "...\"");
}

} // namespace takt::detail
