takt_add_test(app SOURCES listeners.cpp one_result.cpp profiling.cpp services.cpp systems.cpp LIBRARIES takt::state)

# What the optimiser makes of a statically bound service, with each compiler that is there.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    foreach(compiler g++ clang++-19)
        find_program(TAKT_COMPILER_${compiler} ${compiler})
        if(TAKT_COMPILER_${compiler})
            add_test(NAME service_code_${compiler} COMMAND ${CMAKE_COMMAND} -DCOMPILER=${TAKT_COMPILER_${compiler}}
                -DINCLUDE=${PROJECT_SOURCE_DIR}/include -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/service_code.cpp
                -P ${CMAKE_CURRENT_SOURCE_DIR}/service_code.cmake)
        else()
            takt_skip_test(service_code_${compiler} ${compiler})
        endif()
    endforeach()
endif()

takt_add_test(app_features LIBRARIES takt::state SOURCES changes.cpp edges.cpp events.cpp features_model.cpp ordering.cpp
    queries_model.cpp guarantees/mistakes.cpp guarantees/throwing.cpp guarantees/watching.cpp)
takt_add_test(app_changing LIBRARIES takt::state SOURCES dynamic/model.cpp dynamic/systems.cpp levels/groups.cpp
    levels/levels.cpp levels/model.cpp levels/modes.cpp levels/removal.cpp)
add_subdirectory(plugin)
