#include "views.hpp"

#include "ecs/reflect/value_text.hpp"
#include "ext/lua/interpreter.hpp"
#include "ext/lua/sandbox/library.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/ecs/reflect.hpp>

namespace takt::detail::scripting {
namespace {

/// In the registry: for each view of an element of a map, its key.
constexpr const char* map_keys_key = "takt.map_keys";

std::uint32_t check_view(lua_State* lua, int index) {
    const auto number = reinterpret_cast<std::uintptr_t>(lua_touserdata(lua, index));
    luaL_argexpected(lua, lua_islightuserdata(lua, index) && number < interpreter::of(lua).views.size(), index, "view");
    return static_cast<std::uint32_t>(number);
}

std::uint32_t add_view(lua_State* lua, const view_record& view) {
    interpreter& owner = interpreter::of(lua);
    owner.hold_memory(lua, sizeof view);
    owner.views.push_back(view);
    lua_pushlightuserdata(lua, reinterpret_cast<void*>(owner.views.size() - 1));
    return static_cast<std::uint32_t>(owner.views.size() - 1);
}

/// The element of a set or map whose key is at `index`. Its address is null if there is none.
const_value find_element(lua_State* lua, const_list keyed, int index) {
    const made_value key(lua, index, key_type_of(keyed), "a key");
    sandbox::of(lua).charge(lua, keyed.size());
    const_value found{nullptr, nullptr};
    keyed.for_each([&](const_value element) {
        if (equal_values(*key.get().type, key_of(keyed, element).address, key.get().address)) found = element;
        return found.address == nullptr;
    });
    return found;
}

/// False if the part is gone.
template <class Void>
bool with_part_of(lua_State* lua, basic_value<Void> outer, std::uint32_t view,
                  function_ref<void(basic_value<Void>)> use) {
    const std::size_t part = interpreter::of(lua).views[view].part;
    const basic_list<Void> list{*outer.type, outer.address};
    if (outer.type->kind == type_kind::structure) {
        use(basic_record<Void>{*outer.type, outer.address}[part]);
    } else if (outer.type->kind == type_kind::variant) {
        const auto held = basic_choice<Void>{*outer.type, outer.address}.held();
        if (!held || held->index != part) return false;
        use(held->value);
    } else if (list.is_map()) {
        lua_getfield(lua, LUA_REGISTRYINDEX, map_keys_key);
        lua_rawgeti(lua, -1, view);
        const const_value element = find_element(lua, {*outer.type, outer.address}, -1);
        lua_pop(lua, 2);
        if (element.address == nullptr) return false;
        use({mapped_of(element).type, mapped_of(element).address});
    } else {
        if (part >= list.size()) return false;
        list.with_element(part, use);
    }
    return true;
}

/// Lends `use` what a view stands for, unwrapped. No Lua code may run meanwhile.
template <class Void>
void reach(lua_State* lua, std::uint32_t number, function_ref<void(basic_value<Void>)> use) {
    const auto refuse = [&] { throw_error(lua, "this part is gone: what held it has shrunk or changed since"); };
    const auto use_unwrapped = [&](basic_value<Void> value) {
        unwrap(lua, value, function_ref<void(basic_value<Void>)>([&](basic_value<Void> inner) {
                   inner.address != nullptr ? use(inner) : refuse();
               }));
    };
    const view_record view = interpreter::of(lua).views[number];
    if (view.address != nullptr) return use_unwrapped({view.type, view.address});
    reach<Void>(lua, view.parent, [&](basic_value<Void> outer) {
        if (!with_part_of<Void>(lua, outer, number, use_unwrapped)) refuse();
    });
}

/// Pushes a number or a string as it is, and the rest as a view.
void push_part(lua_State* lua, std::uint32_t parent, std::size_t part, const_value value) {
    const view_record outer = interpreter::of(lua).views[parent];
    unwrap(lua, value, [&](const_value inner) {
        const value_form form = form_of(inner.type->kind);
        if (form == value_form::opaque) throw_error(lua, "'" + inner.type->display_name() + "' is not described");
        if (inner.address == nullptr) return lua_pushnil(lua);
        if (form == value_form::scalar || form == value_form::text) return push_copy(lua, inner);
        if (outer.depth == deepest_value) throw_error(lua, "the value is nested too deeply");
        const bool stays = outer.address != nullptr && outer.type->kind == type_kind::structure;
        add_view(lua, {value.type, stays ? const_cast<void*>(value.address) : nullptr, parent,
                       static_cast<std::uint32_t>(part), static_cast<std::uint8_t>(outer.depth + 1), outer.writable});
    });
}

/// The position of the field or alternative that the second argument names.
std::size_t check_name(lua_State* lua, const type_info& type) {
    const std::string_view name = lua_type(lua, 2) == LUA_TSTRING ? string_at(lua, 2) : luaL_typename(lua, 2);
    if (type.kind == type_kind::structure) {
        if (const auto found = const_record{type, nullptr}.find(name)) return *found;
        throw_error(lua, no_such_field(type, name));
    }
    if (type.kind == type_kind::variant) {
        const const_choice choice{type, nullptr};
        if (const auto found = choice.find(name)) return *found;
        throw_error(lua, in_quotes(name) + " is not one of: " + choice.names());
    }
    if (name != "value") throw_error(lua, "'" + type.display_name() + "' is no struct: its one field is 'value'");
    return 0;
}

/// From 0. One that is no position at all is past every list.
std::uint64_t check_position(lua_State* lua) {
    int is_whole = 0;
    const lua_Integer position = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointegerx(lua, 2, &is_whole) : 0;
    if (is_whole == 0) throw_error(lua, "a list takes whole numbers from 1 as its indices");
    return static_cast<std::uint64_t>(position) - 1;
}

void read_element(lua_State* lua, std::uint32_t view, const_list list) {
    if (!list.is_keyed()) {
        const std::uint64_t position = check_position(lua);
        if (position >= list.size()) return lua_pushnil(lua);
        const auto at = static_cast<std::size_t>(position);
        return list.with_element(at, [&](const_value element) { push_part(lua, view, at, element); });
    }
    const const_value element = find_element(lua, list, 2);
    if (element.address == nullptr) return lua_pushnil(lua);
    if (!list.is_map()) return lua_pushboolean(lua, 1);
    push_part(lua, view, 0, {mapped_of(element).type, mapped_of(element).address});
    if (!lua_islightuserdata(lua, -1)) return;
    lua_getfield(lua, LUA_REGISTRYINDEX, map_keys_key);
    push_copy(lua, key_of(list, element));
    lua_rawseti(lua, -2, check_view(lua, -3));
    lua_pop(lua, 1);
}

/// Null unless the second argument names a number that lies in the view's struct: the usual case, which is kept short.
mutable_value plain_field(lua_State* lua, const view_record& view) {
    if (view.address == nullptr || view.type->kind != type_kind::structure) return {nullptr, nullptr};
    const mutable_value field = mutable_record{*view.type, view.address}[check_name(lua, *view.type)];
    return form_of(field.type->kind) == value_form::scalar ? field : mutable_value{nullptr, nullptr};
}

int read_view(lua_State* lua) {
    const std::uint32_t view = check_view(lua, 1);
    if (const mutable_value field = plain_field(lua, interpreter::of(lua).views[view]); field.type != nullptr) {
        push_scalar(lua, {field.type, field.address});
        return 1;
    }
    reach<const void>(lua, view, [&](const_value value) {
        const value_form form = form_of(value.type->kind);
        if (form == value_form::list) return read_element(lua, view, {*value.type, value.address});
        const std::size_t part = check_name(lua, *value.type);
        if (form == value_form::record)
            return push_part(lua, view, part, const_record{*value.type, value.address}[part]);
        if (form != value_form::choice) return push_copy(lua, value);
        const auto held = const_choice{*value.type, value.address}.held();
        held && held->index == part ? push_part(lua, view, part, held->value) : lua_pushnil(lua);
    });
    return 1;
}

void write_keyed(lua_State* lua, mutable_list list) {
    if (!list.can_resize()) throw_error(lua, "the elements of this container cannot be made");
    const made_value key(lua, 2, key_type_of({list.type, list.address}), "a key", value_role::key);
    const const_value old = find_element(lua, {list.type, list.address}, 2);
    if (list.is_map() ? lua_isnil(lua, 3) : lua_toboolean(lua, 3) == 0) {
        if (old.address == nullptr) return;
        return rebuild(list, [&](mutable_value element) {
            const mutable_value its = list.is_map() ? mutable_record{*element.type, element.address}[0] : element;
            return !equal_values(*its.type, its.address, key.get().address);
        });
    }
    std::optional<made_value> mapped;
    if (list.is_map()) mapped.emplace(lua, 3, list.element_type().fields[1].type(), "the element");
    if (old.address != nullptr) return mapped ? mapped->move_to(mapped_of(old)) : void();
    sandbox::of(lua).hold_memory(lua, 32 + list.element_type().size);
    insert_element(list, [&](mutable_value element) {
        const mutable_record pair{*element.type, element.address};
        key.move_to(mapped ? pair[0] : element);
        if (mapped) mapped->move_to(pair[1]);
        return true;
    });
}

void write_element(lua_State* lua, mutable_list list) {
    if (list.is_keyed()) return write_keyed(lua, list);
    const std::uint64_t position = check_position(lua);
    const std::size_t size = list.size();
    if (lua_isnil(lua, 3) && list.can_resize() && position < size && position + 1 == size)
        return list.truncate(size - 1);
    if (position > size || (position == size && !list.can_resize()))
        throw_error(lua, "index " + std::string(push_text(lua, 2)) + " is outside a list of " + std::to_string(size));
    if (position == size && lua_isnil(lua, 3)) return;
    const made_value element(lua, 3, list.element_type(), "the element");
    if (position == size) sandbox::of(lua).hold_memory(lua, list.element_type().size);
    list.put(static_cast<std::size_t>(position), [&](mutable_value place) { element.move_to(place); });
}

int write_view(lua_State* lua) {
    const std::uint32_t number = check_view(lua, 1);
    const view_record& view = interpreter::of(lua).views[number];
    if (!view.writable)
        throw_error(lua, "cannot write to this '" + view.type->display_name() + "': the system only reads it");
    if (const mutable_value field = plain_field(lua, view); field.type != nullptr) {
        write_scalar(lua, 3, field, string_at(lua, 2));
        return 0;
    }
    reach<void>(lua, number, [&](mutable_value value) {
        const value_form form = form_of(value.type->kind);
        if (form == value_form::list) return write_element(lua, {*value.type, value.address});
        const std::size_t part = check_name(lua, *value.type);
        const std::string_view name = string_at(lua, 2);
        if (form == value_form::choice) {
            const mutable_choice choice{*value.type, value.address};
            const made_value alternative(lua, 3, choice.alternative_type(part), name);
            return alternative.move_to(choice.select(part));
        }
        if (form == value_form::record) value = mutable_record{*value.type, value.address}[part];
        made_value(lua, 3, *value.type, name).move_to(value);
    });
    return 0;
}

int view_length(lua_State* lua) {
    reach<const void>(lua, check_view(lua, 1), [&](const_value value) {
        if (form_of(value.type->kind) != value_form::list)
            throw_error(lua, "'" + value.type->display_name() + "' is no list, so it has no length");
        lua_pushinteger(lua, static_cast<lua_Integer>(const_list{*value.type, value.address}.size()));
    });
    return 1;
}

/// Its upvalues are the view and an iterator over a copy. The values are the view's own, so that they can be written.
int next_part(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) return 1;
    lua_pushvalue(lua, -1);
    lua_gettable(lua, lua_upvalueindex(1));
    return 2;
}

int view_pairs(lua_State* lua) {
    lua_settop(lua, 1);
    lua_pushcfunction(lua, guarded<sorted_pairs>);
    push_copy_of_view(lua, 1);
    lua_call(lua, 1, 1);
    lua_pushcclosure(lua, next_part, 2);
    return 1;
}

int view_text(lua_State* lua) {
    reach<const void>(lua, check_view(lua, 1), [&](const_value value) {
        const std::string text = to_text({value.type, value.address});
        sandbox::of(lua).charge(lua, text.size());
        push_string(lua, text);
    });
    return 1;
}

} // namespace

void open_views(lua_State* lua) {
    lua_pushlightuserdata(lua, nullptr);
    lua_newtable(lua);
    set_functions(lua, {{"__index", guarded<read_view>},
                        {"__newindex", guarded<write_view>},
                        {"__len", guarded<view_length>},
                        {"__pairs", guarded<view_pairs>},
                        {"__tostring", guarded<view_text>},
                        {"__copy", guarded<copy_view>}});
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void forget_views(lua_State* lua) {
    interpreter::of(lua).views.clear();
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, map_keys_key);
}

void push_view(lua_State* lua, const_value value, bool writable) {
    if (value.address == nullptr) return lua_pushnil(lua);
    add_view(lua, {value.type, const_cast<void*>(value.address), 0, 0, 0, writable});
}

int copy_view(lua_State* lua) {
    push_copy_of_view(lua, 1);
    return 1;
}

void push_copy_of_view(lua_State* lua, int index) {
    luaL_checkstack(lua, 8, nullptr);
    reach<const void>(lua, check_view(lua, index), [&](const_value value) { push_copy(lua, value); });
}

} // namespace takt::detail::scripting
