takt_find_dependencies(lua missing lua)
takt_add_test(lua LIBRARIES takt::lua takt::state ${lua}
    SOURCES fields.cpp language.cpp limits.cpp manual.cpp model.cpp one_result.cpp reloading.cpp systems.cpp)
if(TARGET test_lua)
    target_compile_definitions(test_lua PRIVATE LUA_MANUAL="${PROJECT_SOURCE_DIR}/docs/lua.md")
endif()
set_property(TEST lua APPEND PROPERTY LABELS lua)
takt_split_test(lua locale "lua_locale.*")
