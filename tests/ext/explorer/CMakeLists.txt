takt_find_dependencies(json missing json)
takt_add_test(explorer SOURCES editing.cpp envelope.cpp history.cpp looking.cpp model.cpp LIBRARIES takt::explorer ${json})
if(NOT TARGET test_explorer OR NOT UNIX)
    return()
endif()

target_sources(test_explorer PRIVATE server.cpp)
if(TARGET takt-swarm AND TARGET takt-colony)
    takt_add_test(explorer_programs SOURCES programs.cpp)
    target_compile_definitions(test_explorer_programs PRIVATE SWARM_PROGRAM="$<TARGET_FILE:takt-swarm>"
        COLONY_PROGRAM="$<TARGET_FILE:takt-colony>")
    add_dependencies(test_explorer_programs takt-swarm takt-colony)
endif()
