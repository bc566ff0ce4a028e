#pragma once

// How saved values are spelled as JSON, in dumps and in diffs.

#include "state/codec/saved_view.hpp"

#include <takt/base/detail/values/print.hpp>

namespace takt::detail::saves {

inline constexpr json_dialect save_dialect{.short_escapes = "\"\\\n"};

inline std::string entity_text(entity e) { return detail::entity_text(e.bits()); }

/// On one line. It stops soon after the output has grown past `limit` bytes.
template <class Value>
void write_json(const Value& value, json_writer& out, std::size_t limit) {
    json_style style(out, limit);
    print_value(value, style);
}

} // namespace takt::detail::saves
