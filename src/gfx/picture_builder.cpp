#include "view.hpp"

#include <takt/gfx/detail/picture_builder.hpp>
#include <takt/jobs/executor.hpp>

#include <algorithm>
#include <cmath>

namespace takt::detail {
namespace {

/// False also for a quad that is not finite, or whose corners might not be.
bool touches_screen(vec2 origin, vec2 across, vec2 down, vec2 middle) noexcept {
    const float width = std::abs(across.x) + std::abs(down.x);
    const float height = std::abs(across.y) + std::abs(down.y);
    if (!(width + height < 1e30f)) return false;
    if (std::abs(origin.x - middle.x) < middle.x && std::abs(origin.y - middle.y) < middle.y) return true;
    // Twice the distance between the centres, against the sum of the sizes.
    const float apart_x = std::abs(2 * (origin.x - middle.x) + across.x + down.x);
    const float apart_y = std::abs(2 * (origin.y - middle.y) + across.y + down.y);
    return apart_x < width + 2 * middle.x && apart_y < height + 2 * middle.y;
}

} // namespace

std::span<const draw_batch> picture_builder::build(run_list runs, const camera& from, pixel_size screen,
                                                   executor* pool) {
    const std::size_t parts = cut(runs, pool != nullptr ? pool->thread_count() : 1);
    const auto for_each_part = [&](const auto& work) {
        if (parts == 1)
            work(0);
        else
            pool->parallel_for(parts, work);
    };
    for_each_part([&](std::size_t i) { count(parts_[i]); });
    lay_out(parts);
    const view turned{from, screen};
    for_each_part([&](std::size_t i) {
        if (turned.sin == 0)
            distribute(parts_[i], upright_view{turned});
        else
            distribute(parts_[i], turned);
    });
    make_batches();
    return batches_;
}

std::size_t picture_builder::cut(run_list runs, unsigned threads) {
    constexpr std::size_t smallest_part = 4096;
    constexpr std::size_t most_parts = 16;
    std::size_t total = 0;
    for (const std::span<const draw_command> run : runs) total += run.size();
    require(total <= UINT32_MAX, "a picture can have 4,294,967,295 quads at most");
    if (quads_.size() < total) quads_.resize(total);
    if (materials_.size() < total) materials_.resize(total);

    const std::size_t wanted = threads == 1 ? 1 : std::min(std::size_t{4} * threads, most_parts);
    const std::size_t parts = std::clamp(total / smallest_part, std::size_t{1}, wanted);
    if (parts_.size() < parts) parts_.resize(parts);
    std::size_t given = 0;
    for (std::size_t i = 0; i < parts; ++i) {
        const std::size_t goal = i + 1 == parts ? total : total / parts * (i + 1);
        std::size_t taken = 0;
        while (given < goal) given += runs[taken++].size();
        parts_[i].runs = runs.first(taken);
        runs = runs.subspan(taken);
    }
    return parts;
}

void picture_builder::count(part& of) {
    of.places.resize(std::size_t{1} << 16U);
    std::uint32_t* const places = of.places.data();
    for (const std::uint16_t rank : of.ranks) places[rank] = 0;
    of.ranks.clear();
    for (const std::span<const draw_command> run : of.runs) {
        for (const draw_command& command : run) {
            if (places[command.rank] == 0) [[unlikely]]
                of.ranks.push_back(command.rank);
            ++places[command.rank];
        }
    }
}

void picture_builder::lay_out(std::size_t parts) {
    segments_.clear();
    for (std::size_t i = 0; i < parts; ++i)
        for (const std::uint16_t rank : parts_[i].ranks) segments_.push_back({rank, static_cast<std::uint16_t>(i), 0});
    std::sort(segments_.begin(), segments_.end(),
              [](const segment& a, const segment& b) { return a.rank != b.rank ? a.rank < b.rank : a.part < b.part; });
    std::uint32_t total = 0;
    for (segment& each : segments_) {
        each.begin = total;
        total += std::exchange(parts_[each.part].places[each.rank], each.begin);
    }
}

template <class View>
void picture_builder::distribute(part& of, const View world) {
    std::uint32_t* const places = of.places.data();
    quad* const quads = quads_.data();
    std::uint32_t* const materials = materials_.data();
    for (const std::span<const draw_command> run : of.runs) {
        for (const draw_command& command : run) {
            const quad& given = command.shape;
            const vec2 origin = command.on_screen ? given.origin : world.place(given.origin);
            const vec2 across = command.on_screen ? given.across : world.direction(given.across);
            const vec2 down = command.on_screen ? given.down : world.direction(given.down);
            if (!touches_screen(origin, across, down, world.middle)) continue;
            const std::size_t at = places[command.rank]++;
            // Field by field: building a quad and copying it stalls on the stores that built it.
            quad& shape = quads[at];
            shape.origin = origin;
            shape.across = across;
            shape.down = down;
            shape.source = given.source;
            shape.tint = given.tint;
            materials[at] = (command.texture_id << 1U) | static_cast<std::uint32_t>(command.blend);
        }
    }
}

void picture_builder::make_batches() {
    // Quads that were off the screen left gaps between the segments, which a batch could not span.
    std::size_t kept = 0;
    for (const segment& each : segments_) {
        const std::uint32_t end = parts_[each.part].places[each.rank];
        if (each.begin != kept) {
            std::copy(quads_.data() + each.begin, quads_.data() + end, quads_.data() + kept);
            std::copy(materials_.data() + each.begin, materials_.data() + end, materials_.data() + kept);
        }
        kept += end - each.begin;
    }

    batches_.clear();
    for (std::size_t first = 0, last = 0; first < kept; first = last) {
        const std::uint32_t material = materials_[first];
        while (last < kept && materials_[last] == material) ++last;
        batches_.push_back(
            {material >> 1U, static_cast<blend_mode>(material & 1U), {quads_.data() + first, last - first}});
    }
}

} // namespace takt::detail
