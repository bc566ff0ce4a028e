// The walks that change a whole value: a deep copy, new entities for a clone, and another order of buckets.

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/values/packed_layout.hpp>

#include <cstring>

namespace takt::detail {
namespace {

// Mirrors `copies_by_parts`, which has made sure that each step is possible. The two may be of two pair types.
bool copy_value(mutable_value to, const_value from) {
    const type_info& type = *to.type;
    if (type.life.empty) return true; // it may share its byte with a neighbour
    if (to.type == from.type && type.life.trivial && type.life.copyable) {
        std::memcpy(to.address, from.address, type.size);
    } else if (to.type == from.type && type.life.assign != nullptr) {
        type.life.assign(to.address, from.address);
    } else if (type.kind == type_kind::converted) {
        if (const std::string cause = stored_copy(from).move_to(to.address); !cause.empty()) fail(cause);
    } else {
        const auto copy_list = [&](mutable_list list) {
            element_cursor rest = const_list{*from.type, from.address}.elements();
            list.assign_in_bulk(
                rest.left(), [](const mutable_block&) { return false; },
                [&](mutable_value element) { return copy_value(element, rest.next()); });
        };
        const auto copy_record = [&](mutable_record record) {
            for (std::size_t i = 0; i != record.size(); ++i)
                copy_value(record[i], const_record{*from.type, from.address}[i]);
            if (type.life.assign_omitted != nullptr) type.life.assign_omitted(to.address, from.address);
        };
        const auto copy_choice = [&](mutable_choice choice) {
            const auto held = const_choice{type, from.address}.held();
            if (!held) fail("a '" + type.display_name() + "' cannot be copied: it " + holds_no_alternative);
            copy_value(choice.select(held->index), held->value);
        };
        walk(to, cases{copy_list, copy_record, copy_choice, [](mutable_scalar) {}, [](mutable_text) {},
                       [](mutable_opaque) {}});
    }
    return true;
}

TAKT_DETAIL_NOINLINE bool is_flat_without_entities(const_value sample) noexcept {
    const packed_layout layout(sample);
    return layout && !layout.has_entities();
}

bool holds_entity(const_value value) {
    const auto has_none = [](const auto& /*name*/, const_value part) { return !holds_entity(part); };
    return walk(value, cases{[](const_scalar scalar) { return scalar.kind() == type_kind::entity; },
                             [](const_list list) {
                                 return !list.for_each([](const_value each) { return !holds_entity(each); });
                             },
                             [&](const_record record) { return !record.for_each(has_none); },
                             [&](const_choice choice) {
                                 const auto held = choice.held();
                                 return held && holds_entity(held->value);
                             },
                             [](const_text) { return false; }, [](const_opaque) { return false; }});
}

/// Calls `inside` on the parts of a value that can be changed in their places: all but keys.
template <class Inside>
void for_each_part(mutable_value value, const Inside& inside) {
    const auto in_list = [&](mutable_list list) {
        if (list.is_map())
            const_list{list.type, list.address}.for_each([&](const_value entry) { return inside(mapped_of(entry)); });
        else if (!list.is_keyed())
            list.for_each(inside);
    };
    walk(value, cases{in_list,
                      [&](mutable_record record) {
                          record.for_each([&](const char*, mutable_value field) { return inside(field); });
                      },
                      [&](mutable_choice choice) {
                          if (const auto held = choice.held()) inside(held->value);
                      },
                      [](mutable_scalar) {}, [](mutable_text) {}, [](mutable_opaque) {}});
}

} // namespace

void construct_by_parts(const type_info& type, void* at, const void* from) {
    type.life.construct(at);
    scope_guard undo([&] { type.life.destroy(at); });
    copy_value({&type, at}, {&type, from});
    undo.dismiss();
}

void for_each_entity_field(const type_info& type, void* value, function_ref<void(entity&)> visit) {
    const auto inside = [&](mutable_value part) {
        for_each_entity_field(*part.type, part.address, visit);
        return true;
    };
    if (type.kind == type_kind::entity) return visit(*static_cast<entity*>(value));
    if (type.kind == type_kind::converted) {
        // Converting back resets what the stored form leaves out, so it is done only where there is a need.
        const stored_copy copy({&type, value});
        if (!holds_entity({copy.get().type, copy.get().address})) return;
        inside(copy.get());
        if (const std::string cause = copy.move_to(value); !cause.empty()) fail(cause);
        return;
    }
    if (form_of(type.kind) == value_form::list) {
        const const_list list{type, value};
        if (list.size() == 0 || (!list.is_keyed() && list.with_element(0, is_flat_without_entities))) return;
        if (list.is_keyed() && !list.for_each([&](const_value each) { return !holds_entity(key_of(list, each)); }))
            return rebuild({type, value}, inside);
    }
    for_each_part({&type, value}, inside);
}

void reorder_unordered(mutable_value value, const void* model) {
    const type_info& type = *value.type;
    if (type.life.trivial) return;
    if (type.kind == type_kind::converted) {
        const auto is_unordered = [](const type_info& part) {
            return part.collection != nullptr && part.collection->unordered;
        };
        if (!find_part(type, is_unordered)) return;
        const stored_copy copy({&type, value.address});
        reorder_unordered(copy.get(), stored_copy({&type, model}).get().address);
        static_cast<void>(copy.move_to(value.address)); // after a refusal it keeps its order
        return;
    }
    const auto in_list = [&](mutable_list list) {
        if (list.element_type().life.trivial && !list.is_keyed()) return;
        if (list.is_keyed() && type.collection->insert == nullptr) return;
        const bool unordered = list.is_keyed() && type.collection->unordered;
        const std::uint64_t unwanted = unordered ? hash_of_order({type, model != nullptr ? model : value.address}) : 0;
        element_cursor models =
            model != nullptr ? const_list{type, model}.elements() : element_cursor({&type, nullptr, 0});
        list.for_each([&](mutable_value element) {
            const const_value other = models.left() != 0 ? models.next() : const_value{element.type, nullptr};
            if (!list.is_map() || other.address == nullptr) {
                reorder_unordered(element, other.address);
            } else { // two types of pair
                for (std::size_t i = 0; i != 2; ++i)
                    reorder_unordered(mutable_record{*element.type, element.address}[i],
                                      const_record{*other.type, other.address}.address_of(i));
            }
            return true;
        });
        if (unordered) reorder(list, unwanted);
    };
    const auto in_record = [&](mutable_record record) {
        for (std::size_t i = 0; i != record.size(); ++i)
            reorder_unordered(record[i], model != nullptr ? const_record{type, model}.address_of(i) : nullptr);
    };
    const auto in_choice = [&](mutable_choice choice) {
        const auto other = model != nullptr ? const_choice{type, model}.held() : std::nullopt;
        if (const auto held = choice.held()) reorder_unordered(held->value, other ? other->value.address : nullptr);
    };
    walk(value,
         cases{in_list, in_record, in_choice, [](mutable_scalar) {}, [](mutable_text) {}, [](mutable_opaque) {}});
}

} // namespace takt::detail
