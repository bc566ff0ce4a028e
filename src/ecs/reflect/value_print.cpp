#include <takt/base/detail/number_at.hpp>
#include <takt/ecs/reflect.hpp>

#include <charconv>
#include <cmath>
#include <cstring>

namespace takt {
namespace {

template <class Signed>
std::int64_t widened(const type_info& type, const void* at) noexcept {
    if (type.kind == type_kind::signed_integer) return detail::number_at<Signed>(at);
    return static_cast<std::int64_t>(detail::number_at<std::make_unsigned_t<Signed>>(at));
}

std::string integer_text(const type_info& type, const void* at) {
    const std::int64_t number = type.size == 1   ? widened<std::int8_t>(type, at)
                                : type.size == 2 ? widened<std::int16_t>(type, at)
                                : type.size == 4 ? widened<std::int32_t>(type, at)
                                                 : widened<std::int64_t>(type, at);
    for (const enumerator_info& each : type.enumerators)
        if (each.value == number) return each.name;
    if (type.kind == type_kind::boolean) return number != 0 ? "true" : "false";
    return type.kind == type_kind::signed_integer ? std::to_string(number)
                                                  : std::to_string(static_cast<std::uint64_t>(number));
}

template <class Float>
std::string float_text(Float number) {
    if (std::isnan(number)) return "nan";
    char digits[32];
    return {digits, std::to_chars(digits, digits + sizeof digits, number).ptr};
}

std::string_view letters_of(const type_info& type, const void* at) noexcept {
    return {static_cast<const char*>(type.sequence->data(at)), type.sequence->size(at)};
}

void print_quoted(std::string& out, std::string_view letters) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    out += '"';
    for (const char letter : letters) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\')
            out += {'\\', letter};
        else if (letter == '\n')
            out += "\\n";
        else if (byte < 0x20 || byte == 0x7F)
            out += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
        else
            out += letter;
    }
    out += '"';
}

void print_value(std::string& out, const type_info& type, const void* at) {
    switch (type.kind) {
    case type_kind::opaque: out += '?'; return;
    case type_kind::boolean:
    case type_kind::signed_integer:
    case type_kind::unsigned_integer: out += integer_text(type, at); return;
    case type_kind::floating:
        out += type.size == 4 ? float_text(detail::number_at<float>(at)) : float_text(detail::number_at<double>(at));
        return;
    case type_kind::entity: {
        const entity e = *static_cast<const entity*>(at);
        out += e ? std::to_string(e.index()) + 'v' + std::to_string(e.generation()) : "null";
        return;
    }
    case type_kind::string: print_quoted(out, letters_of(type, at)); return;
    case type_kind::array:
    case type_kind::vector:
    case type_kind::optional: {
        const type_info& element = type.sequence->element();
        const auto* first = static_cast<const std::byte*>(type.sequence->data(at));
        out += '[';
        for (std::size_t i = 0; i != type.sequence->size(at); ++i) {
            if (i != 0) out += ", ";
            print_value(out, element, first + i * element.size);
        }
        out += ']';
        return;
    }
    case type_kind::structure:
        out += '{';
        for (const field_info& field : type.fields) {
            if (&field != type.fields.data()) out += ", ";
            (out += field.name) += ": ";
            print_value(out, field.type(), field.of(at));
        }
        out += '}';
        return;
    }
}

} // namespace

std::string to_text(value_view of) {
    detail::require(of.type != nullptr && of.value != nullptr, "to_text needs a view of a value");
    if (of.type->kind == type_kind::string) return std::string(letters_of(*of.type, of.value));
    std::string out;
    print_value(out, *of.type, of.value);
    return out;
}

} // namespace takt
