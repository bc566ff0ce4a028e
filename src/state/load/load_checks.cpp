#include "load.hpp"

#include "app/app_state.hpp"

#include <algorithm>

namespace takt::detail::saves {
namespace {

template <class T>
const T* app_value(world_view world) noexcept {
    const resource_slot* found = world.find_slot(type_of<T>(), slot_kind::named);
    return found != nullptr ? static_cast<const T*>(found->value) : nullptr;
}

} // namespace

result<> check_app_state(world_view world) {
    if (const auto* time = app_value<timeline>(world)) {
        if (time->rate < 1 || time->rate > 1'000'000'000)
            return error{{}, "takt.timeline.rate", "is not from 1 to 1,000,000,000"};
        // Time is counted in signed 64-bit nanoseconds, which last 292 years.
        if (time->tick / time->rate > 9'000'000'000)
            return error{{}, "takt.timeline.tick", "is later than the clock can count"};
    }
    if (const auto* flags = app_value<schedule_state>(world))
        for (const auto* names : {&flags->disabled, &flags->started})
            if (std::adjacent_find(names->begin(), names->end(), std::greater_equal<>()) != names->end())
                return error{{}, "takt.schedule", "the names of systems are not in order"};
    return {};
}

} // namespace takt::detail::saves
