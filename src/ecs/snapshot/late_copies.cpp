#include "late_copies.hpp"

#include "snapshot_store.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

// Stays in the first cache until it is written, and repays starting the loop again.
constexpr std::size_t bytes_at_a_time = 8192;

} // namespace

void column::make_awaited_copy() const noexcept { world_.snapshots->filler.fill_column(world_, *this); }

void make_awaited_copy(const page_table& table) noexcept { static_cast<const column&>(table).make_awaited_copy(); }

void copy_while_writing(const parallel_plan& loop, std::uint32_t first, std::uint32_t end,
                        function_ref<void(std::uint32_t, std::uint32_t)> write) {
    const registry& world = registry_of(*loop.found.source->world);
    struct awaited {
        const column* values;
        group_image* const* images;
    };
    awaited columns[max_terms];
    std::size_t count = 0;
    std::size_t page_bytes = 0;
    for (const page_table* table : loop.writes()) {
        if (!table->awaits_copy) continue;
        const auto* values = static_cast<const column*>(table);
        columns[count++] = {values, world.snapshots->columns[values->number].latest.data()};
        page_bytes += values->block_size();
    }
    const auto most_pages = static_cast<std::uint32_t>(1 + bytes_at_a_time / (page_bytes + 1));

    page_copier copier(world.snapshots->filler.past_the_cache());
    while (first != end) {
        const std::uint32_t index = first / group_pages;
        const std::uint32_t pages = std::min({most_pages, end - first, group_pages - first % group_pages});
        const std::uint64_t bits = all_bits >> (group_pages - pages) << (first % group_pages);
        for (const auto& [values, images] : std::span(columns, count))
            if (images[index] != nullptr) image_filler::fill(world, {values, index, bits, images[index]}, copier);
        copier.flush();
        write(first, first + pages);
        first += pages;
    }
}

void note_copied(const parallel_plan& loop) noexcept {
    const image_filler& filler = registry_of(*loop.found.source->world).snapshots->filler;
    for (const page_table* table : loop.writes())
        if (table->awaits_copy) filler.note_filled(*static_cast<const column*>(table), loop.first, loop.end);
}

void finish_snapshot(const store& world) noexcept {
    const registry& self = registry_of(world);
    if (self.snapshots) self.snapshots->filler.finish(self);
}

} // namespace takt::detail
