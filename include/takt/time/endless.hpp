#pragma once

#include <cstdint>

namespace takt {

/// For `repeat`: again and again, without end.
inline constexpr std::int32_t endless = -1;

} // namespace takt
