#pragma once

#include <takt/assets/read_sprite_sheet.hpp>

#include <string>

namespace sheet_tests {

/// "walk=0,1,2 idle=3": each animation's cycle. For an error, its message.
inline std::string cycles_of(const takt::result<takt::sprite_sheet>& sheet) {
    if (!sheet) return sheet.error().message();
    std::string text;
    for (std::uint32_t i = 0; i < sheet->animations().size(); ++i) {
        text += (i == 0 ? "" : " ") + sheet->animations()[i].name;
        char separator = '=';
        for (const std::uint32_t frame : sheet->cycle(i)) text += std::exchange(separator, ',') + std::to_string(frame);
    }
    return text;
}

/// A sheet whose frames are one pixel each. `more` is further members of the root.
inline std::string sheet_of(const std::vector<std::string>& names, const std::string& more = {}) {
    std::string json = R"({"frames": {)";
    for (std::size_t i = 0; i < names.size(); ++i)
        json += (i == 0 ? "\"" : ", \"") + names[i] + R"(": {"frame": {"x": )" + std::to_string(i) +
                R"(, "y": 0, "w": 1, "h": 1}})";
    return json + (more.empty() ? "}" : "},\n") + more + "}";
}

} // namespace sheet_tests
