#include "track_values.hpp"
#include "units.hpp"

#include <takt/base/detail/text.hpp>

#include <charconv>
#include <cmath>
#include <cstring>

namespace takt::detail {

void value_writer::write_number(const type_info& type, const void* object) {
    char buffer[32];
    std::string digits;
    const char* name = nullptr;
    with_number_type(type, [&](auto number) {
        std::memcpy(&number, object, sizeof number);
        digits.assign(buffer, std::to_chars(buffer, std::end(buffer), number).ptr);
        for (const enumerator_info& option : type.enumerators)
            if (name == nullptr && option.value == static_cast<std::int64_t>(number)) name = option.name;
    });
    if (name != nullptr) return out_.string(name);
    if (digits == "-nan") digits = "nan"; // the sign of a NaN differs between machines
    if (type.unit != nullptr) {
        const auto [known, is_new] = symbols_.try_emplace(&type);
        if (is_new) known->second = unit_symbol(type.unit());
        if (!known->second.empty()) return out_.string(digits + " " + known->second);
    }
    // What a JSON reader may not keep exactly goes in quotes.
    double value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (std::isfinite(value) && digits != "-0" && (type.kind == type_kind::floating || std::abs(value) < 0x1p53))
        out_.number(value);
    else
        out_.string(digits);
}

void value_writer::write_sequence(const type_info& type, const void* object) {
    const type_info& element = type.sequence->element();
    const std::size_t count = type.sequence->size(object);
    const auto* data = static_cast<const char*>(type.sequence->data(object));
    if (type.kind == type_kind::string) {
        const std::string_view text{data, count};
        if (valid_utf8_length(text) != count) out_.fail("a text is not valid UTF-8");
        out_.string(text);
    } else if (type.kind == type_kind::optional) {
        if (element.kind == type_kind::optional) out_.fail("a track file cannot hold an optional of an optional");
        count == 0 ? out_.null() : write(element, data);
    } else {
        out_.open(json_kind::array);
        for (std::size_t i = 0; i < count; ++i) write(element, data + i * element.size);
        out_.close();
    }
}

void value_writer::write(const type_info& type, const void* object) {
    if (out_.failed()) return;
    if (type.sequence != nullptr) return write_sequence(type, object);
    if (type.kind == type_kind::boolean) return out_.boolean(*static_cast<const bool*>(object));
    if (type.kind == type_kind::opaque || type.kind == type_kind::entity)
        return out_.fail("a track file cannot hold '" + type.display_name() + "'");
    if (type.kind != type_kind::structure) return write_number(type, object);
    out_.open(json_kind::object);
    for (const field_info& field : type.fields) {
        out_.key(field.name);
        write(field.type(), field.of(object));
    }
    out_.close();
}

} // namespace takt::detail
