#include "retype.hpp"

#include "convert.hpp"
#include "ecs/index/field_indexes.hpp"
#include "ecs/snapshot/snapshot_store.hpp"
#include "ecs/tracking/tracking.hpp"

#include <takt/ecs/reflect.hpp>

#include <list>

namespace takt::detail {

column::column(column&& other) noexcept = default;

// The directory has views of the name. A short one is back at its address, and a long one has kept its memory.
void column::take_over(column&& fresh) noexcept {
    clear();
    fresh.name.swap(name);
    fresh.hooks = hooks;
    fresh.reader = reader;
    fresh.observed = std::move(observed);
    fresh.tracking = std::move(tracking);
    fresh.next_lookup = next_lookup;
    fresh.lookups_end = lookups_end;
    fresh.watched_ = watched_;
    fresh.slow_edits = fresh.slow_edits || watched_;
    std::destroy_at(this);
    std::construct_at(this, std::move(fresh));
    key = key.within(name);
}

resource_slot::resource_slot(resource_slot&& other) noexcept
    : value_slot(std::exchange(static_cast<value_slot&>(other), {})), type(other.type), kind(other.kind),
      state(other.state), plain_data(other.plain_data), number(other.number), name(std::move(other.name)),
      key(other.key.within(name)), needed(other.needed), abandoned(other.abandoned), memory_(other.memory_),
      storage_(std::exchange(other.storage_, nullptr)), aside_(std::exchange(other.aside_, nullptr)) {}

void resource_slot::take_over(resource_slot&& fresh) noexcept {
    fresh.name.swap(name);
    fresh.keeps_memory = keeps_memory;
    fresh.needed = needed;
    fresh.abandoned = abandoned;
    std::destroy_at(this);
    std::construct_at(this, std::move(fresh));
}

namespace {

/// A column's values in their new type, built aside.
class new_column {
public:
    new_column(registry& world, column& old, const type_info& type)
        : old_(old), fresh_(world, old.number, type, old.kind, old.state, old.key), pages_(&world.memory()) {}
    new_column(const new_column&) = delete;
    new_column& operator=(const new_column&) = delete;
    ~new_column() {
        for (const auto& [page, values] : pages_) fresh_.drop_page(values);
    }

    /// The copies that change detection keeps need not fit.
    result<> stage(const registry& world) {
        result<> outcome;
        old_.for_each_page([&](std::uint32_t page) {
            if (outcome) outcome = stage_page(world, page);
        });
        // A restore and a comparison rely on groups that were open.
        for (std::uint32_t index = 0; index != old_.group_count(); ++index)
            if (old_.uses_group(index)) fresh_.open_group(index);
        return outcome;
    }

    void commit(type_directory& types) noexcept {
        old_.take_over(std::move(fresh_));
        for (const auto& [page, values] : pages_) old_.swap_in(page, values);
        pages_.clear();
        types.forget_keys(static_cast<page_table*>(&old_));
    }

private:
    result<> stage_page(const registry& world, std::uint32_t page) {
        const type_info& type = fresh_.type;
        const std::uint64_t mask = old_.mask(page);
        const borrowed_memory room(static_cast<std::size_t>(std::popcount(mask)) * type.size, type.alignment);
        mutable_block made{&type, room.data(), 0};
        const scope_guard end_them{[&] {
            while (made.count != 0) destroy_value(type, made[--made.count].address);
        }};
        for (std::uint64_t rest = mask; rest != 0; rest &= rest - 1) {
            const std::uint32_t index = page * page_slots + lowest_bit(rest);
            const std::string unfit = construct_converted(made[made.count], {&old_.type, old_.at(index)});
            ++made.count;
            if (unfit.empty() || old_.kind != column_kind::component) continue;
            const entity owner = world.entity_at(index);
            return error{{}, "entity " + to_text({&type_of<entity>(), &owner}), std::string(old_.name) + unfit};
        }
        make_room(pages_);
        pages_.emplace_back(page, fresh_.tag ? cell{mask, nullptr} : fresh_.move_to_page(mask, room.data()));
        return {};
    }

    column& old_;
    column fresh_;
    std::pmr::vector<std::pair<std::uint32_t, cell>> pages_;
};

class new_slot {
public:
    new_slot(registry& world, resource_slot& old, const type_info& type)
        : old_(old), fresh_(world.memory(), type, old.kind, old.name, old.key, old.state, old.number) {}

    result<> stage(const registry& /*world*/) {
        if (old_.value == nullptr) return {};
        temporary_value made(fresh_.type);
        std::string unfit;
        made.make([&](void* at) { unfit = construct_converted({&fresh_.type, at}, {&old_.type, old_.value}); });
        if (!unfit.empty()) return error{{}, {}, std::string(old_.name) + unfit};
        fresh_.set(made.get().address);
        return {};
    }

    void commit(type_directory& types) noexcept {
        old_.take_over(std::move(fresh_));
        types.forget_keys(&old_);
    }

private:
    resource_slot& old_;
    resource_slot fresh_;
};

template <class Staged, class Place>
result<> stage_all(registry& world, std::span<Place* const> places, const type_successors& changes,
                   std::list<Staged>& staged) {
    for (Place* place : places)
        if (const auto change = changes.find(&place->type); change != changes.end())
            if (result<> done = staged.emplace_back(world, *place, *change->second).stage(world); !done) return done;
    return {};
}

// Both know each column by one type. Earlier snapshots keep their store, and are then like another world's.
void forget_snapshots_and_hashes(registry& world) noexcept {
    if (world.snapshots) world.snapshots->end_world();
    world.snapshots.reset();
    world.hash_cache.reset();
    for (const column* values : world.types.columns())
        for (std::uint32_t index = 0; index != values->group_count(); ++index)
            if (values->uses_group(index)) values->groups[index]->add_pending(follower::hash, all_bits);
    for (resource_slot* value : world.types.resources()) value->mark_dirty();
}

} // namespace

result<> retype(registry& world, const type_successors& changes) {
    world.flush_writes(open_writes::end);
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    std::list<new_column> columns;
    std::list<new_slot> slots;
    if (result<> done = stage_all(world, world.types.columns(), changes, columns); !done) return done;
    if (result<> done = stage_all(world, world.types.resources(), changes, slots); !done) return done;
    if (columns.empty() && slots.empty()) return {};

    for (new_column& each : columns) each.commit(world.types);
    for (new_slot& each : slots) each.commit(world.types);
    forget_snapshots_and_hashes(world);
    world.check_uniformity();
    world.note_change();
    world.note_layout();
    return {};
}

} // namespace takt::detail
