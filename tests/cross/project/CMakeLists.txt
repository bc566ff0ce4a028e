# The scene as a user's project would build it, for one toolchain. tests/cross/run.sh configures it.
cmake_minimum_required(VERSION 3.25)
project(takt_cross CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(TAKT_WERROR ON)

# xxHash is used as a header. It is copied because its folder holds the host's C library too.
find_file(xxhash_header xxhash.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${xxhash_header} xxhash/xxhash.h COPYONLY)
add_library(takt_dependency::xxhash INTERFACE IMPORTED)
target_include_directories(takt_dependency::xxhash INTERFACE ${PROJECT_BINARY_DIR}/xxhash)

add_subdirectory(../../.. takt EXCLUDE_FROM_ALL)

# Six toolchains build this, so what the scene does not call is left out.
function(leave_out target pattern)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources EXCLUDE REGEX ${pattern})
    set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()
leave_out(takt_takt "/src/(gfx|track)/|/(bus_.*|event_buffer|timer_wheel|pacer|time_source|main_loop|schedule)\\.cpp$")
leave_out(takt_takt "/(reflect|scalar_parse|value_parse|value_print|trace_recorder)\\.cpp$")
leave_out(takt_state "(^|/)(.*json.*|diff.*|self_check|rollback.*|peer_message)\\.cpp$")

add_executable(cross_scene ../main.cpp ../scene.cpp)
target_link_libraries(cross_scene PRIVATE takt::state)
