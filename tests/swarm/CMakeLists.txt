if(NOT TARGET takt_swarm)
    return()
endif()

takt_add_test(swarm SOURCES allocation.cpp determinism.cpp rules.cpp session.cpp LIBRARIES takt_swarm)

add_test(NAME swarm_program COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:takt-swarm>"
    -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run -DHAS_WINDOW=$<TARGET_EXISTS:takt_swarm_window>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)

if(TARGET takt_swarm_window)
    takt_add_test(swarm_sdl2 SOURCES window.cpp LIBRARIES takt_swarm_window)
    takt_add_window_test(swarm_sdl2 "swarm_window.*")
endif()
