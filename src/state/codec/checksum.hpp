#pragma once

// The checksums of saves, replays and peer messages.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace takt::detail {

/// XXH3, 64 bits, no seed.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes) noexcept;

inline constexpr std::size_t short_checksum_size = 4;

/// The low 32 bits of XXH3.
[[nodiscard]] std::uint32_t short_checksum(std::string_view bytes, std::uint64_t seed) noexcept;

} // namespace takt::detail
