#pragma once

// Cuts Lua source into tokens, for the rewriter.
// Lua's own parser has accepted the source, so there are no errors to find.

#include <cstdint>
#include <string_view>
#include <vector>

namespace takt::detail::scripting {

enum class token_kind : std::uint8_t { name, keyword, symbol, number, string, end };

struct token {
    token_kind kind;
    std::string_view text; ///< A part of the source.
};

/// Without spaces and comments. The last is of the kind `end`.
[[nodiscard]] std::vector<token> split_into_tokens(std::string_view source);

} // namespace takt::detail::scripting
