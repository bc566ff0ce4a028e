#pragma once

// The secret in the explorer's URL.
// It outlives the program in a private file, so that an open page is let in again after a restart.

#include <cstdint>
#include <string>
#include <string_view>

namespace takt::detail::explore {

/// 128 bits from the system, as 32 hexadecimal digits.
[[nodiscard]] std::string random_digits();
[[nodiscard]] bool is_token(std::string_view text) noexcept;
/// The one that this user last had on the port, or a new one. Where no file can be kept, it is new each time.
[[nodiscard]] std::string token_for(std::uint16_t port);
/// Its time does not depend on where they differ.
[[nodiscard]] bool same_token(std::string_view given, std::string_view token) noexcept;

} // namespace takt::detail::explore
