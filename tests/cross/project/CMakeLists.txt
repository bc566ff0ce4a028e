# Takt as a user's project would build it, for one toolchain. tests/cross/run.sh configures it.
# `cross_scene` is the scene. `cross_all` is all else that the toolchain can build, and CTest runs what it can of that.
cmake_minimum_required(VERSION 3.25)
project(takt_cross CXX)
enable_testing()

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
option(TAKT_WERROR "" ON)
set(TAKT_BUILD_APPS ON)
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

include(${root}/cmake/host_headers.cmake)
# A shared library would need their code too.
if(NOT BUILD_SHARED_LIBS)
    include(more_headers.cmake)
endif()
add_subdirectory(${root} takt EXCLUDE_FROM_ALL)

add_executable(cross_scene ../estates.cpp ../main.cpp ../neighbours.cpp ../scene.cpp)
target_link_libraries(cross_scene PRIVATE takt::state)

# OPTIMISE is for all that computes with floats, which is where optimisers may differ: the scene with the templates that
# it uses, and the sources marked with takt_exact_floats. The rest gets CMAKE_CXX_FLAGS alone.
target_compile_options(cross_scene PRIVATE ${OPTIMISE})
get_target_property(sources takt_takt SOURCES)
foreach(source IN LISTS sources)
    get_source_file_property(exact ${source} TARGET_DIRECTORY takt_takt COMPILE_OPTIONS)
    if(exact)
        set_property(SOURCE ${source} TARGET_DIRECTORY takt_takt APPEND PROPERTY COMPILE_OPTIONS ${OPTIMISE})
    endif()
endforeach()

add_custom_target(cross_all)
function(cross_test name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE takt::state)
    add_dependencies(cross_all ${name})
    add_test(NAME ${name} COMMAND ${name})
endfunction()

if(BUILD_SHARED_LIBS)
    add_library(gravity MODULE ${root}/examples/plugin/gravity.cpp)
    target_link_libraries(gravity PRIVATE takt::takt)
    cross_test(plugin ${root}/examples/plugin/host.cpp)
    target_compile_definitions(plugin PRIVATE GRAVITY_PLUGIN="$<TARGET_FILE_NAME:gravity>")
    add_dependencies(plugin gravity)
    set_tests_properties(plugin PROPERTIES PASS_REGULAR_EXPRESSION "the ball is at 7 m")
    # Microsoft's linker cannot import a thread's variable from a DLL, and MinGW's would.
    if(MINGW)
        foreach(user IN ITEMS cross_scene plugin gravity takt_state)
            add_test(NAME imports_of_${user} COMMAND ${CMAKE_OBJDUMP} -p $<TARGET_FILE:${user}>)
            set_tests_properties(imports_of_${user} PROPERTIES
                PASS_REGULAR_EXPRESSION "libtakt.dll" FAIL_REGULAR_EXPRESSION "__emutls_v\\._ZN4takt6detail11this_thread")
        endforeach()
    endif()
    return()
endif()

get_property(libraries GLOBAL PROPERTY TAKT_LIBRARIES)
list(TRANSFORM libraries PREPEND takt_)
foreach(target IN LISTS libraries ITEMS takt_swarm takt_swarm_window takt_rail takt-sheet takt-state)
    if(TARGET ${target})
        add_dependencies(cross_all ${target})
    endif()
endforeach()

cross_test(run_time_types ../run_time_types.cpp)
# WebAssembly has one float mode.
if(NOT EMSCRIPTEN)
    cross_test(float_mode ../float_mode.cpp)
endif()
if(LIBUV)
    cross_test(winsock ../winsock.cpp)
    target_link_libraries(winsock PRIVATE takt::uv ${LIBUV} ws2_32 iphlpapi psapi userenv dbghelp)
endif()
if(REFLECTION)
    cross_test(reflection ../reflection.cpp)
    target_compile_options(reflection PRIVATE -std=c++26 -freflection -Wall -Wextra -Werror)
endif()

if(NOT TARGET takt-sheet)
    return()
endif()
# Only pugixml's headers are lent, so what calls it must be an object that takt-sheet can leave out.
file(GLOB track_sources ${root}/src/assets/track/*.cpp)
set_source_files_properties(${track_sources} TARGET_DIRECTORY takt_assets PROPERTIES UNITY_GROUP track)
file(WRITE "${PROJECT_BINARY_DIR}/größe 世界.json" [[{"meta": {"image": "a.png"}, "frames": {"keg": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}}]])
add_test(NAME file_name_beyond_ascii COMMAND takt-sheet "größe 世界.json")
