#pragma once

#include "name_resolver.hpp"
#include "plain_columns.hpp"

namespace takt::detail::saves {

/// Fills an empty world from a save, for `target`, which it only reads, and returns the columns that it left out.
/// After an error the world is fit only to be destroyed.
result<std::vector<plain_column>> build_world(registry& fresh, const registry& target, const save_file& file,
                                              const schema_rules& rules);

// What the library's own code relies on, and a file could break.
/// Both directions of every link agree, and the hierarchy has no cycle.
result<> check_relations(const registry& world);
result<> check_app_state(const registry& world);

} // namespace takt::detail::saves
