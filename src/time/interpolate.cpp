#include <takt/time/interpolate.hpp>

#include <cmath>

namespace takt::detail {

std::uint64_t blend_whole(std::uint64_t from, std::uint64_t to, float weight, std::uint64_t highest) noexcept {
    const std::uint64_t distance = to > from ? to - from : from - to;
    const bool rising = (to > from) == (weight > 0);
    const double travelled = std::round(static_cast<double>(distance) * static_cast<double>(std::fabs(weight)));
    if (!(travelled > 0)) return from;
    const std::uint64_t room = rising ? highest - from : from;
    const std::uint64_t step = travelled < static_cast<double>(room) ? static_cast<std::uint64_t>(travelled) : room;
    return rising ? from + step : from - step;
}

} // namespace takt::detail
