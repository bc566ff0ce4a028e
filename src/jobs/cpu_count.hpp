#pragma once

#include <optional>
#include <string>

// Counts the cores that this process may really use.
// A `thread_pool` is that large by default.
namespace takt::detail {

/// The cores in this thread's affinity mask, cut to the CPU quota. At least 1.
unsigned usable_cores();

/// The tightest CPU quota on this process's control group (version 1 or 2) or any above it, rounded up to whole
/// cores. Files that are missing or make no sense set no limit. `root` is put before every path.
std::optional<unsigned> cgroup_cpu_quota(const std::string& root);

} // namespace takt::detail
