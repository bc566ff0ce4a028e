#include "counters.hpp"

#include <algorithm>

namespace takt::detail::inspector {

void counter_log::sample(const app_ref& app, std::size_t ticks_kept) {
    const auto add = [&](values& to, std::int64_t value) {
        to.push_back(value);
        while (to.size() > std::max<std::size_t>(ticks_kept, 2)) to.pop_front();
    };
    add(entities, static_cast<std::int64_t>(app.world().size()));
    if (source == nullptr) return;
    source->for_each([&](std::string_view name, std::int64_t value) {
        const auto known = counters.find(name);
        add(known != counters.end() ? known->second : counters[std::string(name)], value);
    });
}

void counter_log::clear() noexcept {
    entities.clear();
    counters.clear();
}

} // namespace takt::detail::inspector
