#pragma once

// Packs many values of a fixed size at once, with each NaN replaced by the one that stands for all.
// It is the encoder's bulk path, for the elements of a list and for the pages of a column.

#include <takt/base/detail/values/packed_layout.hpp>

namespace takt::detail {

/// The bits of a float or double, with any NaN turned into the positive quiet one without a payload.
template <class Bits>
constexpr Bits canonical_float(Bits bits) noexcept {
    constexpr auto infinity = static_cast<Bits>(sizeof(Bits) == 4 ? 0x7F80'0000U : 0x7FF0'0000'0000'0000U);
    return (bits & ~Bits{0} >> 1) > infinity ? infinity | infinity >> 1 : bits;
}

class canonical_packer {
public:
    /// `sample` is any value of the type, and `count` says how many will be packed at a time, at most.
    canonical_packer(const_value sample, std::size_t count) noexcept;

    /// The other members need it to be valid.
    const packed_layout layout;

    /// Whether the memory of `count` values in a row is their canonical bytes already.
    [[nodiscard]] bool is_canonical(const void* values, std::size_t count) const noexcept {
        return layout.is_dense() && !holds_nan(static_cast<const std::byte*>(values), count);
    }
    /// Writes the canonical bytes of `count` values in a row.
    void pack(const void* values, std::size_t count, std::byte* to) const noexcept {
        layout.pack(values, count, to);
        replace_nans(to, count);
    }
    /// Turns packed bytes into canonical ones.
    void replace_nans(std::byte* packed, std::size_t count) const noexcept;

private:
    static constexpr std::size_t most_mask_words = 512;

    [[nodiscard]] bool holds_nan(const std::byte* packed, std::size_t count) const noexcept;
    [[nodiscard]] bool any_masked_word_is_nan(const std::byte* packed, std::size_t size) const noexcept;
    [[nodiscard]] bool any_field_is_nan(const std::byte* packed, std::size_t count) const noexcept;
    void make_mask() noexcept;

    bool narrow_words_ = false; ///< The packed bytes are whole words of four bytes, and each float is one of those.
    std::size_t mask_words_ = 0;
    /// For some values in a row, by word: not zero for a float, and for the half of a double that has its exponent.
    std::uint32_t mask_[most_mask_words];
};

} // namespace takt::detail
