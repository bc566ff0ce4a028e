#pragma once

#include "ecs/world_view.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// Figures and parts of a world, put into words.
namespace takt::detail::inspector {

/// "1,234,567"
[[nodiscard]] std::string grouped(std::uint64_t number);
/// "1.5 MiB"
[[nodiscard]] std::string byte_size(std::size_t bytes);
[[nodiscard]] std::string with_decimals(double number, int decimals);
/// The start of a text, on one line.
[[nodiscard]] std::string shortened(std::string_view words, std::size_t most = 80);
[[nodiscard]] std::string joined(const std::vector<std::string>& items, const char* between);

/// "#12", and its name if it has one.
[[nodiscard]] std::string entity_label(const takt::world& world, entity e);
[[nodiscard]] std::string slot_label(const resource_slot& value);
/// Without its name and links.
[[nodiscard]] std::string component_list(const takt::world& world, entity e);

/// The component columns for which `keep` is true.
[[nodiscard]] std::vector<const column*> columns_by_name(const takt::world& world,
                                                         function_ref<bool(const column&)> keep);
/// Those in which a living entity has a value.
[[nodiscard]] std::vector<const column*> components_of(const takt::world& world, entity e);

} // namespace takt::detail::inspector
