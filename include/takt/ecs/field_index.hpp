#pragma once

#include <takt/ecs/detail/field_lookup.hpp>
#include <takt/ecs/world.hpp>

namespace takt {

/// \cond
namespace detail {

/// The entities with one key. Its iterators refer to it.
template <class Key>
class key_range {
public:
    class iterator {
    public:
        using value_type = entity;
        using reference = entity;
        using pointer = void;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::forward_iterator_tag;

        iterator() noexcept = default;
        explicit iterator(const key_range& of) : of_(&of), end_page_(of.index_.world().page_end) { seek(0); }

        entity operator*() const noexcept { return current_; }
        iterator& operator++() {
            mask_ &= mask_ - 1;
            if (mask_ != 0 && !of_->index_.follows())
                stand();
            else if (current_)
                seek(current_.index() + 1);
            return *this;
        }
        iterator operator++(int) {
            const iterator was = *this;
            ++*this;
            return was;
        }
        friend bool operator==(const iterator& a, const iterator& b) noexcept { return a.current_ == b.current_; }

    private:
        void stand() noexcept { current_ = of_->index_.world().entity_at(page_ * page_slots + lowest_bit(mask_)); }
        void seek(std::uint32_t from) {
            mask_ = of_->index_.seek(__builtin_addressof(of_->key_), from, page_);
            if (page_ >= end_page_) mask_ = 0;
            current_ = {};
            if (mask_ != 0) stand();
        }

        const key_range* of_ = nullptr;
        std::uint32_t end_page_ = 0;
        std::uint32_t page_ = 0;
        std::uint64_t mask_ = 0;
        entity current_;
    };

    key_range(const field_lookup& index, Key key) : index_(index), key_(std::move(key)) {}

    [[nodiscard]] iterator begin() const { return iterator(*this); }
    [[nodiscard]] iterator end() const noexcept { return {}; }

private:
    field_lookup index_;
    Key key_;
};

} // namespace detail
/// \endcond

/// Finds entities by the value of one field of a component. It is a cheap view of an index that the world keeps, and
/// is valid as long as that world. The index is not state: its answers depend only on the components.
///
///     void hit(takt::field_index<&net::id> by_id, takt::field_index<&unit::team> teams) {
///         takt::entity sender = by_id.find(42);
///         for (takt::entity e : teams.all(3)) { ... }
///     }
///
/// As a system parameter it counts as reading the component, shows the values from when the system began, and works
/// inside `par_each`. One that is made from a world, or given to a system that takes `world&`, shows the present.
/// For an inherited field, name the component too: `field_index<&unit::id, archer>`.
template <auto Field, class Component = detail::member_owner<Field>>
class field_index {
    using field = detail::indexed_field<Field, Component>;

public:
    using key_type = typename field::key;

    /// Keep it for many lookups: making one looks at every page written since the last step, snapshot or hash. A
    /// lookup looks only at those for which a writable reference was handed out since the lookup before.
    explicit field_index(world& of) : field_index(checked(of.storage())) { index_.catch_up(); }

    /// \cond
    explicit field_index(detail::store& of) : index_(of, field::description) {}
    static constexpr const type_info& component_type() noexcept { return *field::description.component; }
    [[nodiscard]] field_index for_system(bool world_can_change) const {
        field_index started = *this;
        started.index_.start_system(world_can_change);
        return started;
    }
    /// \endcond

    /// The first entity with this value, in index order; or null.
    [[nodiscard]] entity find(const key_type& value) const {
        std::uint32_t page = 0;
        const std::uint64_t slot_bits = index_.seek(__builtin_addressof(value), 0, page);
        return slot_bits != 0 ? index_.world().entity_at(page * detail::page_slots + detail::lowest_bit(slot_bits))
                              : entity{};
    }

    /// A forward range of all the entities with this value, in index order. It is as safe as a query's `each`.
    [[nodiscard]] detail::key_range<key_type> all(key_type value) const { return {index_, std::move(value)}; }

    /// Does not visit them.
    [[nodiscard]] std::size_t count(const key_type& value) const { return index_.count(__builtin_addressof(value)); }

private:
    static detail::store& checked(detail::store& of) {
        detail::require(detail::rule_against_change(of) == nullptr,
                        "a field_index cannot be made here: take it as a system parameter, or make it before the loop");
        return of;
    }

    detail::field_lookup index_;
};

} // namespace takt
