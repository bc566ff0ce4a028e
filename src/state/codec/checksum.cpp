#include "checksum.hpp"

#include "xxh3.hpp"

namespace takt::detail {

std::uint64_t checksum(std::string_view bytes) noexcept { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint32_t short_checksum(std::string_view bytes, std::uint64_t seed) noexcept {
    return static_cast<std::uint32_t>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed));
}

} // namespace takt::detail
