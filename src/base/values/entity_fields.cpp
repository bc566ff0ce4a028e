#include <takt/base/detail/values/packed_layout.hpp>

namespace takt::detail {
namespace {

TAKT_DETAIL_NOINLINE bool may_hold_entities(const mutable_list& list) noexcept {
    element_cursor elements = list.elements();
    if (elements.left() == 0) return false;
    const packed_layout layout(elements.next());
    return !layout || layout.has_entities();
}

} // namespace

void for_each_entity_field(const type_info& type, void* value, function_ref<void(entity&)> visit) {
    const auto inside = [&](mutable_value part) {
        for_each_entity_field(*part.type, part.address, visit);
        return true;
    };
    walk(mutable_value{&type, value},
         cases{[&](mutable_scalar scalar) {
                   if (scalar.kind() == type_kind::entity) visit(*static_cast<entity*>(scalar.address));
               },
               [&](mutable_list list) {
                   if (may_hold_entities(list)) list.for_each(inside);
               },
               [&](mutable_record record) {
                   record.for_each([&](const char*, mutable_value field) { return inside(field); });
               },
               [](mutable_text) {}, [](mutable_opaque) {}});
}

} // namespace takt::detail
