// Numbers the cells of a square or a cube along a Hilbert curve, on which any stretch is a compact patch.
// The rebuild of a spatial tree sorts by that number.
#pragma once

#include <takt/base/detail/config.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace takt::detail::spatial {

template <unsigned D>
class hilbert_curve {
public:
    /// How many bits of each coordinate one look-up takes.
    static constexpr unsigned step_bits = D == 2 ? 4 : 2;

    /// Of a cell whose coordinates have `Steps * step_bits` bits.
    template <unsigned Steps>
    TAKT_DETAIL_INLINE static std::uint32_t number(const std::array<std::uint32_t, D>& cell) noexcept {
        static constexpr table steps = make_table();
        std::uint32_t found = 0, state = 0;
        for (unsigned shift = Steps * step_bits; shift != 0;) {
            shift -= step_bits;
            for (unsigned axis = 0; axis != D; ++axis)
                state |= ((cell[axis] >> shift) & ((1U << step_bits) - 1)) << (axis * step_bits);
            const std::uint32_t entry = steps[state];
            found = found << digit_bits | (entry & digit_mask);
            state = entry & ~digit_mask;
        }
        return found;
    }

private:
    static constexpr unsigned digit_bits = D * step_bits, digit_mask = (1U << digit_bits) - 1, corners = 1U << D;
    /// From a state and some bits of each coordinate, to the next state and a digit. A state is how the curve lies in
    /// a cell: the corner at which it enters, and the axis along which it leaves.
    using table = std::array<std::uint16_t, (corners * D) << digit_bits>;

    static constexpr unsigned rotate_left(unsigned corner, unsigned by) noexcept {
        return (corner << by % D | corner >> (D - by % D)) & (corners - 1);
    }

    static constexpr table make_table() noexcept {
        table made{};
        for (unsigned index = 0; index != made.size(); ++index) {
            unsigned entrance = (index >> digit_bits) % corners, exit_axis = (index >> digit_bits) / corners, digit = 0;
            for (unsigned bit = step_bits; bit-- != 0;) {
                unsigned corner = 0;
                for (unsigned axis = 0; axis != D; ++axis) corner |= ((index >> (axis * step_bits + bit)) & 1) << axis;
                // In its standard position the curve takes the corners in the order of the Gray code.
                const unsigned gray = rotate_left(corner ^ entrance, D - 1 - exit_axis);
                const unsigned turn = gray ^ gray >> 1 ^ gray >> 2;
                const unsigned before = turn == 0 ? 0 : turn - 1, even = before & ~1U;
                entrance ^= rotate_left(even ^ even >> 1, exit_axis + 1);
                exit_axis += 1 + (turn == 0 ? 0 : static_cast<unsigned>(std::countr_one(before | 1)));
                exit_axis %= D;
                digit = digit << D | turn;
            }
            made[index] = static_cast<std::uint16_t>((exit_axis * corners + entrance) << digit_bits | digit);
        }
        return made;
    }
};

} // namespace takt::detail::spatial
