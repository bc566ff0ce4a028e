#pragma once

#include <takt/app/detail/parameter.hpp>

#include <cstdint>
#include <span>
#include <type_traits>

// A mode is a resource of a described enum. This is how `in_mode`, `on_enter` and `on_leave` pass one to plain code.
namespace takt::detail {

/// The mode that the app is in. It follows the resource between ticks, and is absent until the first is entered.
template <class Mode>
struct entered_mode {
    Mode mode;
};
template <class Mode>
TAKT_DESCRIBE_AS(entered_mode<Mode>, "takt.entered<Mode>", mode);

struct mode_type {
    const type_info* wanted;
    const type_info* entered;
    std::int64_t (*number)(const void* mode) noexcept;
};

template <class Mode>
constexpr mode_type type_of_mode() noexcept {
    static_assert(std::is_enum_v<Mode> && described<Mode>, "a mode is a value of an enum with TAKT_DESCRIBE_ENUM");
    static_assert(!has_trait(traits_of<Mode>(), trait::transient), "a mode is state, so it cannot be transient");
    return {&type_of<Mode>(), &type_of<entered_mode<Mode>>(),
            [](const void* mode) noexcept { return static_cast<std::int64_t>(*static_cast<const Mode*>(mode)); }};
}

void limit_to_modes(engine& app, system_record& system, const mode_type& type, std::span<const std::int64_t> modes);
/// Turns a start-up system into one that runs whenever the mode is entered, or left.
void run_on_change(engine& app, system_record& system, const mode_type& type, std::int64_t mode, bool leaving);

} // namespace takt::detail
