#include "made_storage.hpp"

// Fills the tables of a run-time type.
namespace takt::detail {
namespace made_storages {
namespace {

/// An operation that calls `Function(context, arguments...)`.
template <auto Function, class Context, bool NoThrow, class Result, class... Args>
void bind(basic_operation<NoThrow, Result, Args...>& target, const Context& context) noexcept {
    target = {[](const void* self, Args... arguments) noexcept(NoThrow) -> Result {
                  return Function(*static_cast<const Context*>(self), arguments...);
              },
              &context};
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the argument is a context, which lasts
const type_info& itself(const type_info& type) noexcept { return type; }
bool has_default(const type_info& type) noexcept { return made_of(type) != nullptr || type.life.construct != nullptr; }

/// A type that is its one part under another name.
struct as_part {
    static void to_stored(const made_type& type, const void* object, void* at) {
        copy_construct(type.info, at, object);
    }
    static bool from_stored(const made_type& type, void* stored, void* object, std::string& /*cause*/) {
        if (object != nullptr) move_assign_value(type.info, object, stored);
        return true;
    }
};

unit_info unit_of(const made_type& type) { return type.unit.value_or(unit_info{}); }

template <class Storage>
void bind_life(made_type& type) noexcept {
    lifetime& life = type.info.life;
    bind<&Storage::construct>(life.construct, type);
    if (life.trivial) return;
    bind<&Storage::move>(life.move, type);
    bind<&Storage::move_assign>(life.move_assign, type);
    bind<&Storage::destroy>(life.destroy, type);
    if (!life.copyable) return;
    bind<&Storage::copy>(life.copy, type);
    bind<&Storage::assign>(life.assign, type);
}

template <class Storage>
void bind_sequence(made_type& type) noexcept {
    bind_life<Storage>(type);
    bind<&itself>(type.sequence.element, *type.element);
    bind<&Storage::size>(type.sequence.size, type);
    bind<&Storage::data>(type.sequence.data, type);
    if constexpr (!std::is_same_v<Storage, in_place>)
        if (has_default(*type.element)) bind<&Storage::resize>(type.sequence.resize, type);
    type.info.sequence = &type.sequence;
}

/// A set or a map. Of the kind `list` it is an array of length 0, which no size could express.
void bind_collection(made_type& type) noexcept {
    collection_info& all = type.collection;
    bind_life<on_heap>(type);
    bind<&itself>(all.element, *type.element);
    bind<&itself>(all.held, *type.element);
    bind<&on_heap::size>(all.size, type);
    bind<&on_heap::gather>(all.gather, type);
    type.info.collection = &all;
    all.fixed = type.info.kind == type_kind::list;
    if (all.fixed) return;
    bind<&on_heap::clear>(all.clear, type);
    bind<&on_heap::insert>(all.insert, type);
    bind<&on_heap::take>(all.take, type);
}

void bind_fields(made_type& type) {
    bind_life<in_place>(type);
    if (type.info.kind == type_kind::converted) {
        bind<&itself>(type.conversion.stored, *type.parts.front().type);
        bind<&as_part::to_stored>(type.conversion.to_stored, type);
        bind<&as_part::from_stored>(type.conversion.from_stored, type);
        type.info.conversion = &type.conversion;
        return;
    }
    for (const made_part& part : type.parts) {
        field_info& field = type.field_table.emplace_back(field_info{part.name.c_str(), nullptr, nullptr});
        bind<&itself>(field.type, *part.type);
        bind<&in_place::field>(field.address_in, part);
    }
    type.info.fields = type.field_table;
    if (type.element == nullptr) return;
    bind<&itself>(type.argument.type, *type.element);
    type.info.id.arguments = {&type.argument, 1};
}

void bind_alternatives(made_type& type) {
    bind_life<in_box>(type);
    for (const made_part& part : type.parts) {
        alternative_info& alternative = type.alternative_table.emplace_back();
        alternative.name = part.name.c_str();
        bind<&itself>(alternative.type, *part.type);
        bind<&in_box::find>(alternative.find, part);
        bind<&in_box::select>(alternative.make, part);
    }
    type.choice.alternatives = type.alternative_table;
    type.info.choice = &type.choice;
}

void bind_scalar(made_type& type) {
    bind_life<in_place>(type);
    for (const enumerator_definition& each : type.enumerators)
        type.enumerator_table.push_back({each.name.c_str(), each.value});
    type.info.enumerators = type.enumerator_table;
    if (type.unit) bind<&unit_of>(type.info.unit, type);
}

} // namespace
} // namespace made_storages

void assign_value(const type_info& type, void* to, const void* from) {
    if (type.life.trivial) return void(std::memmove(to, from, type.size));
    if (type.life.assign != nullptr) return type.life.assign(to, from);
    temporary_value copy(type);
    made_storages::move_assign_value(type, to, copy.make([&](void* at) { type.life.copy(at, from); }).address);
}

void bind_operations(made_type& type) {
    using namespace made_storages;
    switch (type.storage) {
    case made_storage::scalar: return bind_scalar(type);
    case made_storage::fields: return bind_fields(type);
    case made_storage::array: return bind_sequence<in_place>(type);
    case made_storage::optional: return bind_sequence<with_flag>(type);
    case made_storage::links: return bind_sequence<as_links>(type);
    case made_storage::box: return bind_alternatives(type);
    case made_storage::vector:
        return has_sequence_info(type.info.kind) ? bind_sequence<on_heap>(type) : bind_collection(type);
    }
}

} // namespace takt::detail
