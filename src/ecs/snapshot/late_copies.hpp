#pragma once

#include <takt/ecs/detail/terms.hpp>

// What the writers of a world need of a snapshot whose pages are copied during the tick after it.
// Parallel loops and the app's tick use it. See `copy_time::before_writing`.
namespace takt::detail {

/// One range of a parallel loop that writes a column which `awaits_copy`. Calls `write(first, end)` for a few pages at
/// a time, each just after it has copied them.
void copy_while_writing(const parallel_plan& loop, std::uint32_t first, std::uint32_t end,
                        function_ref<void(std::uint32_t, std::uint32_t)> write);
/// Once all ranges of such a loop are done.
void note_copied(const parallel_plan& loop) noexcept;

/// Copies all that the world's last snapshot still lacks. Nothing else may be using the world.
void finish_snapshot(const store& world) noexcept;

} // namespace takt::detail
