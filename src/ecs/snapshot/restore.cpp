#include "restorer.hpp"

#include "converted_snapshot.hpp"

#include <algorithm>

namespace takt::detail {

void restorer::match_up() {
    work_.column_sources.clear();
    work_.slot_sources.clear();
    const auto pair = [](auto& sources, std::size_t mine, std::size_t theirs) {
        if (sources.size() <= mine) sources.resize(mine + 1, no_source);
        sources[mine] = theirs;
    };
    type_directory& types = world_.types;
    for (std::size_t i = 0; i != from_.column_ends.size(); ++i) {
        if (!origin_.columns[i].in_snapshots || std::ranges::binary_search(from_.absent_marks, i)) continue;
        if (const column* mine = own_ ? types.columns()[i] : counterpart(origin_.columns[i]))
            pair(work_.column_sources, mine->number, i);
    }
    for (std::size_t i = 0; i != from_.resources.size(); ++i) {
        const image_set& theirs = origin_.resources[i];
        if (from_.resources[i] == nullptr) continue;
        pair(work_.slot_sources,
             own_                                 ? i
             : theirs.of_slot == slot_kind::named ? types.slot_named(theirs.name, theirs.key, theirs.type, true).number
                                                  : types.slot_for(theirs.type, theirs.of_slot).number,
             i);
    }
    for (const packed_column& each : packed_) types.column_for(*each.type);
    if (!own_) {
        work_.shapes.assign(origin_.shapes.size(), 0);
        if (const auto ids = from_.entries_of(0); !ids.empty())
            world_.ids.reserve_groups(ids.back().index + std::size_t{1});
    }
    work_.column_sources.resize(types.columns().size(), no_source);
    work_.slot_sources.resize(types.resources().size(), no_source);
    home_.catch_up(world_);
}

// Null for a baseline whose system this world lacks.
column* restorer::counterpart(const image_set& theirs) {
    if (theirs.of_column == column_kind::living) return &world_.living_column();
    if (theirs.of_column == column_kind::component) return &world_.types.column_for(theirs.type);
    column* marks = world_.types.find_marks(theirs.key);
    if (theirs.of_column == column_kind::baseline) return marks != nullptr ? marks->reader.baseline : nullptr;
    if (marks == nullptr) {
        marks = &world_.types.marks_for(theirs.key, true);
        marks->reader.present = false; // until the restore commits
    }
    return marks;
}

void restorer::match_shape(std::uint32_t theirs) {
    if (own_ || theirs == 0 || work_.shapes[theirs] != 0) return;
    const work_scope numbers(world_.work.numbers);
    for (const std::uint32_t number : origin_.shapes[theirs])
        numbers.push(world_.types.column_for(origin_.columns[number].type).number);
    std::sort(numbers.items().begin(), numbers.items().end());
    work_.shapes[theirs] = world_.ids.shape_for(numbers.items());
}

result<> restore(registry& world, const snapshot_data& from, std::span<const packed_column> packed) {
    if (converted_snapshot::is_needed(world, from))
        return restore(world, converted_snapshot(world, from).data(), packed);
    world.flush_writes(open_writes::end);
    snapshot_store& home = snapshot_store::of(world);
    std::unique_lock mine(home.mutex, std::defer_lock);
    std::unique_lock theirs(from.home->mutex, std::defer_lock);
    if (&home == from.home.get())
        mine.lock();
    else
        std::lock(mine, theirs);
    restorer work(world, from, packed);
    work.match_up();
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    const auto image_named = [&](std::string_view name) -> const external_image* {
        for (std::size_t i = 0; i != from.resources.size(); ++i)
            if (const image_set& kept = from.home->resources[i];
                from.resources[i] != nullptr && kept.of_slot == slot_kind::named && kept.name == name)
                return static_cast<const external_image*>(static_cast<const void*>(from.resources[i]->values));
        return nullptr;
    };
    return world.externals.restore(image_named, [&] {
        work.stage();
        work.commit();
    });
}

} // namespace takt::detail
