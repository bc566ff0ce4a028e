# On Windows a plugin shares the host's Takt only through a DLL.
if(WIN32 AND NOT BUILD_SHARED_LIBS)
    return()
endif()

add_library(example_plugin_gravity MODULE gravity.cpp)
takt_unoptimised_program(example_plugin_gravity)
set_target_properties(example_plugin_gravity PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

takt_add_sample(example_plugin examples ${CMAKE_CURRENT_SOURCE_DIR}/host.cpp ${CMAKE_CURRENT_SOURCE_DIR}/host.txt "")
# With a static Takt, this makes the plugin use the host's copy.
set_target_properties(example_plugin PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(example_plugin PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(example_plugin PRIVATE GRAVITY_PLUGIN="$<TARGET_FILE:example_plugin_gravity>")
add_dependencies(example_plugin example_plugin_gravity)
