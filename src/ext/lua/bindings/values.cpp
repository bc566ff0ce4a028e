#include "values.hpp"

#include "ecs/reflect/scalar_parse.hpp"
#include "ecs/reflect/value_text.hpp"
#include "ext/lua/sandbox/frozen.hpp"
#include "ext/lua/sandbox/library.hpp"
#include "ext/lua/sandbox/sandbox.hpp"
#include "views.hpp"

#include <takt/base/detail/text.hpp>

#include <cmath>
#include <cstring>

namespace takt::detail::scripting {
namespace {

template <class T>
T load_as(const void* address) noexcept {
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

template <class T>
void store_as(void* address, T value) noexcept {
    std::memcpy(address, &value, sizeof value);
}

[[noreturn]] void refuse_value(lua_State* lua, int index, std::string_view what, const std::string& wanted) {
    const int type = lua_type(lua, index);
    const std::string found = type == LUA_TSTRING ? in_quotes(string_at(lua, index))
                              : type <= LUA_TNUMBER && type != LUA_TLIGHTUSERDATA
                                  ? std::string(push_text(lua, index))
                                  : std::string("a ") + lua_typename(lua, type);
    throw_error(lua, "'" + std::string(what) + "' needs " + wanted + ", not " + found);
}

bool write_integer(lua_State* lua, int index, mutable_value value) {
    const type_info& type = *value.type;
    int found = 0;
    lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &found) : 0;
    if (lua_type(lua, index) == LUA_TSTRING)
        for (const enumerator_info& each : type.enumerators)
            if (string_at(lua, index) == each.name) number = each.value, found = 1;
    // Takt runs on little-endian machines only, so a narrower integer is the first bytes.
    if (found == 0 || integer_at(type.kind, type.size, &number) != number) return false;
    std::memcpy(value.address, &number, type.size);
    return true;
}

/// What a value's strings and containers take outside its own bytes, roughly.
std::size_t owned_bytes(const_value value) {
    std::size_t bytes = 0;
    if (value.type->life.trivial) return bytes;
    const auto add = [&](std::string_view, const_value part) {
        bytes += owned_bytes(part);
        return true;
    };
    walk(value, [&]<class View>(const View& view) {
        if constexpr (View::form == value_form::text) {
            bytes = view.letters().size();
        } else if constexpr (View::form == value_form::list) {
            bytes = view.is_array() ? 0 : view.size() * view.element_type().size;
            view.for_each([&](const_value element) { return add({}, element); });
        } else if constexpr (View::form == value_form::record || View::form == value_form::choice) {
            view.for_each(add);
        }
    });
    return bytes;
}

class value_filler {
public:
    value_filler(lua_State* lua, value_role role) noexcept : lua_(lua), role_(role) {}

    /// From the value on top, which it pops.
    bool fill(mutable_value target, std::string_view what) {
        if (++depth_ > deepest_value) throw_error(lua_, "'" + std::string(what) + "' is nested too deeply");
        luaL_checkstack(lua_, 12, nullptr);
        sandbox::of(lua_).charge(lua_, 1);
        const int top = lua_gettop(lua_);
        if (lua_islightuserdata(lua_, top)) {
            push_copy_of_view(lua_, top);
            lua_replace(lua_, top);
        }
        walk(
            target, [&](const auto& view) { fill_from(view, top, what); },
            [&](const std::string& cause) { throw_error(lua_, "'" + std::string(what) + "': " + cause); });
        lua_settop(lua_, top - 1);
        --depth_;
        return true;
    }

private:
    bool fill_key(mutable_value target, std::string_view what) {
        const value_role outer = std::exchange(role_, value_role::key);
        fill(target, what);
        role_ = outer;
        return true;
    }

    /// Pushes its contents.
    int open_table(int index, std::string_view what) const {
        if (!lua_istable(lua_, index)) refuse_value(lua_, index, what, "a table");
        push_contents(lua_, index);
        return lua_gettop(lua_);
    }

    void fill_from(mutable_opaque, int, std::string_view what) const {
        throw_error(lua_, "'" + std::string(what) + "' is not described");
    }

    void fill_from(mutable_scalar to, int index, std::string_view what) const {
        // One would break the order of a set or map, which then loses elements.
        if (role_ == value_role::key && std::isnan(lua_tonumber(lua_, index)))
            throw_error(lua_, "a key of a set or map cannot be NaN");
        write_scalar(lua_, index, {&to.type, to.address}, what);
    }

