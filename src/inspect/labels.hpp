#pragma once

// Figures and parts of a world, put into words.
// Both inspectors use them, so that they say the same.

#include <takt/base/detail/values/value.hpp>
#include <takt/base/result.hpp>
#include <takt/ecs/world.hpp>
#include <takt/net/status.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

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
[[nodiscard]] std::string entity_label(entity e, const name* called);
[[nodiscard]] inline std::string entity_label(const takt::world& world, entity e) {
    return entity_label(e, world.get<name>(e));
}
/// In bytes.
inline constexpr std::size_t brief_length = 200;
/// `to_text`, cut short. It takes little time also for a very large value.
[[nodiscard]] std::string brief_text(const_value value);
[[nodiscard]] const char* state_name(takt::net::client_state state) noexcept;

[[nodiscard]] inline error refusal(std::string cause) { return {{}, {}, std::move(cause)}; }

/// Makes each name once. Equal names keep their order.
template <class Item, class Name>
void sort_by_name(std::vector<Item>& items, Name name_of) {
    std::multimap<decltype(name_of(items[0])), Item> sorted;
    for (const Item& item : items) sorted.emplace(name_of(item), item);
    std::ranges::transform(sorted, items.begin(), [](const auto& each) { return each.second; });
}

} // namespace takt::detail::inspector
