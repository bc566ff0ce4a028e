if(NOT TAKT_BUILD_APPS)
    return()
endif()

takt_add_test(swarm SOURCES allocation.cpp co_op.cpp determinism.cpp rules.cpp session.cpp LIBRARIES takt_swarm)
if(TARGET test_swarm AND TARGET takt-relay AND UNIX)
    target_sources(test_swarm PRIVATE match.cpp)
    target_compile_definitions(test_swarm PRIVATE RELAY_PROGRAM="$<TARGET_FILE:takt-relay>"
        SWARM_PROGRAM="$<TARGET_FILE:takt-swarm>")
    add_dependencies(test_swarm takt-relay takt-swarm)
endif()
takt_add_test(swarm_lua SOURCES mod.cpp LIBRARIES takt_swarm takt::lua)
if(TARGET test_swarm_lua)
    target_compile_definitions(test_swarm_lua PRIVATE SHIPPED_MOD="${PROJECT_SOURCE_DIR}/apps/swarm/mods/wells.lua")
endif()
set_property(TEST swarm_lua APPEND PROPERTY LABELS lua)
takt_add_test(swarm_sdl2 SOURCES window.cpp LIBRARIES takt_swarm_window)
takt_split_test(swarm_sdl2 window "swarm_window.*" WINDOW)

takt_can_test(possible swarm_program takt-swarm)
if(possible)
    add_test(NAME swarm_program COMMAND ${CMAKE_COMMAND}
        "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:takt-swarm>" -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run
        -DHAS_WINDOW=$<TARGET_EXISTS:takt_swarm_window> -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)
endif()
