#pragma once

#include <takt/ecs/detail/pages.hpp>

#include <string>

namespace takt {

/// A component that `find` can look an entity up by. Read it as const, and rename by adding another.
struct name {
    std::string text;
};
/// \cond
TAKT_DESCRIBE_AS(name, "takt.name", text);
TAKT_TRAITS(name, trait::tracked);

template <>
inline constexpr std::uint8_t detail::role_of<name> = detail::name_role;
/// \endcond

} // namespace takt
