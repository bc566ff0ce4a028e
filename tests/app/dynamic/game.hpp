#pragma once

#include <ecs/dynamic/parts.hpp>
#include <takt/app/app.hpp>
#include <takt/app/dynamic_system.hpp>
#include <takt/ecs/runtime_type.hpp>

// More types, and short ways to say what a run-time system declares.
namespace parts {

struct hit {
    takt::entity victim;
    std::int32_t points;
    std::string cause;
};
TAKT_DESCRIBE(hit, victim, points, cause);
struct score {
    std::uint64_t points;
};
TAKT_DESCRIBE(score, points);
struct stick {
    float push = 1;
};
TAKT_DESCRIBE(stick, push);

inline std::vector<takt::query_term> terms(takt::app_ref app, std::string_view text) {
    return *takt::parse_query(app.world(), text);
}

template <class T>
takt::type_use use(takt::use_kind kind, std::string name = {}) {
    return {&takt::type_of<T>(), kind, std::move(name)};
}

template <class T>
takt::value_view view(const T& value) {
    return {&takt::type_of<T>(), &value};
}

template <class T>
std::span<const T> events_of(const takt::system_context& system, const takt::type_info& type = takt::type_of<T>()) {
    const takt::event_list list = system.events(type);
    return {static_cast<const T*>(list.data), list.size};
}

} // namespace parts
