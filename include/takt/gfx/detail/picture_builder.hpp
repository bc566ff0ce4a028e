#pragma once

#include <takt/gfx/camera.hpp>
#include <takt/gfx/detail/draw_command.hpp>

#include <cstdint>
#include <span>
#include <vector>

// Sorts the draw commands of a frame into the batches of a picture.
// The presenter runs it after the frame systems.
namespace takt {
class executor;
}

namespace takt::detail {

/// Sorts commands by layer, keeping their order within one, in time that is linear in their number.
/// It keeps its memory from one picture to the next.
class picture_builder {
public:
    using run_list = std::span<const std::span<const draw_command>>;

    /// `runs` are in serial order. The result is valid until the next call, and is the same with any `pool` or none.
    std::span<const draw_batch> build(run_list runs, const camera& from, pixel_size screen, executor* pool = nullptr);

private:
    /// Consecutive runs, which one thread counts and then distributes.
    struct part {
        run_list runs;
        std::size_t first = 0;             ///< How many commands come before its own.
        std::vector<std::uint32_t> places; ///< By rank: a count, and then where that rank's next quad goes.
        std::vector<std::uint16_t> ranks;  ///< Those in use. All other places are zero.
    };

    std::size_t cut(run_list runs, unsigned threads);
    template <class View>
    void count(part& of, View world);
    std::size_t lay_out(std::size_t parts);
    template <class View>
    void distribute(part& of, View world);
    void find_breaks(std::size_t first_word, std::size_t end_word, std::size_t total);
    void make_batches(std::size_t total);

    std::vector<part> parts_;
    std::vector<std::uint8_t> visible_; ///< For each command.
    std::vector<std::uint16_t> ranks_;  ///< Those that any part uses.
    std::vector<bool> rank_listed_;
    std::vector<std::uint64_t> breaks_; ///< A bit for each quad that starts a batch.
    std::vector<quad> quads_;
    std::vector<std::uint32_t> materials_; ///< Of each quad: texture and blending.
    std::vector<draw_batch> batches_;
};

} // namespace takt::detail
