#pragma once

#include <takt/gfx/camera.hpp>
#include <takt/gfx/detail/draw_command.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace takt::detail {

/// Sorts commands by layer, keeping their order within one, in time that is linear in their number.
/// It keeps its memory from one picture to the next.
class picture_builder {
public:
    /// `runs` are in serial order. The result is valid until the next call.
    std::span<const batch> build(std::span<const std::span<const draw_command>> runs, const camera& from,
                                 pixel_size screen);

private:
    struct layer {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    void lay_out(std::span<const std::span<const draw_command>> runs);
    void distribute(std::span<const std::span<const draw_command>> runs, const camera& from, pixel_size screen);
    void make_batches();

    std::vector<std::uint32_t> slots_; ///< By rank: a count while laying out, then an index into `layers_`.
    std::vector<std::uint16_t> ranks_; ///< Those in use. All other slots are zero.
    std::vector<layer> layers_;
    std::vector<quad> quads_;
    std::vector<std::uint32_t> materials_; ///< Of each quad: texture and blending.
    std::vector<batch> batches_;
};

} // namespace takt::detail
