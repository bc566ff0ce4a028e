if(NOT TARGET takt::state OR NOT TARGET takt_programs)
    message(STATUS "takt-swarm is left out, as it needs takt::state, CLI11 and nlohmann/json")
    return()
endif()

# Libraries, so that the tests can play too.
add_library(takt_swarm STATIC agents.cpp flags.cpp game.cpp headless.cpp match.cpp player.cpp session.cpp)
target_include_directories(takt_swarm PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(takt_swarm PUBLIC takt::state PRIVATE takt_programs takt_programs_explore)
if(TARGET takt::enet)
    target_link_libraries(takt_swarm PRIVATE takt::enet)
    target_compile_definitions(takt_swarm PRIVATE SWARM_HAS_NETWORK)
endif()
# A square root that may set errno keeps a loop from being vectorised. The results are the same.
target_compile_options(takt_swarm PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-math-errno>)
set_target_properties(takt_swarm PROPERTIES UNITY_BUILD ON)
takt_own_code(takt_swarm)

add_executable(takt-swarm main.cpp)
target_link_libraries(takt-swarm PRIVATE takt_swarm)
takt_own_code(takt-swarm)

set(drawing art.cpp hud.cpp live_game.cpp particles.cpp scene.cpp)
list(TRANSFORM drawing PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
if(TARGET takt::web AND TARGET takt::assets)
    add_subdirectory(web)
    return()
endif()
if(NOT TARGET takt::sdl2 OR NOT TARGET takt::assets)
    message(STATUS "takt-swarm has no window, as that needs takt::sdl2 and takt::assets")
    return()
endif()

add_library(takt_swarm_window STATIC ${drawing} screens.cpp window.cpp)
target_link_libraries(takt_swarm_window PUBLIC takt_swarm takt::sdl2 takt::assets)
target_compile_definitions(takt_swarm_window PUBLIC SWARM_HAS_WINDOW)
if(TARGET takt::imgui_sdl2)
    target_link_libraries(takt_swarm_window PUBLIC takt::imgui_sdl2)
    target_compile_definitions(takt_swarm_window PUBLIC SWARM_HAS_INSPECTOR)
endif()
set_target_properties(takt_swarm_window PROPERTIES UNITY_BUILD ON)
takt_own_code(takt_swarm_window)
target_link_libraries(takt-swarm PRIVATE takt_swarm_window)

# The program looks for its art beside itself.
add_custom_target(takt_swarm_art
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/art $<TARGET_FILE_DIR:takt-swarm>/swarm-art)
add_dependencies(takt_swarm_window takt_swarm_art)
