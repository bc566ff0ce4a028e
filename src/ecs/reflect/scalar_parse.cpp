#include "scalar_parse.hpp"

#include <takt/base/detail/read_number.hpp>
#include <takt/ecs/entity.hpp>

#include <cstring>
#include <limits>

namespace takt::detail {
namespace {

template <class T>
bool store_as(void* to, T value) noexcept {
    std::memcpy(to, &value, sizeof value);
    return true;
}

bool store_integer(const type_info& type, void* to, std::uint64_t bits) noexcept {
    return type.size == 1   ? store_as(to, static_cast<std::uint8_t>(bits))
           : type.size == 2 ? store_as(to, static_cast<std::uint16_t>(bits))
           : type.size == 4 ? store_as(to, static_cast<std::uint32_t>(bits))
                            : store_as(to, bits);
}

// True for a minus.
bool take_sign(std::string_view& word) noexcept {
    const bool negative = word.starts_with('-');
    if (negative || word.starts_with('+')) word.remove_prefix(1);
    return negative;
}

std::uint64_t highest_integer(const type_info& type) noexcept {
    return ~std::uint64_t{0} >> (64 - 8 * type.size + (type.kind == type_kind::signed_integer ? 1 : 0));
}

std::uint64_t lowest_magnitude(const type_info& type) noexcept {
    return type.kind == type_kind::signed_integer ? highest_integer(type) + 1 : 0;
}

bool parse_integer(const type_info& type, std::string_view word, void* to) noexcept {
    const bool negative = take_sign(word);
    std::uint64_t magnitude = 0;
    return read_only_number(word, magnitude) &&
           magnitude <= (negative ? lowest_magnitude(type) : highest_integer(type)) &&
           store_integer(type, to, negative ? 0 - magnitude : magnitude);
}

// A number too small for the type is zero.
template <class Float>
bool parse_float(std::string_view word, void* to) {
    using limits = std::numeric_limits<Float>;
    const bool negative = take_sign(word);
    if (word == "nan") return store_as(to, limits::quiet_NaN());
    if (word == "inf") return store_as(to, negative ? -limits::infinity() : limits::infinity());
    Float number = 0;
    return word.find_first_of(".0123456789") == 0 && read_number(word, number).ptr == word.data() + word.size() &&
           number <= limits::max() && store_as(to, negative ? -number : number);
}

bool parse_entity(std::string_view word, void* to) noexcept {
    if (word == "null") return store_as(to, entity{});
    const std::size_t mark = word.find('v');
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    return mark != std::string_view::npos && read_only_number(word.substr(0, mark), index) &&
           read_only_number(word.substr(mark + 1), generation) && generation < dead_bit &&
           store_as(to, entity_maker::make(index, generation));
}

} // namespace

bool parse_scalar(const type_info& type, std::string_view word, void* to) {
    for (const enumerator_info& each : type.enumerators)
        if (word == each.name) return store_integer(type, to, static_cast<std::uint64_t>(each.value));
    switch (type.kind) {
    case type_kind::boolean: return (word == "true" || word == "false") && store_as(to, word == "true");
    case type_kind::floating: return type.size == 4 ? parse_float<float>(word, to) : parse_float<double>(word, to);
    case type_kind::entity: return parse_entity(word, to);
    default: return parse_integer(type, word, to);
    }
}

std::string scalar_forms(const type_info& type) {
    std::string names;
    for (const enumerator_info& each : type.enumerators) (names += each.name) += ", ";
    if (!names.empty()) names += "or ";
    switch (type.kind) {
    case type_kind::boolean: return names + "true or false";
    case type_kind::floating: return type.size == 4 ? "a number that fits a float" : "a number that fits a double";
    case type_kind::entity: return "null, or an entity's index and generation, such as 12v1";
    default:
        return names + "a whole number from " + (lowest_magnitude(type) != 0 ? "-" : "") +
               std::to_string(lowest_magnitude(type)) + " to " + std::to_string(highest_integer(type));
    }
}

} // namespace takt::detail
