#include "report.hpp"

#include <array>
#include <iomanip>
#include <sstream>

namespace bench {
namespace {

std::string fixed(double value, int decimals) {
    std::ostringstream out;
    out << std::fixed << std::setprecision(decimals) << value;
    return out.str();
}

std::string amount(std::optional<double> value) {
    if (!value) return "missing";
    if (*value >= 100) return fixed(*value, 0);
    if (*value >= 10) return fixed(*value, 1);
    return fixed(*value, *value >= 1 ? 2 : 3);
}

std::string ratio(double takt, std::optional<double> other) { return other ? fixed(takt / *other, 3) : ""; }

std::string line(const std::array<std::string, 9>& cells) {
    // Negative widths align to the left.
    constexpr std::array widths{-21, 8, 9, 9, -5, 7, 6, -7, 0};
    std::ostringstream out;
    for (std::size_t i = 0; i < cells.size(); ++i)
        out << (widths[i] < 0 ? std::left : std::right) << std::setw(std::abs(widths[i])) << cells[i]
            << (i + 1 < cells.size() ? " " : "\n");
    return out.str();
}

} // namespace

verdict judge(const row& judged, const measurement& result) {
    if (!result.baseline.value) return verdict::missing;
    return result.takt <= judged.target * *result.baseline.value ? verdict::met : verdict::missed;
}

std::string table_header() {
    return line({"row", "size", "Takt", "baseline", "unit", "ratio", "target", "", "against"});
}

std::string table_lines(const row& shown, const measurement& result, bool first_size) {
    constexpr std::array words{"met", "MISSED", ""};
    std::string text =
        line({first_size ? shown.name : "", result.size != 0 ? std::to_string(result.size) : "", amount(result.takt),
              amount(result.baseline.value), shown.unit, ratio(result.takt, result.baseline.value),
              first_size ? fixed(shown.target, 2) : "",
              first_size ? words[static_cast<std::size_t>(judge(shown, result))] : "", result.baseline.side});
    for (const figure& way : result.beside)
        text += line({"", "", amount(way.value), amount(result.baseline.value), shown.unit,
                      way.value ? ratio(*way.value, result.baseline.value) : "", "", "", "(" + way.side + ")"});
    for (const figure& other : result.others)
        text +=
            line({"", "", "", amount(other.value), shown.unit, ratio(result.takt, other.value), "", "", other.side});
    return text;
}

std::string json_entry(const row& shown, const measurement& result) {
    std::ostringstream out;
    out << std::setprecision(9) << R"({"row": )" << std::quoted(shown.name) << R"(, "takt": )" << result.takt
        << R"(, "baseline": )";
    if (result.baseline.value) {
        out << *result.baseline.value;
    } else {
        out << "null";
    }
    out << R"(, "unit": )" << std::quoted(shown.unit) << '}';
    return out.str();
}

} // namespace bench
