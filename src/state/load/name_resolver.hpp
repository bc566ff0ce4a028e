#pragma once

#include "state/save/save_file.hpp"

#include <takt/state/detail/schema_rules.hpp>

namespace takt::detail::saves {

/// What a name in a save stands for today.
struct meaning {
    const type_info* type = nullptr; ///< Null if it is left out. For marks, the component that they are about.
    std::string name;
    system_key key = {}; ///< Of a system's state. It points into the target.
};

/// Applies a schema's renames and drops, and finds today's types among those of the schema and the target.
class name_resolver {
public:
    name_resolver(world_view target, const schema_rules& rules, const save_file& file);

    [[nodiscard]] result<meaning> of_part(const saved_part& part) const;
    [[nodiscard]] result<meaning> of_type(std::string_view saved, const char* role) const;
    /// Empty for a system that is dropped.
    [[nodiscard]] std::string of_system(std::string_view saved) const;

private:
    [[nodiscard]] result<meaning> of_marks(std::string_view saved) const;
    [[nodiscard]] result<meaning> of_named(const saved_part& part) const;
    [[nodiscard]] result<meaning> unknown(std::string cause) const;
    [[nodiscard]] std::string renamed(std::string_view saved) const;
    [[nodiscard]] bool dropped(std::string_view saved) const noexcept;

    world_view target_;
    const schema_rules& rules_;
    const save_file& file_;
    std::map<std::string, const type_info*, std::less<>> types_;
    std::map<std::string, meaning, std::less<>> named_;
};

} // namespace takt::detail::saves
