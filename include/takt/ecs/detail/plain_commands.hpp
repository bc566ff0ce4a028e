#pragma once

#include <takt/ecs/detail/command_record.hpp>
#include <takt/ecs/detail/operations.hpp>

#include <bit>
#include <cstring>

// The actions that hold nothing but a target and bytes. `commands` records them wherever it can.
// They are laid out alike, so that the library can read them without their types, and apply them on several threads.
namespace takt::detail {

/// Where in such a record its target is, or the entity that a spawn made, and where its values are.
inline constexpr std::size_t command_target_offset = 8;
inline constexpr std::size_t command_values_offset = 16;

/// Values back to back, without alignment. A tag takes no room.
template <class... C>
class alignas(8) value_bytes {
public:
    TAKT_DETAIL_INLINE void store(const C&... values) noexcept {
        ((is_tag<C> ? nullptr : std::memcpy(bytes_ + offset_of<C>, __builtin_addressof(values), sizeof(C))), ...);
    }

    template <class T>
    TAKT_DETAIL_INLINE T load() const noexcept {
        struct {
            std::byte bytes[sizeof(T)];
        } copy{};
        if constexpr (!is_tag<T>) std::memcpy(&copy, bytes_ + offset_of<T>, sizeof(T));
        return std::bit_cast<T>(copy);
    }

private:
    template <class T>
    static constexpr std::size_t offset_of = [] {
        [[maybe_unused]] bool reached = false;
        std::size_t offset = 0;
        ((reached = reached || std::is_same_v<T, C>, offset += reached || is_tag<C> ? 0 : sizeof(C)), ...);
        return offset;
    }();
    static constexpr std::size_t size = (std::size_t{0} + ... + (is_tag<C> ? 0 : sizeof(C)));

    std::byte bytes_[size != 0 ? size : 1];
};

template <class C, class Target>
struct add_command {
    Target target;
    value_bytes<C> values;

    static constexpr command_kind kind_with(command_function run, std::uint32_t size) noexcept {
        return {run, size, command_form::add, std::is_pointer_v<Target>, type_pack<C>, bucket_of<C>};
    }
    TAKT_DETAIL_INLINE void operator()(store& world) const {
        C value = values.template load<C>();
        add(world, resolve(target), value);
    }
};

template <class C, class Target>
struct remove_command {
    Target target;

    static constexpr command_kind kind_with(command_function run, std::uint32_t size) noexcept {
        return {run, size, command_form::remove, std::is_pointer_v<Target>, type_pack<C>, bucket_of<C>};
    }
    TAKT_DETAIL_INLINE void operator()(store& world) const { remove<C>(world, resolve(target)); }
};

template <class Target>
struct destroy_command {
    Target target;

    static constexpr command_kind kind_with(command_function run, std::uint32_t size) noexcept {
        return {run, size, command_form::destroy, std::is_pointer_v<Target>};
    }
    void operator()(store& world) const { destroy_entity(world, resolve(target)); }
};

template <class... C>
struct spawn_command {
    entity target;
    value_bytes<C...> values;

    static constexpr command_kind kind_with(command_function run, std::uint32_t size) noexcept {
        return {run, size, command_form::spawn, false, type_pack<C...>, pack_bucket<C...>};
    }
    TAKT_DETAIL_INLINE void operator()(store& world) { target = make(world, values.template load<C>()...); }
    TAKT_DETAIL_INLINE static entity make(store& world, C... loaded) { return spawn(world, loaded...); }
};

/// Records an action with values, and returns it.
template <class Action, class Target, class... C>
TAKT_DETAIL_INLINE const Action& record_values(const journal& to, Target target, const C&... values) {
    using record = command_record<Action>;
    static_assert(record::word == command_target_offset &&
                  record::word + offsetof(Action, values) == command_values_offset);
    std::byte* const at = to.append(record::size);
    ::new (at) const command_kind*(&record::kind);
    auto* const action = ::new (record::action_at(at)) Action;
    action->target = target;
    action->values.store(values...);
    return *action;
}

} // namespace takt::detail
