#include "value_text.hpp"

#include "state/codec/saved_number.hpp"

#include <takt/base/detail/text.hpp>

namespace takt::detail::saves {
namespace {

void append_escape(unsigned char byte, std::string& out) {
    constexpr std::string_view digits = "0123456789abcdef";
    out += "\\u00";
    out += digits[byte >> 4];
    out += digits[byte & 15];
}

void append_leaf(const saved_type& type, const char* bytes, std::string& out) {
    if (type.kind == type_kind::entity) {
        const auto bits = number_at<std::uint64_t>(bytes);
        const entity e = entity_maker::make(static_cast<std::uint32_t>(bits >> 32), static_cast<std::uint32_t>(bits));
        out += e ? '"' + entity_text(e) + '"' : "null";
        return;
    }
    const saved_number number(type, bytes);
    const auto named = type.enumerators.find(number.bits());
    if (named != type.enumerators.end() && type.kind != type_kind::floating)
        return append_json_string(named->second, out);
    if (type.kind == type_kind::boolean && number.bits() <= 1) {
        out += number.bits() != 0 ? "true" : "false";
        return;
    }
    const std::string text = number.text();
    out += text.ends_with("nan") || text.ends_with("inf") ? '"' + text + '"' : text;
}

} // namespace

std::string entity_text(entity e) { return std::to_string(e.index()) + "v" + std::to_string(e.generation()); }

void append_json_string(std::string_view text, std::string& out) {
    out += '"';
    while (!text.empty()) {
        const std::size_t valid = valid_utf8_length(text);
        for (const char letter : text.substr(0, valid)) {
            if (letter == '"' || letter == '\\' || letter == '\n') {
                out += '\\';
                out += letter == '\n' ? 'n' : letter;
            } else if (static_cast<unsigned char>(letter) < ' ') {
                append_escape(static_cast<unsigned char>(letter), out);
            } else {
                out += letter;
            }
        }
        if (valid == text.size()) break;
        append_escape(static_cast<unsigned char>(text[valid]), out);
        text.remove_prefix(valid + 1);
    }
    out += '"';
}

void append_json_strings(std::span<const std::string_view> texts, std::string& out) {
    out += '[';
    for (const std::string_view& text : texts) {
        if (&text != texts.data()) out += ", ";
        append_json_string(text, out);
    }
    out += ']';
}

void append_json(const type_table& types, std::uint32_t type, std::string_view bytes, std::string& out,
                 std::size_t limit) {
    if (out.size() > limit) return;
    const saved_type& saved = types[type];
    byte_cursor in(bytes);
    if (is_leaf(saved.kind)) {
        append_leaf(saved, &bytes.front(), out);
    } else if (saved.kind == type_kind::string) {
        append_json_string(in.text().substr(0, limit - out.size()), out);
    } else if (saved.kind == type_kind::structure) {
        out += '{';
        for (const saved_field& field : saved.fields) {
            if (out.size() > limit) return;
            if (&field != saved.fields.data()) out += ", ";
            append_json_string(field.name, out);
            out += ": ";
            append_json(types, field.type, types.take(field.type, in), out, limit);
        }
        out += '}';
    } else if (const std::uint32_t count = types.take_count(saved, in); saved.kind != type_kind::optional) {
        out += '[';
        for (std::uint32_t i = 0; i != count && out.size() <= limit; ++i) {
            if (i != 0) out += ", ";
            append_json(types, saved.element, types.take(saved.element, in), out, limit);
        }
        out += ']';
    } else if (count != 0) {
        append_json(types, saved.element, in.rest(), out, limit);
    } else {
        out += "null";
    }
}

} // namespace takt::detail::saves
