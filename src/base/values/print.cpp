#include <takt/base/detail/values/print.hpp>

#include <takt/base/detail/number_at.hpp>

#include <charconv>

namespace takt::detail {
namespace {

template <class Float>
std::string float_text(const void* bytes) {
    char digits[32];
    const std::string text(digits, std::to_chars(digits, digits + sizeof digits, number_at<Float>(bytes)).ptr);
    return text.find("nan") != std::string::npos ? "nan" : text; // the sign of a NaN differs between machines
}

} // namespace

std::string entity_text(std::uint64_t bits) {
    return std::to_string(bits >> 32) + 'v' + std::to_string(bits & 0xFFFF'FFFFU);
}

std::string scalar_text(type_kind kind, std::size_t size, const void* bytes) {
    if (kind == type_kind::floating) return size == 4 ? float_text<float>(bytes) : float_text<double>(bytes);
    const std::int64_t number = integer_at(kind, size, bytes);
    const auto bits = static_cast<std::uint64_t>(number);
    if (kind == type_kind::entity) return bits != 0 ? entity_text(bits) : "null";
    // A damaged save may hold any byte for a bool.
    if (kind == type_kind::boolean && bits <= 1) return bits != 0 ? "true" : "false";
    return kind == type_kind::signed_integer ? std::to_string(number) : std::to_string(bits);
}

void text_style::text(std::string_view letters) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    out_ += '"';
    for (const char letter : letters) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\')
            out_ += {'\\', letter};
        else if (letter == '\n')
            out_ += "\\n";
        else if (byte < 0x20 || byte == 0x7F)
            out_ += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
        else
            out_ += letter;
    }
    out_ += '"';
}

void json_style::unnamed(type_kind kind, std::size_t size, const void* bytes) {
    const std::string text = scalar_text(kind, size, bytes);
    const bool quoted = kind == type_kind::entity ? text != "null" : text == "nan" || text.ends_with("inf");
    quoted ? out_.string(text) : out_.literal(text);
}

} // namespace takt::detail
