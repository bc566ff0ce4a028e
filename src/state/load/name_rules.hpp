#pragma once

#include "ecs/runtime/holder_types.hpp"

#include <takt/state/detail/schema_rules.hpp>

#include <optional>

// A schema's renames and drops, as far as they are for a save of one version. It works on names alone.
// The load asks it before it looks for today's types and systems.
namespace takt::detail::saves {

class name_rules {
public:
    name_rules(const schema_rules& rules, std::uint32_t saved_version) noexcept
        : rules_(rules), version_(saved_version) {}

    [[nodiscard]] bool drops(std::string_view saved) const noexcept;
    [[nodiscard]] std::string of_type(std::string_view saved) const;
    [[nodiscard]] std::string of_system(std::string_view saved) const;
    /// A name such as "waves/local 2", with today's name of its system.
    [[nodiscard]] std::string with_todays_system(std::string_view saved) const;
    /// Where a `rename` sends a system's local or inbox, if one does.
    [[nodiscard]] std::optional<std::string> moved(std::string_view saved) const;

private:
    const schema_rules& rules_;
    std::uint32_t version_;
};

} // namespace takt::detail::saves
