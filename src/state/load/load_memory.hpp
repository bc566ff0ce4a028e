#pragma once

#include "name_resolver.hpp"

// What a load counts against `save_schema::limit_memory`, beside the insides of values.
// The load charges it, and a save uses it to tell that its load will stay below the limit.
namespace takt::detail::saves {

[[nodiscard]] std::uint64_t memory_of_ids(const save_file& file) noexcept;
[[nodiscard]] std::uint64_t memory_of_pages(const column& values, const saved_part& part) noexcept;

/// For a world's own save, in which each part means itself. It builds nothing, and so may say no to one that fits.
[[nodiscard]] bool surely_fits(world_view saved, const save_file& file, const schema_rules& rules,
                               const save_meanings& names);

} // namespace takt::detail::saves
