# The scene as a user's project would build it, for one toolchain. tests/cross/run.sh configures it.
cmake_minimum_required(VERSION 3.25)
project(takt_cross CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(TAKT_WERROR ON)

include(../../../cmake/host_headers.cmake)
add_subdirectory(../../.. takt EXCLUDE_FROM_ALL)

# Six toolchains build this, so what the scene does not call is left out.
get_target_property(sources takt_takt SOURCES)
list(FILTER sources EXCLUDE REGEX "/src/(gfx|track)/[^/]*$|/(bus_[a-z]*|trace_recorder)\\.cpp$")
set_target_properties(takt_takt PROPERTIES SOURCES "${sources}")

add_executable(cross_scene ../estates.cpp ../main.cpp ../neighbours.cpp ../scene.cpp)
target_link_libraries(cross_scene PRIVATE takt::state)

# OPTIMISE is for all that computes with floats, which is where optimisers may differ: the scene with the templates that
# it uses, and the sources marked with takt_exact_floats. The rest gets CMAKE_CXX_FLAGS alone.
target_compile_options(cross_scene PRIVATE ${OPTIMISE})
foreach(source IN LISTS sources)
    get_source_file_property(exact ${source} TARGET_DIRECTORY takt_takt COMPILE_OPTIONS)
    if(exact)
        set_property(SOURCE ${source} TARGET_DIRECTORY takt_takt APPEND PROPERTY COMPILE_OPTIONS ${OPTIMISE})
    endif()
endforeach()
