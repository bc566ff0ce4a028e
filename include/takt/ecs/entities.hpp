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
    [[nodiscard]] detail::store& storage() const noexcept { return *store_; }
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
        static_assert(!detail::to_many<Relation>, "this relation has many targets: use targets<R>(source)");
        const auto& nodes = *detail::table_of<linked<Relation>>(*store_);
        const auto* node = alive(source) ? detail::lookup<const detail::link_node>(nodes, source.index()) : nullptr;
        return node != nullptr ? node->target : entity{};
    }

    /// What is linked to `target`: `sources<child_of>(e)` are the children.
    template <class Relation>
        requires(!detail::to_many<Relation>)
    [[nodiscard]] source_range sources(entity target) const noexcept {
        return {*store_, *detail::table_of<linked<Relation>>(*store_),
                *detail::table_of<detail::link_sources<Relation>>(*store_), target};
    }

    /// This and the next three are for a relation with `trait::many_targets`. A stale handle has no links.
    template <detail::to_many Relation>
    [[nodiscard]] link_range sources(entity target) const noexcept {
        return {*store_, *detail::table_of<detail::link_sources<Relation>>(*store_), target, sizeof(entity)};
    }

    template <class Relation>
    [[nodiscard]] link_range targets(entity source) const noexcept {
        detail::check_many_targets<Relation>();
        return {*store_, *detail::table_of<linked<Relation>>(*store_), source, sizeof(detail::link_entry<Relation>)};
    }

    template <class Relation>
    [[nodiscard]] bool has_link(entity source, entity target) const noexcept {
        return targets<Relation>(source).item_of(target) != nullptr;
    }

    /// Null without such a link. Valid until `source` gains or loses a link in this relation, or the world is restored.
    template <class Relation>
    [[nodiscard]] const Relation* link_data(entity source, entity target) const noexcept {
        const auto* entry = static_cast<const detail::link_entry<Relation>*>(targets<Relation>(source).item_of(target));
        return entry != nullptr ? __builtin_addressof(entry->data) : nullptr;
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
