#include "view.hpp"

#include <takt/gfx/detail/picture_builder.hpp>
#include <takt/jobs/executor.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace takt::detail {
namespace {

constexpr std::size_t rank_count = std::size_t{1} << 16U;

/// A quad's origin and its two sides, on the screen.
template <class View>
TAKT_DETAIL_INLINE std::array<vec2, 3> frame_of(const draw_command& command, const View& world) noexcept {
    const quad& given = command.shape;
    if (command.on_screen) return {given.origin, given.across, given.down};
    return {world.place(given.origin), world.direction(given.across), world.direction(given.down)};
}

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
    const view turned{from, screen};
    const auto with_view = [&](const auto& work) { turned.sin == 0 ? work(upright_view{turned}) : work(turned); };
    for_each_part([&](std::size_t i) { with_view([&](auto world) { count(parts_[i], world); }); });
    const std::size_t total = lay_out(parts);
    for_each_part([&](std::size_t i) { with_view([&](auto world) { distribute(parts_[i], world); }); });
    const std::size_t words = (total + 63) / 64;
    for_each_part([&](std::size_t i) { find_breaks(words * i / parts, words * (i + 1) / parts, total); });
    make_batches(total);
    return batches_;
}

std::size_t picture_builder::cut(run_list runs, unsigned threads) {
    constexpr std::size_t smallest_part = 4096;
    constexpr std::size_t most_parts = 32;
    std::size_t total = 0;
    for (const std::span<const draw_command> run : runs) total += run.size();
    require(total <= UINT32_MAX, "a picture can have 4,294,967,295 quads at most");
    if (quads_.size() < total) quads_.resize(total);
    if (materials_.size() < total) materials_.resize(total);
    if (visible_.size() < total) visible_.resize(total);
    if (breaks_.size() <= total / 64) breaks_.resize(total / 64 + 1);

    const std::size_t wanted = threads == 1 ? 1 : std::min(std::size_t{4} * threads, most_parts);
    const std::size_t parts = std::clamp(total / smallest_part, std::size_t{1}, wanted);
    if (parts_.size() < parts) parts_.resize(parts);
    std::size_t given = 0;
    for (std::size_t i = 0; i < parts; ++i) {
        const std::size_t goal = i + 1 == parts ? total : total / parts * (i + 1);
        std::size_t taken = 0;
        parts_[i].first = given;
        while (given < goal) given += runs[taken++].size();
        parts_[i].runs = runs.first(taken);
        runs = runs.subspan(taken);
    }
    return parts;
}

// Only the quads that touch the screen get a place, so that they end up without gaps.
template <class View>
void picture_builder::count(part& of, const View world) {
    of.places.resize(rank_count);
    std::uint32_t* const places = of.places.data();
    std::uint8_t* visible = visible_.data() + of.first;
    for (const std::uint16_t rank : of.ranks) places[rank] = 0;
    of.ranks.clear();
    for (const std::span<const draw_command> run : of.runs) {
        for (const draw_command& command : run) {
            const auto [origin, across, down] = frame_of(command, world);
            const bool shown = touches_screen(origin, across, down, world.middle);
            *visible++ = shown ? 1 : 0;
            if (!shown) continue;
            if (places[command.rank] == 0) [[unlikely]]
                of.ranks.push_back(command.rank);
            ++places[command.rank];
        }
    }
}

// Returns the number of quads.
std::size_t picture_builder::lay_out(std::size_t parts) {
    const std::span<part> used = std::span(parts_).first(parts);
    rank_listed_.resize(rank_count);
    for (const std::uint16_t rank : ranks_) rank_listed_[rank] = false;
    ranks_.clear();
    for (const part& each : used)
        for (const std::uint16_t rank : each.ranks) {
            if (rank_listed_[rank]) continue;
            ranks_.push_back(rank);
            rank_listed_[rank] = true;
        }
    std::sort(ranks_.begin(), ranks_.end());
    std::uint32_t total = 0;
    for (const std::uint16_t rank : ranks_)
        for (part& each : used)
            if (each.places[rank] != 0) total += std::exchange(each.places[rank], total);
    return total;
}

template <class View>
void picture_builder::distribute(part& of, const View world) {
    std::uint32_t* const places = of.places.data();
    quad* const quads = quads_.data();
    std::uint32_t* const materials = materials_.data();
    const std::uint8_t* visible = visible_.data() + of.first;
    for (const std::span<const draw_command> run : of.runs) {
        for (const draw_command& command : run) {
            if (*visible++ == 0) continue;
            const quad& given = command.shape;
            const auto [origin, across, down] = frame_of(command, world);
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

void picture_builder::find_breaks(std::size_t first_word, std::size_t end_word, std::size_t total) {
    for (std::size_t word = first_word; word != end_word; ++word) {
        const std::size_t begin = std::max<std::size_t>(word * 64, 1);
        const std::size_t end = std::min(word * 64 + 64, total);
        std::uint32_t differences = 0; // mostly none, which a vectorised loop finds out
        for (std::size_t i = begin; i < end; ++i) differences |= materials_[i] ^ materials_[i - 1];
        std::uint64_t bits = 0;
        for (std::size_t i = begin; differences != 0 && i < end; ++i)
            bits |= std::uint64_t{materials_[i] != materials_[i - 1]} << i % 64;
        breaks_[word] = bits;
    }
}

void picture_builder::make_batches(std::size_t total) {
    batches_.clear();
    std::size_t first = 0;
    const auto end_batch = [&](std::size_t last) {
        const std::uint32_t material = materials_[first];
        batches_.push_back(
            {material >> 1U, static_cast<blend_mode>(material & 1U), {quads_.data() + first, last - first}});
        first = last;
    };
    for (std::size_t word = 0; word * 64 < total; ++word)
        for (std::uint64_t bits = breaks_[word]; bits != 0; bits &= bits - 1)
            end_batch(word * 64 + static_cast<std::size_t>(std::countr_zero(bits)));
    if (total != 0) end_batch(total);
}

} // namespace takt::detail
