#pragma once

#include <takt/ecs/detail/journal.hpp>
#include <takt/ecs/detail/store.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

// A command is a pointer to its kind, followed by an action, which is called with the world.
// `commands` records them, and `apply_commands` runs them.
namespace takt::detail {

/// Applies the record at `at` and the like ones after it, or with a null world drops them. It moves `at` past each
/// record before applying it, so that after an exception the rest can be dropped.
using command_function = void (*)(store* world, std::byte*& at, const std::byte* end);

/// What a command does, as far as the library can tell without running it. See plain_commands.hpp.
enum class command_form : std::uint8_t { add, remove, destroy, spawn, opaque };

/// What all records of one type of action have in common.
struct command_kind {
    command_function run;
    std::uint32_t size = 0; ///< Of a record. This and what follows mean nothing for an opaque one.
    command_form form = command_form::opaque;
    bool on_pending = false;
    const type_info* const* types = nullptr; ///< A `type_pack`.
    std::uint32_t bucket = 0;                ///< The `pack_bucket` of a spawn, and else the type's own.
};

inline const command_kind* kind_at(const std::byte* record) noexcept {
    return *reinterpret_cast<const command_kind* const*>(record);
}

/// A command's target: an entity, or where an earlier spawn leaves one.
inline entity resolve(entity e) noexcept { return e; }
inline entity resolve(const entity* e) noexcept { return e != nullptr ? *e : entity{}; }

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
        } while (here != end && kind_at(here) == &kind);
    }

    static constexpr command_kind kind = [] {
        if constexpr (requires { Action::kind_with(&run, size); })
            return Action::kind_with(&run, size);
        else
            return command_kind{&run};
    }();
};

/// Stands in a record whose action could not be made.
template <std::size_t Size>
inline constexpr command_kind skipped_command{[](store*, std::byte*& at, const std::byte*) { at += Size; }};

/// Returns the record, which stays in place until the journal is cleared.
template <class Action>
TAKT_DETAIL_INLINE std::byte* record_command(const journal& to, Action action) {
    using record = command_record<Action>;
    std::byte* at = to.append(record::size);
    if constexpr (!std::is_nothrow_move_constructible_v<Action>)
        ::new (at) const command_kind*(&skipped_command<record::size>);
    ::new (record::action_at(at)) Action(std::move(action));
    ::new (at) const command_kind*(&record::kind);
    return at;
}

/// Applies a journal of commands in order, or with a null world drops them, and clears it.
void apply_commands(journal& recorded, store* world);

} // namespace takt::detail
