if(NOT TARGET takt::state OR NOT TARGET takt::assets OR NOT TARGET takt_programs)
    message(STATUS "takt-colony is left out, as it needs takt::state, takt::assets and CLI11")
    return()
endif()

# A library, so that the tests can play too. A whole game takes about a second without optimisation.
add_library(takt_colony STATIC levels.cpp picture.cpp rules.cpp)
target_include_directories(takt_colony PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(takt_colony PUBLIC takt::state takt::assets)
set_target_properties(takt_colony PROPERTIES UNITY_BUILD ON)
takt_unoptimised_program(takt_colony)

add_executable(takt-colony main.cpp)
target_link_libraries(takt-colony PRIVATE takt_colony takt_programs takt_programs_explore)
takt_unoptimised_program(takt-colony)
if(TARGET takt::sdl2)
    target_link_libraries(takt-colony PRIVATE takt::sdl2)
    target_compile_definitions(takt-colony PRIVATE COLONY_HAS_SDL2)
endif()

# The program looks for its levels beside itself.
add_custom_target(takt_colony_levels
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/levels $<TARGET_FILE_DIR:takt-colony>/colony-levels)
add_dependencies(takt-colony takt_colony_levels)
