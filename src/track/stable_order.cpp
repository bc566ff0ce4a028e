#include <takt/track/detail/position_index.hpp>

#include <algorithm>
#include <numeric>

namespace takt::detail {

std::vector<std::uint32_t> stable_order(std::size_t count, function_ref<bool(std::uint32_t, std::uint32_t)> before) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    if (std::is_sorted(order.begin(), order.end(), before)) return order;
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return a < b ? !before(b, a) : before(a, b); });
    return order;
}

} // namespace takt::detail
