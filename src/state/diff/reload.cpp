#include "reload.hpp"

#include "state/codec/value_codec.hpp"

#include "ecs/storage/values.hpp"
#include "ecs/world_view.hpp"
#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/values/packed_layout.hpp>
#include <takt/ecs/detail/pages.hpp>

#include <cstring>
#include <list>
#include <tuple>

namespace takt::detail {
namespace {

/// Takt's own types hold nothing of the user's, unless they are templates. Of a relation, only links with data do.
bool is_users(const type_info& type) noexcept {
    if (type.id.role == link_role) return !type.life.trivial;
    return type.id.role == 0 && (type.id.name == nullptr || !std::string_view(type.id.name).starts_with("takt.") ||
                                 !type.id.arguments.empty());
}

/// Calls `change` on each value of the state for whose type `wanted(sample)` holds. That is asked before a type's first
/// value.
void change_state(world& in, function_ref<bool(const_value)> wanted, function_ref<void(mutable_value)> change) {
    const world_view view(in);
    for (const column* values : view.columns()) {
        if (!values->state || values->kind != column_kind::component || values->tag || !is_users(values->type))
            continue;
        std::optional<bool> is_wanted;
        values->for_each_page([&](std::uint32_t page) {
            for_each_bit(values->mask(page), [&](unsigned slot) {
                const std::uint32_t index = page * page_slots + slot;
                if (!is_wanted) is_wanted = wanted({&values->type, values->at(index)});
                if (!*is_wanted) return;
                edit_component(in, view.entity_at(index), *values, [&](void* value) {
                    change({&values->type, value});
                    return true;
                });
            });
        });
    }
    for (const resource_slot* slot : view.resources()) {
        if (!slot->state || slot->value == nullptr || !is_users(slot->type) || !wanted({&slot->type, slot->value}))
            continue;
        edit_resource(*slot, [&](void* value) { change({&slot->type, value}); });
    }
}

bool holds_unordered(const_value sample) {
    return find_part(*sample.type,
                     [](const type_info& part) { return part.collection != nullptr && part.collection->unordered; })
        .has_value();
}

bool may_lose_something(const_value sample) {
    const lifetime& life = sample.type->life;
    if (life.trivial)
        if (const packed_layout layout(sample); life.empty || (layout && layout.is_dense())) return false;
    const bool replaceable = life.move_assign != nullptr || life.moves_without_throwing;
    return (life.trivial || (life.construct != nullptr && replaceable)) && codec_obstacle(*sample.type).empty();
}

/// Gives `value` what a save keeps of `from`, which may be the same. False if it could not.
bool reload(mutable_value value, const void* from, bool has_buckets, std::string& bytes) {
    const type_info& type = *value.type;
    bytes.clear();
    if (!encode_value(type, from, bytes)) return false;
    temporary_value loaded(type);
    loaded.make([&](void* at) {
        type.life.construct != nullptr ? type.life.construct(at) : void(std::memset(at, 0, type.size));
    });
    if (std::string_view rest = bytes; !decode_value(type, loaded.get().address, rest)) return false;
    if (has_buckets) reorder_unordered(loaded.get(), from);
    if (type.life.move_assign != nullptr) return type.life.move_assign(value.address, loaded.get().address), true;
    destroy_value(type, value.address);
    move_construct(type, value.address, loaded.get().address);
    return true;
}

void reload_state(world& in) {
    std::string bytes;
    bool has_buckets = false;
    const auto wanted = [&](const_value sample) {
        has_buckets = holds_unordered(sample);
        return may_lose_something(sample);
    };
    change_state(in, wanted, [&](mutable_value value) { reload(value, value.address, has_buckets, bytes); });
}

void reorder_state(world& in) {
    change_state(in, holds_unordered, [](mutable_value value) { reorder_unordered(value, nullptr); });
}

/// Makes the changed form of an input in `to`, which is empty. False if there is none.
bool change_input(mutable_value to, const void* from, value_change change) {
    const const_value input{to.type, from};
    if (std::string bytes; change == value_change::reloaded)
        return may_lose_something(input) && reload(to, from, holds_unordered(input), bytes);
    if (!holds_unordered(input) || !to.type->life.copyable) return false;
    temporary_value copy(*to.type);
    copy.make([&](void* at) { copy_construct(*to.type, at, from); });
    reorder_unordered(copy.get(), from);
    to.type->life.move_assign(to.address, copy.get().address);
    return true;
}

} // namespace

void with_changed_values(world& in, value_change change, function_ref<void()> use) {
    if (change == value_change::none) return use();
    change == value_change::reloaded ? reload_state(in) : reorder_state(in);

    // No restore brings inputs back, so the real ones wait here.
    std::list<std::pair<const resource_slot*, resource_slot>> kept;
    const scope_guard put_back{[&] {
        for (auto& [slot, real] : kept)
            if (real.value != nullptr) slot->type.life.move_assign(slot->value, real.value);
    }};
    for (const resource_slot* slot : world_view(in).resources()) {
        if (slot->kind != slot_kind::input || slot->value == nullptr || slot->type.life.move_assign == nullptr)
            continue;
        temporary_value changed(slot->type);
        if (!change_input(changed.make_default(), slot->value, change)) continue;
        kept.emplace_back(std::piecewise_construct, std::tuple(slot),
                          std::forward_as_tuple(*std::pmr::new_delete_resource(), slot->type))
            .second.set(slot->value);
        slot->type.life.move_assign(slot->value, changed.get().address);
    }
    use();
}

} // namespace takt::detail
