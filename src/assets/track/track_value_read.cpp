#include "track_document.hpp"
#include "track_values.hpp"
#include "units.hpp"

#include <takt/base/detail/text.hpp>

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

namespace takt::detail {
namespace {

/// A number as written, and its value in the field's unit.
struct reading {
    std::string_view digits; ///< Empty if the value was converted.
    double value = 0;
};

std::optional<reading> split_and_convert(json_value from, std::string_view text, const type_info& type) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    reading read;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), read.value);
    read.digits = text.substr(0, static_cast<std::size_t>(end - text.data()));
    const std::string_view symbol = trimmed(text.substr(read.digits.size()));
    if (problem == std::errc::result_out_of_range) from.fail(in_quotes(text) + " is out of range");
    if (problem != std::errc{}) from.expected("a number");
    if (symbol.starts_with(',')) from.fail(in_quotes(text) + " has a comma: write numbers as in 1234.5");
    if (type.unit == nullptr && !symbol.empty()) from.expected("a number without a unit");
    if (from.failed()) return {};
    if (type.unit == nullptr) return read;

    const unit_info wanted = type.unit();
    const std::optional<unit_info> given = parse_unit(symbol);
    if (given && same_unit(*given, wanted)) return read;
    if (given && same_dimension(*given, wanted) && !symbol.empty()) {
        const double converted = convert(read.value, *given, wanted);
        if (std::isfinite(converted) == std::isfinite(read.value)) return reading{{}, converted};
        from.fail(in_quotes(text) + " is out of range");
    }
    const std::string own = unit_symbol(wanted);
    if (!given)
        from.fail("the unit " + in_quotes(symbol) + " is not known");
    else if (symbol.empty())
        from.fail("the number needs its unit, as in " + in_quotes(std::string{read.digits} + " " + own));
    else
        from.fail(in_quotes(text) + " has the wrong dimension: it cannot be converted to " +
                  (own.empty() ? "a plain number" : own));
    return {};
}

template <class Number>
void store_number(json_value from, const reading& read, Number& number) {
    using limits = std::numeric_limits<Number>;
    if (!read.digits.empty()) { // straight from the digits, so that nothing is rounded twice
        const auto [end, problem] =
            std::from_chars(read.digits.data(), read.digits.data() + read.digits.size(), number);
        if (problem == std::errc{} && end == read.digits.data() + read.digits.size()) return;
    }
    if constexpr (std::is_floating_point_v<Number>) {
        if (std::isfinite(read.value) && std::abs(read.value) > static_cast<double>(limits::max()))
            from.fail("is too large for a 32-bit float");
        else
            number = static_cast<Number>(read.value);
    } else {
        const double whole = std::round(read.value);
        const double rounding = read.digits.empty() ? std::abs(whole) * 0x1p-51 : 0; // 1.1 s is 1100 ms
        if (!(std::abs(read.value - whole) <= rounding && whole >= static_cast<double>(limits::lowest()) &&
              whole <= static_cast<double>(limits::max())))
            from.expected("a whole number from " + std::to_string(limits::lowest()) + " to " +
                          std::to_string(limits::max()) + (read.digits.empty() ? " after conversion" : ""));
        else if (std::abs(whole) >= 0x1p53)
            from.fail("is too large to read exactly: write it in quotes, in full and in the field's own unit");
        else
            number = static_cast<Number>(whole);
    }
}

void read_number(json_value from, const type_info& type, void* object) {
    if (!from.is(json_kind::number) && !from.is(json_kind::string)) return from.expected("a number");
    std::string text{trimmed(from.text())};
    const bool named = !type.enumerators.empty() && text.find_first_not_of("+-.0123456789") == 0;
    if (named) {
        std::string names;
        for (const enumerator_info& option : type.enumerators) {
            if (text == option.name)
                return with_number_type(type, [&]<class Number>(Number) {
                    const auto number = static_cast<Number>(option.value);
                    std::memcpy(object, &number, sizeof number);
                });
            names.append(names.empty() ? "" : ", ").append(option.name);
        }
        return from.expected("one of " + names);
    }
    if (const std::optional<reading> read = split_and_convert(from, text, type))
        with_number_type(type, [&](auto number) {
            store_number(from, *read, number);
            std::memcpy(object, &number, sizeof number);
        });
}

/// XML spells an empty text, list and structure alike.
bool is_blank(json_value value) { return value.is(json_kind::string) && trimmed(value.string()).empty(); }

void read_structure(json_value from, const type_info& type, void* object) {
    if (!is_blank(from) && !from.is(json_kind::object)) return from.expected("fields");
    for (const field_info& field : type.fields) {
        if (!is_blank(from))
            read_value(from[field.name], field.type(), field.of(object));
        else if (field.type().kind == type_kind::optional && field.type().sequence->resize != nullptr)
            field.type().sequence->resize(field.of(object), 0);
        else
            from.fail("the field '" + std::string{field.name} + "' is missing");
    }
}

void read_sequence(json_value from, const type_info& type, void* object) {
    const sequence_info& run = *type.sequence;
    const type_info& element = run.element();
    if (type.kind != type_kind::array && run.resize == nullptr)
        return from.fail("'" + element.display_name() + "' cannot be read, since it has no default constructor");
    if (type.kind == type_kind::optional) {
        run.resize(object, from ? 1 : 0);
        if (from) read_value(from, element, run.data(object));
    } else if (type.kind == type_kind::string) {
        const std::string_view text = from.string();
        run.resize(object, text.size());
        text.copy(static_cast<char*>(run.data(object)), text.size());
    } else {
        if (!is_blank(from) && !from.is(json_kind::array)) return from.expected("a list");
        if (type.kind == type_kind::array && from.size() != run.size(object))
            return from.fail("needs " + std::to_string(run.size(object)) + " items, not " +
                             std::to_string(from.size()));
        if (type.kind == type_kind::vector) run.resize(object, 0);
        std::size_t count = 0;
        for (const json_value item : from) { // grows as it goes, so that a short bad file cannot claim much memory
            if (from.failed()) return;
            if (type.kind == type_kind::vector) run.resize(object, count + 1);
            read_value(item, element, static_cast<std::byte*>(run.data(object)) + count++ * element.size);
        }
    }
}

} // namespace

void read_value(json_value from, const type_info& type, void* object) {
    if (from.failed()) return;
    if (type.sequence != nullptr) return read_sequence(from, type, object);
    switch (type.kind) {
    case type_kind::structure: return read_structure(from, type, object);
    case type_kind::signed_integer:
    case type_kind::unsigned_integer:
    case type_kind::floating: return read_number(from, type, object);
    case type_kind::boolean: {
        const std::string text{from.kind() < json_kind::array && from ? trimmed(from.text()) : ""};
        if (text != "true" && text != "false" && text != "1" && text != "0") return from.expected("true or false");
        *static_cast<bool*>(object) = text == "true" || text == "1";
        return;
    }
    default: return from.fail("a track file cannot hold '" + type.display_name() + "'");
    }
}

} // namespace takt::detail
