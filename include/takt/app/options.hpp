#pragma once

#include <takt/ecs/world.hpp>

#include <cstddef>
#include <cstdint>

namespace takt {

struct options {
    unsigned threads = 0;         ///< Counts the caller. Zero is one for each core that the process may use.
    std::uint32_t tick_rate = 60; ///< Ticks in a second. It is state.
    std::uint64_t seed = 0;       ///< For `random_source`. It is state.
    executor* pool = nullptr;     ///< A scheduler to use in place of the app's own threads. It must outlive the app.
    memory_ref memory = {};       ///< For both worlds and their snapshots.
    std::size_t id_limit = world_options{}.id_limit;
    /// A reader that does not run keeps the events of at least this many ticks, and at most about twice as many.
    std::uint64_t event_backlog = 600;
    /// For how many ticks delivered effects are remembered, so that a rerun does not deliver them again.
    std::uint64_t effect_memory = 600;
};

} // namespace takt
