#pragma once

#include <takt/ecs/entities.hpp>

#include <cstddef>
#include <span>

// Reads the links of a relation whose type is known only at run time, as the members of `entities` do.
// <takt/ecs/by_name.hpp> and `dynamic_commands` change them. A type that was never a relation has none.
namespace takt {

/// Whether `type` has a stable name, and is an empty struct or has `trait::many_targets`.
[[nodiscard]] bool is_relation(const type_info& type);

/// How many entities `source` is linked to. The first of them, in index order, are written to `out` as far as they fit.
std::size_t targets(const entities& in, const type_info& relation, entity source, std::span<entity> out = {});
/// Likewise for what is linked to `target`, in the order of `entities::sources`.
std::size_t sources(const entities& in, const type_info& relation, entity target, std::span<entity> out = {});
/// For a relation with many targets. Null without such a link.
[[nodiscard]] const void* link_data(const entities& in, const type_info& relation, entity source, entity target);

} // namespace takt
