#include "quoting.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace programs {

bool is_utf8(std::string_view text) {
    try {
        return !nlohmann::json(text).dump().empty();
    } catch (const nlohmann::json::type_error&) {
        return false;
    }
}

std::string json_string(std::string_view text) {
    using nlohmann::json;
    return json(text).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string in_quotes(std::string_view text) {
    std::string out(1, '"');
    while (!text.empty()) {
        if (out.size() > 80) return out + "...\"";
        std::size_t length = 1;
        while (length <= 4 && !is_utf8(text.substr(0, length))) ++length;
        const auto first = static_cast<unsigned char>(text.front());
        if (length > 4 || first < ' ' || first == 0x7F) {
            char escape[5];
            std::snprintf(escape, sizeof escape, "\\x%02X", first);
            out += escape;
            length = 1;
        } else {
            out += text.substr(0, length);
        }
        text.remove_prefix(length);
    }
    return out + '"';
}

} // namespace programs
