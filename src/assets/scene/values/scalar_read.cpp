#include "value_read.hpp"
#include "value_shapes.hpp"

#include "ecs/reflect/scalar_parse.hpp"
#include <takt/base/detail/text.hpp>

#include <charconv>
#include <cstring>

namespace takt::detail::scenes {
namespace {

/// A JSON number such as 5.0 or 1e3 in plain digits, with nothing rounded. Empty unless it is whole and short.
std::string whole_digits(std::string_view number) {
    const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
    std::string digits{number.substr(0, mark)};
    std::string_view power = number.substr(std::min(mark + 1, number.size()));
    if (power.starts_with('+')) power.remove_prefix(1);
    std::int32_t written = 0;
    if (!power.empty() && std::from_chars(power.data(), power.data() + power.size(), written).ec != std::errc{})
        return {};

    std::int64_t zeros = written;
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        zeros -= static_cast<std::int64_t>(digits.size() - point);
    }
    if (digits.find_first_not_of("-0") == std::string::npos) return "0";
    for (; digits.ends_with('0'); ++zeros) digits.pop_back();
    constexpr std::int64_t most_digits = 20;
    return zeros >= 0 && zeros <= most_digits ? digits.append(static_cast<std::size_t>(zeros), '0') : std::string{};
}

template <class Bits>
bool parse_nan(std::string_view word, void* to) noexcept {
    if (!word.starts_with(nan_opener) || !word.ends_with(')')) return false;
    Bits bits = 0;
    if (std::from_chars(&word[nan_opener.size()], &word.back(), bits, 16).ptr != &word.back() ||
        !is_nan(bits, sizeof bits))
        return false;
    std::memcpy(to, &bits, sizeof bits);
    return true;
}

std::string forms_of(const type_info& type) {
    if (type.kind == type_kind::entity) return "the name of an entity, or null";
    constexpr std::size_t most_listed = 8;
    return type.enumerators.size() <= most_listed ? scalar_forms(type) : "a name or number of " + type.display_name();
}

} // namespace

bool read_word(json_value at, std::string_view word, mutable_scalar to, const read_context& context) {
    if (to.kind() == type_kind::entity) {
        const std::optional<entity> found = context.resolve(at, word);
        if (found) *static_cast<entity*>(to.address) = *found;
        return found.has_value();
    }
    if (parse_scalar(to.type, word, to.address)) return true;
    if (to.kind() == type_kind::floating &&
        (to.size() == 4 ? parse_nan<std::uint32_t>(word, to.address) : parse_nan<std::uint64_t>(word, to.address)))
        return true;
    if (to.type.enumerators.empty())
        return context.fault.fail(at, "expected " + forms_of(to.type) + ", found the string " + in_quotes(word));
    nearest_name nearest{word};
    for (const enumerator_info& each : to.type.enumerators) nearest.offer(each.name);
    return context.fault.fail(at, nearest.complaint("value", "in " + to.type.display_name()));
}

bool read_scalar(json_value from, mutable_scalar to, const read_context& context) {
    if (from.is(json_kind::string)) return read_word(from, from.string(), to, context);
    bool read = false;
    if (to.kind() == type_kind::entity)
        read = !from && parse_scalar(to.type, "null", to.address);
    else if (from.is(json_kind::boolean))
        read = parse_scalar(to.type, from.text(), to.address);
    else if (from.is(json_kind::number))
        read = parse_scalar(to.type, to.kind() == type_kind::floating ? from.text() : whole_digits(from.text()),
                            to.address);
    return read || context.fault.expected(from, forms_of(to.type));
}

} // namespace takt::detail::scenes
