#include <takt/base/detail/read_number.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <string>

namespace takt::detail {
namespace {

/// Takes `word`, in any case, from the start of `rest`.
bool take_word(std::string_view& rest, std::string_view word) noexcept {
    const auto same = [](char given, char lower) { return given == lower || (lower >= 'a' && given == lower - 32); };
    if (!std::ranges::equal(rest.substr(0, word.size()), word, same)) return false;
    rest.remove_prefix(word.size());
    return true;
}

std::string_view take_run(std::string_view& rest, std::string_view of = "0123456789") noexcept {
    const std::string_view run = rest.substr(0, rest.find_first_not_of(of));
    rest.remove_prefix(run.size());
    return run;
}

void take_nan_payload(std::string_view& rest) noexcept {
    std::string_view after = rest;
    if (!take_word(after, "(")) return;
    take_run(after, "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (take_word(after, ")")) rest = after;
}

/// An "e" without digits is left in `rest`.
std::int64_t take_exponent(std::string_view& rest) noexcept {
    std::string_view after = rest;
    if (!take_word(after, "e")) return 0;
    const bool negative = !take_word(after, "+") && take_word(after, "-");
    const std::string_view digits = take_run(after);
    if (digits.empty()) return 0;
    rest = after;
    std::uint32_t magnitude = UINT32_MAX; // It stays so if there are too many digits.
    read_number(digits, magnitude);
    return negative ? -std::int64_t{magnitude} : std::int64_t{magnitude};
}

// `strtod` depends on the locale only for the decimal point, so it gets the number without one: 1.25e3 as 125e1.
template <class Float>
std::from_chars_result read_float(std::string_view text, Float& number, Float (*convert)(const char*, char**)) {
    using limits = std::numeric_limits<Float>;
    std::string_view rest = text;
    const bool negative = take_word(rest, "-");
    Float magnitude = 0;
    bool in_range = true;
    if (take_word(rest, "infinity") || take_word(rest, "inf")) {
        magnitude = limits::infinity();
    } else if (take_word(rest, "nan")) {
        take_nan_payload(rest);
        magnitude = limits::quiet_NaN();
    } else {
        std::string digits{take_run(rest)};
        const std::string_view fraction = take_word(rest, ".") ? take_run(rest) : std::string_view{};
        digits += fraction;
        if (digits.empty()) return {std::to_address(text.begin()), std::errc::invalid_argument};
        const bool is_zero = digits.find_first_not_of('0') == std::string::npos;
        const std::int64_t exponent = take_exponent(rest) - static_cast<std::int64_t>(fraction.size());
        magnitude = convert((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
        in_range = magnitude <= limits::max() && (magnitude != 0 || is_zero);
    }
    number = negative ? -magnitude : magnitude;
    return {std::to_address(rest.begin()), in_range ? std::errc{} : std::errc::result_out_of_range};
}

} // namespace

std::from_chars_result read_number(std::string_view text, float& number) {
    return read_float<float>(text, number, std::strtof);
}

std::from_chars_result read_number(std::string_view text, double& number) {
    return read_float<double>(text, number, std::strtod);
}

} // namespace takt::detail
