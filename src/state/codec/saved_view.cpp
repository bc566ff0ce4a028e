#include "saved_view.hpp"

#include <algorithm>
#include <cstring>

namespace takt::detail::saves {

std::size_t skip_equal(saved_cursor& a, saved_cursor& b) noexcept {
    const saved_type& element = (*a.types_)[a.element_];
    if (a.types_ != b.types_ || a.element_ != b.element_ || !element.fixed) return 0;
    const auto size = static_cast<std::size_t>(element.size);
    const std::string_view left = a.bytes().substr(0, std::min(a.left_, b.left_) * size);
    const std::string_view right = b.bytes().substr(0, left.size());
    constexpr std::size_t step = 1024;
    std::size_t same = 0;
    while (left.size() - same >= step && std::memcmp(&left[same], &right[same], step) == 0) same += step;
    while (same != left.size() && left[same] == right[same]) ++same;
    const std::size_t count = same / size;
    for (saved_cursor* side : {&a, &b}) {
        side->in_.take(count * size);
        side->left_ -= count;
    }
    return count;
}

} // namespace takt::detail::saves
