#include "track_values.hpp"
#include "units.hpp"

#include <takt/base/detail/read_number.hpp>
#include <takt/base/detail/text.hpp>
#include <takt/base/detail/values/print.hpp>

#include <cmath>

namespace takt::detail {

void track_style::scalar(const const_scalar& view) {
    const type_info& type = view.type;
    if (type.kind == type_kind::entity) return opaque(type);
    if (type.kind == type_kind::boolean) return out_.boolean(*static_cast<const bool*>(view.address));
    if (const std::optional<std::string_view> name = view.enumerator()) return out_.string(*name);
    const std::string digits = scalar_text(type.kind, type.size, view.address);
    if (type.unit != nullptr) {
        const auto [known, is_new] = symbols_.try_emplace(&type);
        if (is_new) known->second = unit_symbol(type.unit());
        if (!known->second.empty()) return out_.string(digits + " " + known->second);
    }
    // What a JSON reader may not keep exactly goes in quotes.
    double value = 0;
    read_number(digits, value);
    if (std::isfinite(value) && digits != "-0" && (type.kind == type_kind::floating || std::abs(value) < 0x1p53))
        out_.number(value);
    else
        out_.string(digits);
}

void track_style::text(std::string_view letters) {
    if (valid_utf8_length(letters) != letters.size()) out_.fail("a text is not valid UTF-8");
    out_.string(letters);
}

bool track_style::unwraps(const const_list& list) {
    if (list.is_optional() && list.element_type().kind == type_kind::optional)
        out_.fail("a track file cannot hold an optional of an optional");
    return list.is_optional();
}

} // namespace takt::detail
