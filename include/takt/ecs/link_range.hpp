#pragma once

#include <takt/ecs/detail/link_array.hpp>
#include <takt/ecs/detail/operations.hpp>

#include <cstddef>
#include <span> // declares enable_borrowed_range

namespace takt {

/// The targets of one source, or the sources of one target, in a relation with many targets. They come in index order.
/// The loop may link, unlink and destroy as it likes: an entity is visited if it is linked when the loop reaches it,
/// and the loop ends at the one that was last at its start.
class link_range {
public:
    /// \cond
    class iterator {
    public:
        using value_type = entity;
        using difference_type = std::ptrdiff_t;

        iterator() noexcept = default;
        explicit iterator(const link_range& range) noexcept
            : world_(range.world_), lists_(range.lists_), stride_(range.stride_), owner_(range.owner_),
              seen_(world_->changes) {
            const detail::link_array* list = list_of(*world_, *lists_, owner_);
            if (list == nullptr || list->count == 0) return;
            list_ = *list;
            at_ = list_.key(stride_, 0);
            last_ = list_.key(stride_, list_.count - 1);
        }
        entity operator*() const noexcept { return at_; }
        iterator& operator++() noexcept {
            if (world_->changes != seen_) [[unlikely]]
                step_after_a_change();
            else
                at_ = ++position_ < list_.count ? list_.key(stride_, position_) : entity{};
            return *this;
        }
        iterator operator++(int) noexcept {
            const iterator old = *this;
            ++*this;
            return old;
        }
        friend bool operator==(const iterator& a, const iterator& b) noexcept { return a.at_ == b.at_; }

    private:
        void step_after_a_change() noexcept;

        const detail::store* world_ = nullptr;
        const detail::page_table* lists_ = nullptr;
        std::size_t stride_ = 0;
        entity owner_, at_, last_;
        detail::revision seen_{};
        detail::link_array list_; ///< As of `seen_`, and cut off after `last_`.
        std::size_t position_ = 0;
    };

    link_range(const detail::store& world, const detail::page_table& lists, entity owner, std::size_t stride) noexcept
        : world_(&world), lists_(&lists), stride_(stride), owner_(owner) {}

    /// The item of the link to `other`, or null.
    [[nodiscard]] const void* item_of(entity other) const noexcept {
        const detail::link_array* list = list_of(*world_, *lists_, owner_);
        return list != nullptr ? list->find(stride_, other) : nullptr;
    }
    /// \endcond

    [[nodiscard]] iterator begin() const noexcept { return iterator(*this); }
    [[nodiscard]] iterator end() const noexcept { return {}; }
    [[nodiscard]] std::size_t size() const noexcept {
        const detail::link_array* list = list_of(*world_, *lists_, owner_);
        return list != nullptr ? list->count : 0;
    }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }

private:
    static const detail::link_array* list_of(const detail::store& world, const detail::page_table& lists,
                                             entity owner) noexcept {
        return world.alive(owner) ? detail::lookup<const detail::link_array>(lists, owner.index()) : nullptr;
    }

    const detail::store* world_;
    const detail::page_table* lists_;
    std::size_t stride_;
    entity owner_;
};

} // namespace takt

/// \cond
template <>
inline constexpr bool std::ranges::enable_borrowed_range<takt::link_range> = true;
/// \endcond
