#pragma once

#include <takt/ecs/detail/journal.hpp>
#include <takt/ecs/detail/store.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

// A command is a function pointer followed by an action, which is called with the world.
namespace takt::detail {

/// Applies the record at `at` and the like ones after it, or with a null world drops them. It moves `at` past each
/// record before applying it, so that after an exception the rest can be dropped.
using command_function = void (*)(store* world, std::byte*& at, const std::byte* end);

/// A spawn leaves its entity in its record, for the commands after it. So only `make` is destroyed when it has run.
template <class Make>
struct spawn_action {
    entity made;
    Make make;

    void operator()(store& world) { made = make(world); }
};

template <class Action>
void end_action(Action& action) noexcept {
    action.~Action();
}

template <class Make>
void end_action(spawn_action<Make>& action) noexcept {
    action.make.~Make();
}

template <class Action>
struct command_record {
    static constexpr std::size_t word = sizeof(std::uint64_t);
    static constexpr std::size_t padding = alignof(Action) > word ? alignof(Action) - word : 0;
    static constexpr std::size_t size = word + padding + (sizeof(Action) + word - 1) / word * word;

    static command_function& function_at(std::byte* at) noexcept { return *reinterpret_cast<command_function*>(at); }

    static Action* action_at(std::byte* at) noexcept {
        at += word;
        if constexpr (padding != 0) at += (0 - reinterpret_cast<std::uintptr_t>(at)) % alignof(Action);
        return reinterpret_cast<Action*>(at);
    }

    static void run(store* world, std::byte*& at, const std::byte* end) {
        constexpr bool own_loop = requires { Action::apply_run(*world, at, end); };
        if constexpr (own_loop)
            if (world != nullptr) return Action::apply_run(*world, at, end);
        std::byte* here = at;
        do {
            Action& action = *action_at(here);
            at = here += size;
            const scope_guard destroy{[&] { end_action(action); }};
            if constexpr (!own_loop)
                if (world != nullptr) action(*world);
        } while (here != end && function_at(here) == &run);
    }

    static void skip(store*, std::byte*& at, const std::byte*) { at += size; }
};

/// Returns the record, which stays in place until the journal is cleared.
template <class Action>
TAKT_DETAIL_INLINE std::byte* record_command(const journal& to, Action action) {
    using record = command_record<Action>;
    std::byte* at = to.append(record::size);
    if constexpr (!std::is_nothrow_move_constructible_v<Action>) ::new (at) command_function(&record::skip);
    ::new (record::action_at(at)) Action(std::move(action));
    ::new (at) command_function(&record::run);
    return at;
}

/// Applies a journal of commands in order, or with a null world drops them, and clears it.
void apply_commands(journal& recorded, store* world);

} // namespace takt::detail
