# What every target of this project shares.

# Warnings for the project's own code. They are never passed on to users.
function(takt_own_code target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
    endif()
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
endfunction()

# takt_add_library(name sources...) makes takt_<name>, known to users as takt::<name>.
function(takt_add_library name)
    add_library(takt_${name} ${ARGN})
    add_library(takt::${name} ALIAS takt_${name})
    set_target_properties(takt_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    takt_own_code(takt_${name})
    if(NOT name STREQUAL "takt")
        target_link_libraries(takt_${name} PUBLIC takt::takt)
    endif()
endfunction()
