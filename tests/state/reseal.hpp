#pragma once

#include "state/codec/checksum.hpp"

#include <cstring>
#include <string>

namespace save_support {

/// Gives edited bytes the length and checksum of a sound save, so that a load looks at what they hold.
inline std::string resealed(std::string bytes) {
    if (bytes.size() < 28) return bytes;
    const std::uint64_t length = bytes.size();
    std::memcpy(&bytes[12], &length, 8);
    const std::uint64_t sum = takt::detail::checksum({bytes.data(), bytes.size() - 8});
    std::memcpy(&bytes[bytes.size() - 8], &sum, 8);
    return bytes;
}

} // namespace save_support
