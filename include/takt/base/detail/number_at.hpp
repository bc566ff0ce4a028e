#pragma once

#include <cstring>

namespace takt::detail {

/// The number in these bytes, whatever their type and alignment.
template <class Number>
Number number_at(const void* bytes) noexcept {
    Number value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

} // namespace takt::detail
