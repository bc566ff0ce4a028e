#pragma once

#include <takt/ecs/detail/operations.hpp>
#include <takt/ecs/detail/shared.hpp>
#include <takt/ecs/link_range.hpp>

#include <cstddef>
#include <cstdint>

namespace takt {

/// The hierarchy: `world.link<child_of>(child, parent)`. Children die with their parent, and cycles are refused.
/// Any described empty struct is a relation of your own. With `trait::many_targets` it may have fields too.
struct child_of {};
/// \cond
TAKT_DESCRIBE_AS(child_of, "takt.child_of");
TAKT_TRAITS(child_of, trait::dies_with_target);

namespace detail {

template <class Relation>
concept to_many = has_trait(traits_of<Relation>(), trait::many_targets);

/// A source's place in its target's list.
struct link_node {
    entity target;
    entity previous;
    entity next;
};
TAKT_DESCRIBE_AS(link_node, "takt.link_node", target, previous, next);

struct link_list {
    entity first;
    entity last;
    std::uint64_t count;
};
TAKT_DESCRIBE_AS(link_list, "takt.link_list", first, last, count);

} // namespace detail
/// \endcond

/// The component of an entity that has a target in `Relation`. The world keeps it; queries read it or filter by it:
/// `without<linked<child_of>>` selects the roots. It is tracked, and counts as changed when its target does.
template <class Relation>
class linked {
public:
    [[nodiscard]] entity target() const noexcept { return node.target; }

private:
    detail::link_node node;
    /// \cond
    friend TAKT_DESCRIBE_AS(linked, "takt.linked<Relation>", node);
    /// \endcond
};

/// With many targets, it counts as changed when a link comes or goes or its data changes. `entities` reads the links.
template <detail::to_many Relation>
class linked<Relation> {
    detail::link_items<detail::link_entry<Relation>> targets;
    /// \cond
    friend TAKT_DESCRIBE_AS(linked, "takt.linked<Relation>", targets);
    /// \endcond
};
/// \cond
template <class Relation>
TAKT_TRAITS(linked<Relation>, trait::tracked);
/// \endcond

namespace detail {

template <class Relation>
struct link_sources {
    std::conditional_t<to_many<Relation>, link_items<entity>, link_list> list;
};
template <class Relation>
TAKT_DESCRIBE_AS(link_sources<Relation>, "takt.sources<Relation>", list);

template <class Relation>
inline constexpr std::uint8_t role_of<linked<Relation>> = link_role;
template <class Relation>
inline constexpr std::uint8_t role_of<link_sources<Relation>> = link_target_role;

/// The two components of a relation.
struct relation_types {
    const type_info* node;
    const type_info* list;
};

template <class Relation>
constexpr relation_types types_of_relation() noexcept {
    if constexpr (!described<Relation>) {
        TAKT_DETAIL_MISTAKE(type_needs_TAKT_DESCRIBE, Relation, "a relation needs a name: write TAKT_DESCRIBE(R);");
    }
    static_assert(!to_many<Relation> || (std::is_default_constructible_v<Relation> && is_copyable<Relation>() &&
                                         std::is_nothrow_move_constructible_v<Relation>),
                  "the data of a link is copyable, has a default value and moves without throwing");
    return {&type_info_of<linked<Relation>>, &type_info_of<link_sources<Relation>>};
}

bool link(store& in, relation_types types, entity source, entity target, entity before);
bool unlink(store& in, relation_types types, entity source);

// For relations with many targets. An entry is a `link_entry`.
bool add_link(store& in, relation_types types, entity source, void* entry, bool replace);
bool change_link(store& in, relation_types types, entity source, entity target, function_ref<void(void* entry)> change);
bool remove_link(store& in, relation_types types, entity source, entity target);

/// Without `replace`, a link that is there keeps its data.
template <class Relation>
bool link_with(store& in, entity source, entity target, Relation data, bool replace) {
    link_entry<Relation> entry{target, std::move(data)};
    return add_link(in, types_of_relation<Relation>(), source, &entry, replace);
}

template <class Relation>
constexpr void check_many_targets() noexcept {
    static_assert(to_many<Relation>, "this needs TAKT_TRAITS(R, takt::trait::many_targets) beside the relation");
}

} // namespace detail

/// The sources of one target, in order. The loop may destroy, unlink or move the entity that it stands on. If it takes
/// away both that one and the next, it ends early. It never takes more than `size()` steps, so it may also add sources.
class source_range {
public:
    /// \cond
    struct sentinel {};

    class iterator {
    public:
        using value_type = entity;
        using difference_type = std::ptrdiff_t;

        iterator(const source_range& range, entity at) noexcept
            : world_(range.world_), nodes_(range.nodes_), target_(range.target_), left_(range.list_.count) {
            move_to(at);
        }
        entity operator*() const noexcept { return at_; }
        iterator& operator++() {
            const detail::link_node* here = node_of(at_);
            if (rest_.get() == nullptr && (here == nullptr || here->next == next_)) [[likely]]
                move_to(next_);
            else
                step_after_a_change(here);
            return *this;
        }
        void operator++(int) { ++*this; }
        friend bool operator==(const iterator& it, sentinel) noexcept { return !it.at_; }

    private:
        [[nodiscard]] const detail::link_node* node_of(entity e) const noexcept {
            const auto* node = world_->alive(e) ? detail::lookup<const detail::link_node>(*nodes_, e.index()) : nullptr;
            return node != nullptr && node->target == target_ ? node : nullptr;
        }
        void move_to(entity e) noexcept {
            const detail::link_node* node = left_ != 0 ? node_of(e) : nullptr;
            left_ = node != nullptr ? left_ - 1 : 0;
            at_ = node != nullptr ? e : entity{};
            previous_ = node != nullptr ? node->previous : entity{};
            next_ = node != nullptr ? node->next : entity{};
        }
        void step_after_a_change(const detail::link_node* here);

        const detail::store* world_;
        const detail::page_table* nodes_;
        entity target_, at_, previous_, next_;
        std::uint64_t left_;
        detail::shared<detail::entity_list>
            rest_; ///< Once the loop has moved a source: those still to visit, last first.
    };

    source_range(const detail::store& world, const detail::page_table& nodes, const detail::page_table& lists,
                 entity target) noexcept
        : world_(&world), nodes_(&nodes), target_(target) {
        if (const auto* list =
                world.alive(target) ? detail::lookup<const detail::link_list>(lists, target.index()) : nullptr)
            list_ = *list;
    }
    /// \endcond

    [[nodiscard]] iterator begin() const noexcept { return {*this, list_.first}; }
    [[nodiscard]] sentinel end() const noexcept { return {}; }
    /// As of when the range was made.
    [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::size_t>(list_.count); }
    [[nodiscard]] bool empty() const noexcept { return list_.count == 0; }

private:
    const detail::store* world_;
    const detail::page_table* nodes_;
    entity target_;
    detail::link_list list_{};
};

} // namespace takt
