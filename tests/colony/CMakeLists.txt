if(NOT TAKT_BUILD_APPS)
    return()
endif()

takt_add_test(colony SOURCES game.cpp LIBRARIES takt_colony)
if(TARGET test_colony)
    target_compile_definitions(test_colony PRIVATE COLONY_LEVELS="${PROJECT_SOURCE_DIR}/apps/colony/levels")
endif()

takt_can_test(possible colony_program takt-colony)
if(possible)
    add_test(NAME colony_program COMMAND ${CMAKE_COMMAND}
        "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:takt-colony>" -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run
        -DCAN_DRAW=$<TARGET_EXISTS:takt::sdl2> -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)
endif()
