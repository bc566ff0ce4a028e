#pragma once

#include <takt/assets/detail/json.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace takt::detail {

/// Without initialisers, which GCC does not accept in a member of a union.
struct json_text {
    std::uint32_t offset;
    std::uint32_t size;
};

struct json_node {
    json_kind kind = json_kind::null;
    bool exact = false; ///< A number that is held in `integer`.
    std::uint32_t line = 0;
    std::uint32_t end = 0; ///< The node after this one and all that it holds.
    std::uint32_t children = 0;
    json_text key{};
    union {
        std::int64_t integer = 0; ///< Also a boolean.
        double real;
        json_text text;
    };
};

/// Values in the order written, so that nothing that walks or frees them recurses.
struct json_tree {
    std::vector<json_node> nodes;
    std::string strings;
    std::map<std::uint32_t, json_text> digits; ///< By node, for the numbers that `integer` may not spell.
    std::string file;
    std::optional<error> fault;

    [[nodiscard]] std::string_view view(json_text text) const noexcept {
        return {strings.data() + text.offset, text.size};
    }
};

} // namespace takt::detail
