# Downloads xxHash for takt::state, if it is not installed. Takt uses only its header.

takt_find_dependencies(found missing xxhash)
if(NOT missing)
    return()
endif()

include(FetchContent)
message(STATUS "Fetching xxHash for takt::state; TAKT_FETCH_XXHASH=OFF leaves that out")
FetchContent_Declare(takt_xxhash GIT_REPOSITORY https://github.com/Cyan4973/xxHash.git GIT_TAG v0.8.3 GIT_SHALLOW ON)
FetchContent_MakeAvailable(takt_xxhash)
add_library(takt_dependency::xxhash INTERFACE IMPORTED GLOBAL)
target_include_directories(takt_dependency::xxhash INTERFACE ${takt_xxhash_SOURCE_DIR})
