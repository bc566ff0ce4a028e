#pragma once

#include <cstddef>
#include <vector>

namespace takt::detail {

/// The numbers 0 to `count` - 1, sorted stably by `before(a, b)`. Unlike the standard sorts it needs no heavy header,
/// and stays in bounds whatever `before` answers.
template <class Before>
std::vector<std::size_t> sorted_order(std::size_t count, Before before) {
    std::vector<std::size_t> order(count);
    std::vector<std::size_t> merged(count);
    for (std::size_t i = 0; i < count; ++i) order[i] = i;
    for (std::size_t width = 1; width < count; width *= 2) {
        for (std::size_t out = 0; out < count;) {
            const std::size_t middle = count - out > width ? out + width : count;
            const std::size_t end = count - middle > width ? middle + width : count;
            for (std::size_t left = out, right = middle; out < end; ++out) {
                const bool from_right = left == middle || (right < end && before(order[right], order[left]));
                merged[out] = order[from_right ? right++ : left++];
            }
        }
        order.swap(merged);
    }
    return order;
}

} // namespace takt::detail
