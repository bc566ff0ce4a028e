#pragma once

#include <takt/ecs/dynamic_query.hpp>

// What each kind of term gives, for run-time queries, their systems and scripts.
namespace takt::detail {

[[nodiscard]] constexpr bool has_values(term_kind kind) noexcept { return kind <= term_kind::optional_read; }
[[nodiscard]] constexpr bool is_write(term_kind kind) noexcept {
    return kind == term_kind::write || kind == term_kind::optional_write;
}

} // namespace takt::detail
