#pragma once

#include <takt/ecs/detail/store.hpp>

#include <cstddef>
#include <cstdint>

namespace takt {

/// One page of entities, as `each_page` hands it out with a span of `page::size` values for each component.
/// A slot outside the mask holds another entity's value or none: it may be loaded, but must not be changed.
class page {
public:
    static constexpr std::size_t size = 64;

    /// \cond
    page(std::uint64_t mask, std::uint32_t first_index, const detail::store& world) noexcept
        : mask_(mask), first_index_(first_index), world_(&world) {}
    /// \endcond

    /// Bit `i` is set if the entity in slot `i` matches. Never zero.
    [[nodiscard]] std::uint64_t mask() const noexcept { return mask_; }
    [[nodiscard]] bool full() const noexcept { return mask_ == ~std::uint64_t{0}; }

    /// Null for a slot outside the mask.
    [[nodiscard]] entity entity_at(std::size_t slot) const noexcept {
        if (slot >= size || ((mask_ >> slot) & 1) == 0) return {};
        const auto index = first_index_ + static_cast<std::uint32_t>(slot);
        return entity::from_bits(world_->entity_at(index).bits());
    }

private:
    std::uint64_t mask_;
    std::uint32_t first_index_;
    const detail::store* world_;
};

} // namespace takt
