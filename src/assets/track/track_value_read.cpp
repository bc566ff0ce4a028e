#include "track_document.hpp"
#include "track_values.hpp"
#include "units.hpp"

#include <takt/base/detail/read_number.hpp>
#include <takt/base/detail/text.hpp>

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
    const auto [end, problem] = read_number(text, read.value);
    read.digits = text.substr(0, static_cast<std::size_t>(end - text.data()));
    std::string_view symbol = trimmed(text.substr(read.digits.size()));
    // Typeset text has a no-break space, or a narrow one, before a unit.
    for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\xAF"})
        if (symbol.starts_with(space)) symbol.remove_prefix(space.size());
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
    if (read_only_number(read.digits, number)) return; // straight from the digits, so that nothing is rounded twice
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

void read_number_field(json_value from, const type_info& type, void* object) {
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

void refuse_type(json_value from, const type_info& type) {
    from.fail("a track file cannot hold '" + type.display_name() + "'");
}

void read_scalar(json_value from, mutable_scalar to) {
    if (to.kind() == type_kind::entity) return refuse_type(from, to.type);
    if (to.kind() != type_kind::boolean) return read_number_field(from, to.type, to.address);
    const bool has_text = from && !from.is(json_kind::array) && !from.is(json_kind::object);
    const std::string text{has_text ? trimmed(from.text()) : ""};
    if (text != "true" && text != "false" && text != "1" && text != "0") return from.expected("true or false");
    *static_cast<bool*>(to.address) = text == "true" || text == "1";
}

/// False for a value that is no optional, and so cannot be left out.
bool reset_optional(mutable_value value) {
    if (value.type->kind == type_kind::converted) return false;
    return walk(value, cases{[](mutable_list list) {
                                 if (!list.is_optional() || !list.can_resize()) return false;
                                 list.truncate(0);
                                 return true;
                             },
                             [](const auto&) { return false; }});
}

void read_record(json_value from, mutable_record to) {
    if (!is_blank(from) && !from.is(json_kind::object)) return from.expected("fields");
    to.for_each([&](const char* name, mutable_value field) {
        if (!is_blank(from))
            read_value(from[name], field);
        else if (!reset_optional(field))
            from.fail("the field '" + std::string{name} + "' is missing");
        return !from.failed();
    });
}

void read_elements(json_value from, mutable_list to) {
    if (!to.is_array() && !to.can_resize())
        return from.fail("'" + to.element_type().display_name() +
                         "' cannot be read, since it has no default constructor");
    if (to.is_optional()) return from ? to.put(0, [&](mutable_value only) { read_value(from, only); }) : to.truncate(0);
    if (!is_blank(from) && !from.is(json_kind::array)) return from.expected("a list");
    if (to.is_array() && from.size() != to.size())
        return from.fail("needs " + std::to_string(to.size()) + " items, not " + std::to_string(from.size()));
    auto item = from.begin();
    json_value last = from;
    const bool whole = to.assign(from.size(), [&](mutable_value element) {
        last = *item;
        ++item;
        read_value(last, element);
        return !from.failed();
    });
    if (!whole) last.fail("repeats a key");
}

void read_choice(json_value from, mutable_choice to) {
    const bool has_one = from.is(json_kind::object) && from.size() == 1;
    const std::optional<std::size_t> index = has_one ? to.find((*from.begin()).key()) : std::nullopt;
    if (!index) return from.fail("needs exactly one of the fields " + to.names());
    if (!to.can_select(*index))
        return from.fail("'" + to.name(*index) + "' cannot be read, since it has no default constructor");
    read_value(*from.begin(), to.select(*index));
}

} // namespace

void read_value(json_value from, mutable_value to) {
    if (from.failed()) return;
    walk(to,
         cases{[&](mutable_scalar scalar) { read_scalar(from, scalar); },
               [&](mutable_text text) { text.assign(from.string()); },
               [&](mutable_list list) { read_elements(from, list); },
               [&](mutable_record record) { read_record(from, record); },
               [&](mutable_choice choice) { read_choice(from, choice); },
               [&](mutable_opaque part) { refuse_type(from, part.type); }},
         [&](const std::string& cause) { from.fail(cause); });
}

} // namespace takt::detail
