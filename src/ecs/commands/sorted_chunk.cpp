#include "sorted_chunk.hpp"

#include "ecs/registry.hpp"

namespace takt::detail {
namespace {

// After a restore, a handle may name an entity that a spawn among these very commands is going to make.
bool may_come_alive(const store& world, entity e) noexcept {
    return e.index() >= world.capacity || e.generation() > (world.generations[e.index()] & ~dead_bit);
}

// Null before the first such spawn.
const spawn_plan* plan_of(const registry& world, const command_kind& kind) noexcept {
    return static_cast<const spawn_plan*>(world.types.keys.find(static_cast<const void*>(kind.types), kind.bucket));
}

static_assert(static_cast<int>(command_form::add) == 0 && static_cast<int>(command_form::remove) == 1);

} // namespace

std::uint64_t sorted_chunk::sort(const registry& world, chunk& recorded, regions cut) noexcept {
    end = in_order_count = 0;
    has_pending = false;
    const std::size_t size = bytes_in(recorded);
    if (size > most_bytes) return 0;
    std::array<offset*, regions::most> last;
    for (std::size_t region = 0; region != regions::most; ++region) last[region] = &first[region];
    std::uint64_t used = 0;
    ordered* free = in_order.data();
    std::size_t for_the_caller = 0; // bytes of adds and removes that no other thread can apply

    std::size_t at = 0;
    for (const command_kind* kind = nullptr; at != size; at += kind->size) {
        const std::byte* const record = recorded.begin() + at;
        const auto here = static_cast<offset>(at);
        const auto target = [record] { return number_at<entity>(record + command_target_offset); };
        kind = kind_at(record);
        if (kind->on_pending) {
            has_pending = true;
            *free++ = {{}, here, command_form::opaque};
        } else if (kind->form <= command_form::remove) {
            const column* const values = column_of(world, *kind);
            // A remove would end the column's uniformity. One comparison, since the form cannot be predicted.
            if (values == nullptr || int{values->uniform} + static_cast<int>(kind->form) > 1) break;
            if (!values->erases_by_mask()) {
                *free++ = {{}, here, command_form::opaque};
                for_the_caller += kind->size;
            } else if (const entity e = target(); world.alive(e)) {
                const std::size_t region = cut.of(e);
                *std::exchange(last[region], &after(here)) = here;
                used |= bit_at(region);
                if (!values->is_open(e.index() / page_slots)) for_the_caller += kind->size;
            } else if (may_come_alive(world, e)) {
                break;
            }
        } else if (kind->form == command_form::destroy) {
            *free++ = {{target().bits()}, here, command_form::destroy};
        } else if (const spawn_plan* how = kind->form == command_form::spawn ? plan_of(world, *kind) : nullptr) {
            *free++ = {{.plan = how}, here, command_form::spawn};
        } else {
            break;
        }
    }
    if (for_the_caller > at / 2) return 0;
    for (offset* link : last) *link = none;
    end = static_cast<offset>(at);
    in_order_count = static_cast<offset>(free - in_order.data());
    return used;
}

} // namespace takt::detail
