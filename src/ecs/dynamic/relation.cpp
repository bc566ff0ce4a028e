#include "ecs/registry.hpp"

#include <takt/ecs/dynamic_relation.hpp>

#include <algorithm>

namespace takt {
namespace detail {
namespace {

/// Null unless `e` is alive and the world has had links of this kind.
const relation* relation_of(const entities& in, const type_info& tag, entity e) {
    const std::span<const relation> all = registry_of(in.storage()).relations.all();
    auto found = std::ranges::find(all, &tag, &relation::tag);
    if (found == all.end())
        found = std::ranges::find_if(all, [&](const relation& each) { return same_type(*each.tag, tag); });
    return found != all.end() && found->has_columns() && in.alive(e) ? &*found : nullptr;
}

template <class Range>
std::size_t copy_links(const Range& links, std::span<entity> out) {
    auto next = links.begin();
    for (std::size_t i = 0; i != out.size() && next != links.end(); ++next) out[i++] = *next;
    return links.size();
}

link_range targets_in(const entities& in, const relation& kind, entity source) noexcept {
    return {in.storage(), *kind.nodes, source, link_item_type(*kind.nodes).size};
}

} // namespace
} // namespace detail

bool is_relation(const type_info& type) {
    return type.kind == type_kind::structure && !type.stable_name().empty() &&
           (type.life.empty || detail::has_trait(type.traits, trait::many_targets));
}

std::size_t targets(const entities& in, const type_info& relation, entity source, std::span<entity> out) {
    const detail::relation* const kind = detail::relation_of(in, relation, source);
    if (kind == nullptr) return 0;
    if (kind->many) return detail::copy_links(detail::targets_in(in, *kind, source), out);
    const auto* const node = detail::lookup<const detail::link_node>(*kind->nodes, source.index());
    return node != nullptr ? detail::copy_links(std::span(&node->target, 1), out) : 0;
}

std::size_t sources(const entities& in, const type_info& relation, entity target, std::span<entity> out) {
    const detail::relation* const kind = detail::relation_of(in, relation, target);
    if (kind == nullptr) return 0;
    if (kind->many) return detail::copy_links(link_range(in.storage(), *kind->lists, target, sizeof(entity)), out);
    return detail::copy_links(source_range(in.storage(), *kind->nodes, *kind->lists, target), out);
}

const void* link_data(const entities& in, const type_info& relation, entity source, entity target) {
    const detail::relation* const kind = detail::relation_of(in, relation, source);
    if (kind == nullptr || !kind->many) return nullptr;
    const void* const entry = detail::targets_in(in, *kind, source).item_of(target);
    return entry != nullptr ? detail::link_item_type(*kind->nodes).fields[1].of(entry) : nullptr;
}

} // namespace takt
