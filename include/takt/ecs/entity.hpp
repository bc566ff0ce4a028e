#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view> // the lightest header that declares std::hash

namespace takt {

namespace detail {
/// Set in the generation of a slot that holds no entity, and never in a handle.
inline constexpr std::uint32_t dead_bit = 0x8000'0000U;
struct entity_maker;
} // namespace detail

/// A handle to an entity: its index and a generation. Zero is null. A handle whose entity was destroyed stays stale,
/// unless the world is restored to a time before that. Handles sort in iteration order.
class entity {
public:
    constexpr entity() noexcept = default;

    /// The inverse of `bits()`. Bits that no handle can have give null.
    [[nodiscard]] static constexpr entity from_bits(std::uint64_t bits) noexcept {
        entity made;
        if ((bits & detail::dead_bit) == 0) made.bits_ = bits;
        return made;
    }

    [[nodiscard]] constexpr std::uint64_t bits() const noexcept { return bits_; }
    /// Unique among living entities, and small: fit for indexing an array.
    [[nodiscard]] constexpr std::uint32_t index() const noexcept { return static_cast<std::uint32_t>(bits_ >> 32); }
    [[nodiscard]] constexpr std::uint32_t generation() const noexcept { return static_cast<std::uint32_t>(bits_); }

    /// Whether the handle is not null. `world::alive` says whether its entity lives.
    constexpr explicit operator bool() const noexcept { return bits_ != 0; }

    friend constexpr auto operator<=>(entity, entity) noexcept = default;

private:
    friend detail::entity_maker;
    std::uint64_t bits_ = 0;
};

namespace detail {

struct entity_maker {
    static constexpr entity make(std::uint32_t index, std::uint32_t generation) noexcept {
        entity made;
        made.bits_ = std::uint64_t{index} << 32 | generation;
        return made;
    }
};

} // namespace detail
} // namespace takt

/// \cond
template <>
struct std::hash<takt::entity> {
    std::size_t operator()(takt::entity e) const noexcept {
        return static_cast<std::size_t>(std::uint64_t{e.generation()} * 0x9E37'79B9'7F4A'7C15U + e.index());
    }
};
/// \endcond
