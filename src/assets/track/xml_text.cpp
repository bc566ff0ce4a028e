#include "xml_text.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

namespace takt::detail {
namespace {

std::optional<std::uint32_t> code_in(std::string_view digits, int base) {
    std::uint32_t code = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
    if (problem != std::errc{} || end != digits.data() + digits.size()) return {};
    return code;
}

/// The code after a leading "_x", if it is one that gets spelled out.
std::optional<std::uint32_t> spelled_code(std::string_view text) {
    if (text.size() < 6 || !text.starts_with("_x")) return {};
    const std::optional<std::uint32_t> code = code_in(text.substr(2, 4), 16);
    return code && (*code < ' ' || *code == '_' || *code >= 0xFFFE) ? code : std::nullopt;
}

void append_character(std::string& text, std::uint32_t code) {
    const unsigned trailing = code < 0x80 ? 0U : code < 0x800 ? 1U : code < 0x10000 ? 2U : 3U;
    constexpr std::uint32_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead[trailing] | code >> (6 * trailing));
    for (unsigned i = trailing; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

std::optional<std::uint32_t> referenced_code(std::string_view name) {
    constexpr std::pair<std::string_view, std::uint32_t> entities[] = {
        {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
    for (const auto& [entity, code] : entities)
        if (name == entity) return code;
    if (!name.starts_with('#')) return {};
    const auto code = name.starts_with("#x") ? code_in(name.substr(2), 16) : code_in(name.substr(1), 10);
    return code && *code != 0 && *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF) ? code : std::nullopt;
}

} // namespace

std::string protect_controls(std::string_view text) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string safe;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        std::size_t length = 1;
        if (text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF")) {
            safe += text[2] == '\xBE' ? "_xFFFE_" : "_xFFFF_";
            length = 3;
        } else if ((byte < ' ' && byte != '\n' && byte != '\t') || spelled_code(text)) {
            safe += {'_', 'x', '0', '0', hex[byte / 16U], hex[byte % 16U], '_'};
        } else {
            safe += text.front();
        }
        text.remove_prefix(length);
    }
    return safe;
}

std::string restore_controls(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (const auto code = spelled_code(text.substr(i)); code && text.substr(i + 6).starts_with('_')) {
            append_character(plain, *code);
            i += 6;
        } else {
            plain += text[i];
        }
    }
    return plain;
}

result<std::string> resolve_references(std::string_view text) {
    std::string plain;
    for (std::size_t start = 0; (start = text.find('&')) != std::string_view::npos;) {
        plain += text.substr(0, start);
        text.remove_prefix(start);
        const std::size_t end = text.find(';');
        const auto code = end != std::string_view::npos ? referenced_code(text.substr(1, end - 1)) : std::nullopt;
        if (!code) return error{{}, {}, "not valid XML: " + in_quotes(text) + " starts no reference; write & as &amp;"};
        append_character(plain, *code);
        text.remove_prefix(end + 1);
    }
    return plain.append(text);
}

bool is_xml_name(std::string_view name) {
    const auto starts = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == ':' ||
               static_cast<unsigned char>(c) >= 0x80;
    };
    return !name.empty() && starts(name.front()) && std::ranges::all_of(name, [&](char c) {
        return starts(c) || (c >= '0' && c <= '9') || c == '-' || c == '.';
    });
}

} // namespace takt::detail
