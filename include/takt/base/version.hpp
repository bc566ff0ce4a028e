#pragma once

#include <cstdint>

namespace takt {

/// Covers everything in Takt that decides a simulation's results: page size, id allocation, random numbers, math and
/// the state hash. Two programs agree to the bit only if they have the same one.
inline constexpr std::uint32_t simulation_version = 1;

} // namespace takt
