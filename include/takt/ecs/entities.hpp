#pragma once

#include <takt/ecs/relation.hpp>

#include <string_view>

namespace takt {

/// Who lives in a world, how they are linked and what they are called. Only commands change that, so a system can take
/// this as a parameter without waiting for any other, and use it inside `par_each`. A `world` is one too.
class entities {
public:
    /// \cond
    explicit entities(detail::store& world) noexcept : store_(&world) {}
    /// \endcond

    [[nodiscard]] bool alive(entity e) const noexcept { return store_->alive(e); }
    /// The number of living entities.
    [[nodiscard]] std::size_t size() const noexcept { return store_->size; }

    /// False for a stale handle.
    template <class C>
    [[nodiscard]] bool has(entity e) const noexcept {
        return alive(e) && detail::holds(*detail::table_of<std::remove_const_t<C>>(*store_), e.index());
    }

    /// What `source` is linked to, or null: `target<child_of>(e)` is the parent.
    template <class Relation>
    [[nodiscard]] entity target(entity source) const noexcept {
        const auto& nodes = *detail::table_of<linked<Relation>>(*store_);
        const auto* node = alive(source) ? detail::lookup<const detail::link_node>(nodes, source.index()) : nullptr;
        return node != nullptr ? node->target : entity{};
    }

    /// What is linked to `target`: `sources<child_of>(e)` are the children.
    template <class Relation>
    [[nodiscard]] source_range sources(entity target) const noexcept {
        return {*store_, *detail::table_of<linked<Relation>>(*store_),
                *detail::table_of<detail::link_sources<Relation>>(*store_), target};
    }

    /// The first entity, in index order, with this `takt::name`; or null. Logarithmic in the number of names.
    [[nodiscard]] entity find(std::string_view text) const noexcept;
    /// The first descendant of `root` with this name, depth first; or null. It tells the copies of a prefab apart.
    [[nodiscard]] entity find(entity root, std::string_view text) const noexcept;

protected:
    /// \cond
    detail::store* store_; // NOLINT(misc-non-private-member-variables-in-classes)
    /// \endcond
};

} // namespace takt
