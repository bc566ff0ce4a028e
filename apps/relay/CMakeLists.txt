if(NOT TARGET takt::enet OR NOT TARGET takt_programs)
    message(STATUS "takt-relay is left out, as it needs takt::enet, CLI11 and nlohmann/json")
    return()
endif()

add_executable(takt-relay main.cpp)
target_link_libraries(takt-relay PRIVATE takt::enet takt_programs)
takt_unoptimised_program(takt-relay)
