#pragma once

#include <takt/base/function_ref.hpp>

// Lets a thread hold a lock across a call of a `thread_pool`.
// Snapshots, restores and hashes use it, since any task may take one of those.
namespace takt::detail {

/// Runs `work` as if this thread were inside no call of a pool. While the calls that `work` makes wait, the thread
/// therefore helps with no task from further out.
void run_isolated(function_ref<void()> work);

} // namespace takt::detail
