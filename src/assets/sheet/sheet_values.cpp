#include "sheet_reader.hpp"

namespace takt::detail::sheets {
namespace {

std::int32_t offset_in(json_value value) { return static_cast<std::int32_t>(value.whole(-most_pixels, most_pixels)); }

} // namespace

void warn(sprite_sheet_parts& sheet, const pack& from, json_value where, std::string cause) {
    if (sheet.warnings.size() < most_warnings) sheet.warnings.push_back({from.path, where.place(), std::move(cause)});
}

std::string over_limit(std::size_t limit, std::string_view things) {
    return "the sheet has more than the limit of " + std::to_string(limit) + " " + std::string{things};
}

std::string_view name_in(json_value value) {
    const std::string_view name = value.string();
    if (name.size() <= longest_name) return name;
    value.fail(over_limit(longest_name, "bytes in one name"));
    return {};
}

double loose_number(json_value value, double lowest, double highest, std::string_view expected) {
    std::optional<double> number;
    if (value.is(json_kind::number)) number = value.number();
    if (value.is(json_kind::string)) {
        const result<json_document> inner = parse_json(value.string(), {}, {.bytes = 64});
        if (inner && inner->root().is(json_kind::number)) number = inner->root().number();
    }
    if (number && *number >= lowest && *number <= highest) return *number;
    value.expected(expected);
    return lowest;
}

std::int32_t length_in(json_value value) { return static_cast<std::int32_t>(value.whole(0, most_pixels)); }

pixel_point point_in(json_value value) { return {offset_in(value.object()["x"]), offset_in(value["y"])}; }
pixel_size size_in(json_value value) { return {length_in(value.object()["w"]), length_in(value["h"])}; }

pixel_rect rect_in(json_value value) {
    const pixel_point corner = point_in(value);
    const pixel_size size = size_in(value);
    return {corner.x, corner.y, size.w, size.h};
}

} // namespace takt::detail::sheets
