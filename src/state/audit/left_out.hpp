#pragma once

#include <takt/base/type_info.hpp>

#include <string>
#include <vector>

// Puts into words what one description leaves out.
// Only `takt::audit` uses it.
namespace takt::detail {

/// A phrase for each member or base of `type` itself, in the order declared.
[[nodiscard]] std::vector<std::string> left_out_of(const type_info& type);

} // namespace takt::detail
