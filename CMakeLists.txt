cmake_minimum_required(VERSION 3.25)
project(takt VERSION 0.1.0 DESCRIPTION "A deterministic, parallel, rewindable core for games and simulators" LANGUAGES CXX)

option(TAKT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/targets.cmake)

add_subdirectory(src)
if(TAKT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
