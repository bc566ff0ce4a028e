#pragma once

#include <takt/base/detail/prefetch.hpp>
#include <takt/ecs/detail/command_record.hpp>
#include <takt/ecs/detail/operations.hpp>

// The record of `commands::edit`, and how a run of them is applied.
// Their targets lie all over memory, so a batch is looked up first, with its cache misses side by side.
namespace takt::detail {

template <class C, class Target, class Change>
struct edit_action {
    Target target;
    Change change;

    /// A `command_function` for a world that is not null. It may stop before the like records end.
    static void apply_run(store& world, std::byte*& at, const std::byte* end) {
        using record = command_record<edit_action>;
        constexpr std::size_t batch = 128;
        const page_table& table = *table_of<C>(world);
        const revision seen = world.seen_by_loop<true>();
        C* found[batch];
        std::size_t count = 0;
        std::byte* here = at;
        do {
            const entity e = resolve(record::action_at(here)->target);
            found[count] = world.alive(e) ? lookup<C>(table, e.index()) : nullptr;
            prefetch(found[count]);
            here += record::size;
        } while (++count != batch && here != end && kind_at(here) == &record::kind);

        here = at;
        for (std::size_t i = 0; i != count; ++i) {
            edit_action& action = *record::action_at(here);
            at = here += record::size;
            const scope_guard destroy{[&] { end_action(action); }};
            if (found[i] != nullptr) action.change(*found[i]);
            if (world.seen_by_loop<true>() == seen) continue;
            // `change` may have written after an index took its dirty bit. The rest must be looked up again.
            if (const entity e = resolve(action.target); world.alive(e)) static_cast<void>(lookup<C>(table, e.index()));
            return;
        }
    }
};

} // namespace takt::detail
