#pragma once

#include <cstdint>
#include <string_view>

namespace takt::detail::saves {

/// XXH3, 64 bits, no seed.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes) noexcept;

} // namespace takt::detail::saves
