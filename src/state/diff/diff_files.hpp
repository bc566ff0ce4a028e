#pragma once

#include "state/save/save_file.hpp"

#include <takt/state/diff.hpp>

namespace takt::detail::saves {

/// Fields are matched by name, so the two may come from different builds.
[[nodiscard]] std::vector<difference> diff_files(const save_file& left, const save_file& right, std::size_t limit);

} // namespace takt::detail::saves
