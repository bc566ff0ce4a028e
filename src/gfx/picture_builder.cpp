#include "view.hpp"

#include <takt/gfx/detail/picture_builder.hpp>

#include <algorithm>
#include <cmath>

namespace takt::detail {
namespace {

/// False also for a quad that is not finite, or whose corners might not be.
bool touches_screen(const quad& q, vec2 middle) noexcept {
    const float width = std::abs(q.across.x) + std::abs(q.down.x);
    const float height = std::abs(q.across.y) + std::abs(q.down.y);
    // Twice the distance between the centres, against the sum of the sizes.
    const float apart_x = std::abs(2 * (q.origin.x - middle.x) + q.across.x + q.down.x);
    const float apart_y = std::abs(2 * (q.origin.y - middle.y) + q.across.y + q.down.y);
    return apart_x < width + 2 * middle.x && apart_y < height + 2 * middle.y && width + height < 1e30f;
}

} // namespace

std::span<const batch> picture_builder::build(std::span<const std::span<const draw_command>> runs, const camera& from,
                                              pixel_size screen) {
    lay_out(runs);
    distribute(runs, from, screen);
    make_batches();
    return batches_;
}

void picture_builder::lay_out(std::span<const std::span<const draw_command>> runs) {
    slots_.resize(std::size_t{1} << 16U);
    for (const std::uint16_t rank : ranks_) slots_[rank] = 0;
    ranks_.clear();
    std::uint32_t* const slots = slots_.data();
    for (const std::span<const draw_command> run : runs) {
        for (const draw_command& command : run) {
            if (slots[command.rank] == 0) [[unlikely]]
                ranks_.push_back(command.rank);
            ++slots[command.rank];
        }
    }
    std::sort(ranks_.begin(), ranks_.end());

    layers_.clear();
    std::size_t total = 0;
    for (const std::uint16_t rank : ranks_) {
        layers_.push_back({total, total});
        total += slots[rank];
        slots[rank] = static_cast<std::uint32_t>(layers_.size() - 1);
    }
    if (quads_.size() < total) quads_.resize(total);
    if (materials_.size() < total) materials_.resize(total);
}

void picture_builder::distribute(std::span<const std::span<const draw_command>> runs, const camera& from,
                                 pixel_size screen) {
    const view world{from, screen};
    const std::uint32_t* const slots = slots_.data();
    layer* const layers = layers_.data();
    quad* const quads = quads_.data();
    std::uint32_t* const materials = materials_.data();
    for (const std::span<const draw_command> run : runs) {
        for (const draw_command& command : run) {
            quad shape = command.shape;
            if (!command.on_screen) {
                shape.origin = world.place(shape.origin);
                shape.across = world.direction(shape.across);
                shape.down = world.direction(shape.down);
            }
            // Written either way and kept by the count, as a branch on visibility is often mispredicted.
            std::size_t& end = layers[slots[command.rank]].end;
            const std::size_t at = end;
            quads[at] = shape;
            materials[at] = (command.texture_id << 1U) | static_cast<std::uint32_t>(command.blend);
            end = at + (touches_screen(shape, world.middle) ? 1 : 0);
        }
    }
}

void picture_builder::make_batches() {
    // Quads that were off the screen left gaps between the layers, which a batch could not span.
    std::size_t count = 0;
    for (const layer& each : layers_) {
        if (each.begin != count) {
            std::copy(quads_.data() + each.begin, quads_.data() + each.end, quads_.data() + count);
            std::copy(materials_.data() + each.begin, materials_.data() + each.end, materials_.data() + count);
        }
        count += each.end - each.begin;
    }

    batches_.clear();
    for (std::size_t first = 0, last = 0; first < count; first = last) {
        const std::uint32_t material = materials_[first];
        while (last < count && materials_[last] == material) ++last;
        batches_.push_back(
            {material >> 1U, static_cast<blend_mode>(material & 1U), {quads_.data() + first, last - first}});
    }
}

} // namespace takt::detail