    void fill_from(mutable_text to, int index, std::string_view what) const {
        if (lua_type(lua_, index) != LUA_TSTRING) refuse_value(lua_, index, what, "a string");
        sandbox::of(lua_).hold_memory(lua_, string_at(lua_, index).size());
        to.assign(string_at(lua_, index));
    }

    void fill_from(mutable_record to, int index, std::string_view what) {
        const int table = open_table(index, what);
        std::size_t others = 0;
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) ++others;
        for (std::size_t i = 0; i != to.size(); ++i, lua_settop(lua_, table)) {
            if (others != 0) lua_pushstring(lua_, to.name(i));
            if (others == 0 || lua_rawget(lua_, table) == LUA_TNIL) {
                sandbox::of(lua_).hold_memory(lua_, owned_bytes({&to.field_type(i), to.address_of(i)}));
                continue;
            }
            fill(to[i], to.name(i));
            --others;
        }
        if (others == 0) return;
        for (lua_Integer i = 1, count = push_sorted_keys(lua_, table); i <= count; ++i, lua_pop(lua_, 2)) {
            lua_rawgeti(lua_, -1, i);
            if (const std::string_view key = push_text(lua_, -1); !to.find(key))
                throw_error(lua_, no_such_field(to.type, key));
        }
    }

    void fill_from(mutable_choice to, int index, std::string_view what) {
        const int table = open_table(index, what);
        const bool has_one = push_sorted_keys(lua_, table) == 1 && lua_rawgeti(lua_, -1, 1) == LUA_TSTRING;
        const std::optional<std::size_t> chosen = has_one ? to.find(string_at(lua_, -1)) : std::nullopt;
        if (!chosen || !to.can_select(*chosen))
            throw_error(lua_, "'" + std::string(what) + "' needs a table with one of these keys: " + to.names());
        lua_rawget(lua_, table);
        fill(to.select(*chosen), what);
    }

    void fill_from(mutable_list to, int index, std::string_view what) {
        if (!to.is_array() && !to.can_resize())
            throw_error(lua_, "the elements of '" + std::string(what) + "' cannot be made");
        if (to.is_optional()) {
            lua_pushvalue(lua_, index);
            to.assign(lua_isnil(lua_, index) ? 0 : 1, [&](mutable_value element) { return fill(element, what); });
            return;
        }
        const int table = open_table(index, what);
        const auto count = static_cast<std::size_t>(push_sorted_keys(lua_, table));
        if (to.is_array() && count != to.array_length())
            throw_error(lua_, "'" + std::string(what) + "' needs " + std::to_string(to.array_length()) + " elements");
        lua_Integer done = 0;
        const bool distinct = to.assign(count, [&](mutable_value element) {
            sandbox::of(lua_).hold_memory(lua_, to.is_array() ? 0 : element.type->size);
            lua_rawgeti(lua_, table + 1, ++done);
            if (!to.is_keyed() && (lua_isinteger(lua_, -1) == 0 || lua_tointeger(lua_, -1) != done))
                throw_error(lua_, "'" + std::string(what) + "' needs a list without holes or named keys");
            if (to.is_map()) {
                lua_pushvalue(lua_, -1);
                fill_key(mutable_record{*element.type, element.address}[0], what);
                element = mutable_record{*element.type, element.address}[1];
            }
            if (to.is_keyed() && !to.is_map()) return fill_key(element, what);
            lua_rawget(lua_, table);
            return fill(element, what);
        });
        if (!distinct) throw_error(lua_, "two keys of '" + std::string(what) + "' are equal");
    }

    lua_State* lua_;
    value_role role_;
    int depth_ = 0;
};

template <class Void>
void unwrap_value(lua_State* lua, basic_value<Void> value, function_ref<void(basic_value<Void>)> use) {
    const auto go_inside = [&](basic_value<Void> inner) { unwrap_value(lua, inner, use); };
    if (value.type->kind == type_kind::optional) {
        const basic_list<Void> optional{*value.type, value.address};
        return optional.size() == 0 ? use({value.type, nullptr}) : optional.with_element(0, go_inside);
    }
    if (value.type->kind != type_kind::converted) return use(value);
    const auto visit = [&](const auto& stored) { go_inside({&stored.type, stored.address}); };
    if constexpr (std::is_const_v<Void>)
        walk(value, visit);
    else
        walk(value, visit, [&](const std::string& cause) { throw_error(lua, cause); });
}

void push_elements(lua_State* lua, const_list list) {
    lua_Integer count = 0;
    list.for_each([&](const_value element) {
        list.is_keyed() ? push_copy(lua, key_of(list, element)) : lua_pushinteger(lua, ++count);
        if (list.is_map())
            push_copy(lua, {mapped_of(element).type, mapped_of(element).address});
        else
            list.is_keyed() ? lua_pushboolean(lua, 1) : push_copy(lua, element);
        lua_rawset(lua, -3);
        return true;
    });
}

} // namespace

