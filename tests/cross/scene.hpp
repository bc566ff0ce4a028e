#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/state/save_schema.hpp>

#include <cstdint>

// One simulation with every kind of state, and all the math, easings and random numbers.
namespace scene {

inline constexpr std::uint64_t length = 120;
/// Of the state after `length` ticks. If a change moves it, old replays break: mend the change.
inline constexpr std::uint64_t recorded_hash = 0xbbe227ed7aefab11;

/// The same for the scene that also uses the spatial index.
inline constexpr std::uint64_t recorded_hash_with_neighbours = 0x64752620e1fa1a1b;
/// And for the one with maps, variants and the other kinds of value that release 1 did not have.
inline constexpr std::uint64_t recorded_hash_with_estates = 0x250dbbf41063546f;

void add_systems(takt::app_ref app);
void add_systems_with_neighbours(takt::app_ref app);
void add_systems_with_estates(takt::app_ref app);
takt::save_schema schema();

/// Gives both players their scripted inputs, tick by tick, until the clock reads `tick`.
void play_until(takt::app_ref app, std::uint64_t tick);

} // namespace scene
