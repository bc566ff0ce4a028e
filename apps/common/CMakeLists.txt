# What the programs share.
takt_find_dependencies(libraries missing cli11 fast_float json)
if(missing)
    set_property(GLOBAL PROPERTY TAKT_MISSING_programs ${missing})
    takt_report_left_out("Each program" ${missing})
    return()
endif()

# One unoptimised translation unit, since both libraries are slow to compile and nothing here needs speed.
add_library(takt_programs STATIC command_line.cpp quoting.cpp)
takt_unoptimised_program(takt_programs)
set_target_properties(takt_programs PROPERTIES UNITY_BUILD ON)
target_include_directories(takt_programs PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(takt_programs PRIVATE ${libraries})

# Apart, so that the other programs do not load the server's libraries.
if(TARGET takt::state)
    add_library(takt_programs_explore STATIC explore.cpp)
    takt_unoptimised_program(takt_programs_explore)
    target_link_libraries(takt_programs_explore PUBLIC takt::state)
    if(TARGET takt::explorer)
        target_link_libraries(takt_programs_explore PRIVATE takt::explorer)
        target_compile_definitions(takt_programs_explore PRIVATE PROGRAMS_HAVE_EXPLORER)
    endif()
endif()