void push_entity(lua_State* lua, entity e) {
    e ? lua_pushinteger(lua, static_cast<lua_Integer>(e.bits())) : lua_pushboolean(lua, 0);
}

void push_entities(lua_State* lua, std::span<const entity> all) {
    sandbox::of(lua).charge(lua, all.size());
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const entity e : all) {
        push_entity(lua, e);
        lua_rawseti(lua, -2, ++count);
    }
}

entity check_entity(lua_State* lua, int index) {
    if (lua_toboolean(lua, index) == 0) return {};
    luaL_argexpected(lua, lua_isinteger(lua, index) != 0, index, "entity");
    return entity::from_bits(static_cast<std::uint64_t>(lua_tointeger(lua, index)));
}

void push_scalar(lua_State* lua, const_value value) {
    const type_info& type = *value.type;
    if (type.kind == type_kind::floating)
        return lua_pushnumber(lua, type.size == 4 ? load_as<float>(value.address) : load_as<double>(value.address));
    if (type.kind == type_kind::entity) return push_entity(lua, load_as<entity>(value.address));
    if (const auto name = const_scalar{type, value.address}.enumerator()) return push_string(lua, *name);
    const std::int64_t number = integer_at(type.kind, type.size, value.address);
    type.kind == type_kind::boolean ? lua_pushboolean(lua, static_cast<int>(number)) : lua_pushinteger(lua, number);
}

void write_scalar(lua_State* lua, int index, mutable_value value, std::string_view what) {
    switch (value.type->kind) {
    case type_kind::floating:
        if (lua_type(lua, index) != LUA_TNUMBER) refuse_value(lua, index, what, "a number");
        if (value.type->size == 4) return store_as(value.address, static_cast<float>(lua_tonumber(lua, index)));
        return store_as(value.address, lua_tonumber(lua, index));
    case type_kind::boolean:
        if (!lua_isboolean(lua, index)) refuse_value(lua, index, what, "true or false");
        return store_as(value.address, lua_toboolean(lua, index) != 0);
    case type_kind::entity:
        if (lua_toboolean(lua, index) != 0 && lua_isinteger(lua, index) == 0)
            refuse_value(lua, index, what, "an entity that has been spawned, or false");
        return store_as(value.address, check_entity(lua, index));
    default:
        if (!write_integer(lua, index, value)) refuse_value(lua, index, what, scalar_forms(*value.type));
    }
}

void unwrap(lua_State* lua, const_value value, function_ref<void(const_value)> use) { unwrap_value(lua, value, use); }
void unwrap(lua_State* lua, mutable_value value, function_ref<void(mutable_value)> use) {
    unwrap_value(lua, value, use);
}

void push_copy(lua_State* lua, const_value value) {
    luaL_checkstack(lua, 8, nullptr);
    sandbox::of(lua).charge(lua, 1);
    const auto set_field = [&](std::string_view name, const_value part) {
        push_string(lua, name);
        push_copy(lua, part);
        lua_rawset(lua, -3);
        return true;
    };
    unwrap(lua, value, [&](const_value inner) {
        const value_form form = form_of(inner.type->kind);
        if (inner.address == nullptr || form == value_form::opaque) return lua_pushnil(lua);
        if (form == value_form::scalar) return push_scalar(lua, inner);
        if (form == value_form::text) return push_string(lua, const_text{*inner.type, inner.address}.letters());
        lua_newtable(lua);
        if (form == value_form::record) const_record{*inner.type, inner.address}.for_each(set_field);
        if (form == value_form::choice) const_choice{*inner.type, inner.address}.for_each(set_field);
        if (form == value_form::list) push_elements(lua, {*inner.type, inner.address});
    });
}

made_value::made_value(lua_State* lua, int index, const type_info& type, std::string_view what, value_role role)
    : value_(type) {
    if (type.life.construct == nullptr)
        throw_error(lua, "'" + std::string(what) + "' has no default value to start from");
    lua_pushvalue(lua, index);
    value_filler(lua, role).fill(value_.make_default(), what);
}

void made_value::move_to(mutable_value target) const {
    const lifetime& life = target.type->life;
    if (life.trivial) {
        std::memcpy(target.address, get().address, life.empty ? 0 : target.type->size);
        return;
    }
    require(life.move_assign != nullptr, "a value of this type cannot be assigned as a whole");
    life.move_assign(target.address, get().address);
}

} // namespace takt::detail::scripting
