if(NOT TAKT_BUILD_APPS)
    return()
endif()

takt_add_test(swarm SOURCES allocation.cpp determinism.cpp rules.cpp session.cpp LIBRARIES takt_swarm)
takt_add_test(swarm_sdl2 SOURCES window.cpp LIBRARIES takt_swarm_window)
takt_split_test(swarm_sdl2 window "swarm_window.*" WINDOW)

takt_can_test(possible swarm_program takt-swarm)
if(possible)
    add_test(NAME swarm_program COMMAND ${CMAKE_COMMAND}
        "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:takt-swarm>" -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run
        -DHAS_WINDOW=$<TARGET_EXISTS:takt_swarm_window> -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)
endif()
