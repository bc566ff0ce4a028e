#include "array_cells.hpp"

#include <cstring>

namespace takt::detail::scripting {
namespace {

struct table_head {
    void* next_object;
    std::uint8_t tag, colour, flags, node_bits;
    unsigned int array_size; ///< Or less than that.
    array_cell* array;
};

table_head head_of(lua_State* lua, int index) noexcept {
    table_head head{};
    std::memcpy(&head, lua_topointer(lua, index), sizeof head);
    return head;
}

} // namespace

bool can_reach_cells(lua_State* lua) {
    constexpr int size = 37;
    lua_createtable(lua, size, 0);
    lua_pushinteger(lua, 12345);
    lua_rawseti(lua, -2, 1);
    lua_pushnumber(lua, 0.75);
    lua_rawseti(lua, -2, 2);
    const table_head head = head_of(lua, -1);
    const bool fits = head.tag == LUA_TTABLE && head.array_size == size && head.array != nullptr &&
                      head.array[0].tag == array_cell::integer_tag && head.array[0].integer == 12345 &&
                      head.array[1].tag == array_cell::float_tag && head.array[1].number == 0.75;
    lua_pop(lua, 1);
    return fits;
}

array_cell* cells_of(lua_State* lua, int index, std::size_t count) noexcept {
    const table_head head = head_of(lua, index);
    return head.array_size >= count ? head.array : nullptr;
}

} // namespace takt::detail::scripting
