#include "ecs/edit/edit.hpp"

#include <takt/ecs/by_name.hpp>
#include <takt/ecs/dynamic_commands.hpp>
#include <takt/ecs/dynamic_relation.hpp>

#include <algorithm>
#include <memory>

// A run-time command is one record of any size: its kind, a `dynamic_command`, the list of its types, the list of its
// values' addresses, and those values.
namespace takt {
namespace detail {
namespace {

enum class verb : std::uint8_t { none, spawn, destroy, add, remove, link, unlink_one, unlink_all };

struct recorded_target {
    entity known;
    const entity* spawned = nullptr;

    [[nodiscard]] entity get() const noexcept { return spawned != nullptr ? *spawned : known; }
};

struct dynamic_command {
    verb what; ///< `none` until all its values are made.
    std::size_t size;
    std::size_t count;
    recorded_target first;
    recorded_target second;
    entity made = {};

    [[nodiscard]] const type_info** types() noexcept { return reinterpret_cast<const type_info**>(this + 1); }
    /// Null where there is no value.
    [[nodiscard]] void** values() noexcept { return static_cast<void**>(static_cast<void*>(types() + count)); }
};

constexpr std::size_t record_word = sizeof(std::uint64_t);

void require_applied(const result<bool>& outcome) {
    if (!outcome) fail(outcome.error().message());
}

void apply_command(dynamic_command& command, store& in) {
    const entity first = command.first.get();
    const entity second = command.second.get();
    world& front = *registry_of(in).front;
    if (command.what != verb::spawn && !in.alive(first)) return;
    switch (command.what) {
    case verb::none: break;
    case verb::spawn: command.made = spawn_values(in, {command.types(), command.count}, command.values()); break;
    case verb::destroy: destroy_entity(in, first); break;
    case verb::add: add_value(in, first, *command.types()[0], command.values()[0]); break;
    case verb::remove: remove_value(in, first, *command.types()[0]); break;
    case verb::link:
        if (in.alive(second))
            require_applied(link_entities(front, *command.types()[0], first, second, command.values()[0]));
        break;
    case verb::unlink_one:
        if (in.alive(second)) require_applied(unlink_entities(front, *command.types()[0], first, second));
        break;
    case verb::unlink_all: require_applied(unlink_entities(front, *command.types()[0], first)); break;
    }
}

void run_dynamic_command(store* world, std::byte*& at, const std::byte* /*end*/) {
    dynamic_command& command = *reinterpret_cast<dynamic_command*>(at + record_word);
    at += command.size;
    const scope_guard destroy{[&] {
        for (std::size_t i = 0; i != command.count; ++i)
            if (command.values()[i] != nullptr) destroy_value(*command.types()[i], command.values()[i]);
    }};
    if (world != nullptr) apply_command(command, *world);
}

constexpr command_kind dynamic_kind{&run_dynamic_command};

/// With `defaults`, a view without an address gets the default value. Otherwise it stays without one.
dynamic_command& record_dynamic(const journal& to, verb what, recorded_target first, recorded_target second,
                                std::span<const value_view> values, bool defaults) {
    const auto has_value = [&](const value_view& each) { return defaults || each.value != nullptr; };
    const std::size_t lists = record_word + sizeof(dynamic_command) + values.size() * 2 * sizeof(void*);
    std::size_t size = lists;
    for (const value_view& each : values)
        if (has_value(each)) size += std::size_t{each.type->size} + each.type->alignment - 1;
    size = (size + record_word - 1) / record_word * record_word;

    std::byte* const at = to.append(size);
    ::new (at) const command_kind*(&dynamic_kind);
    auto& command = *::new (at + record_word) dynamic_command{verb::none, size, values.size(), first, second};
    std::uninitialized_fill_n(command.values(), values.size(), nullptr);
    void* next = at + lists;
    std::size_t room = size - lists;
    for (std::size_t i = 0; i != values.size(); ++i) {
        const type_info& type = *(command.types()[i] = values[i].type);
        if (!has_value(values[i])) continue;
        std::align(type.alignment, type.size, next, room);
        values[i].value != nullptr ? copy_construct(type, next, values[i].value) : type.life.construct(next);
        command.values()[i] = std::exchange(next, static_cast<std::byte*>(next) + type.size);
        room -= type.size;
    }
    command.what = what;
    return command;
}

void require_addable(const type_info* type) {
    require(type != nullptr, "a component needs a type");
    if (type->id.role != ordinary_role && type->id.role != name_role)
        refuse("it is kept by the world: change a relation with link and unlink", type);
}

void require_component(const value_view& component) {
    require_addable(component.type);
    const lifetime& life = component.type->life;
    if (component.value != nullptr ? !life.copyable
                                   : life.construct == nullptr || (!life.trivial && life.move == nullptr))
        refuse(component.value != nullptr ? "a command copies its value, and this type cannot be copied"
                                          : "it has no default value that can be moved",
               component.type);
}

void require_relation(const type_info& type) {
    if (!is_relation(type)) refuse("a relation is a described struct without fields, or one with many_targets", &type);
}

} // namespace
} // namespace detail

class dynamic_commands::recorder {
public:
    static detail::recorded_target keep(const commands& to, const target& e) {
        return {e.entity_, to.keep(e.pending_)};
    }

    static void record(const commands& to, detail::verb what, const target& first, const target& second = {},
                       value_view value = {}) {
        detail::record_dynamic(*to.journal_, what, keep(to, first), keep(to, second),
                               {&value, value.type != nullptr ? 1U : 0U}, what == detail::verb::add);
    }
};

pending dynamic_commands::spawn(std::span<const value_view> components) const {
    for (std::size_t i = 0; i != components.size(); ++i) {
        detail::require_component(components[i]);
        for (const value_view& earlier : components.first(i))
            if (detail::same_type(*earlier.type, *components[i].type))
                detail::refuse("it is named twice", earlier.type);
    }
    return {&detail::record_dynamic(*to_.journal_, detail::verb::spawn, {}, {}, components, true).made, *to_.journal_};
}

void dynamic_commands::destroy(const target& e) const { recorder::record(to_, detail::verb::destroy, e); }

void dynamic_commands::add(const target& e, value_view component) const {
    detail::require_component(component);
    recorder::record(to_, detail::verb::add, e, {}, component);
}

void dynamic_commands::remove(const target& e, const type_info& component) const {
    detail::require_addable(&component);
    recorder::record(to_, detail::verb::remove, e, {}, {&component});
}

void dynamic_commands::link(const type_info& relation, const target& source, const target& to, const void* data) const {
    detail::require_relation(relation);
    recorder::record(to_, detail::verb::link, source, to, {&relation, relation.life.empty ? nullptr : data});
}

void dynamic_commands::unlink(const type_info& relation, const target& source) const {
    detail::require_relation(relation);
    recorder::record(to_, detail::verb::unlink_all, source, {}, {&relation});
}

void dynamic_commands::unlink(const type_info& relation, const target& source, const target& from) const {
    detail::require_relation(relation);
    recorder::record(to_, detail::verb::unlink_one, source, from, {&relation});
}

} // namespace takt
