# Small programs that show the library in use: the examples and the code blocks of the manual.

include(${CMAKE_CURRENT_LIST_DIR}/precompiled.cmake)

# Sets `result` to the optional takt:: libraries whose headers `code` includes.
function(takt_libraries_included result code)
    string(REGEX MATCHALL "#include <takt/(state|net|assets|ext/[a-z0-9_]+)" libraries "${code}")
    list(TRANSFORM libraries REPLACE ".*/" "takt::")
    list(REMOVE_DUPLICATES libraries)
    set(${result} "${libraries}" PARENT_SCOPE)
endfunction()

# Lists the test `name` as skipped. With TAKT_REQUIRE_ALL that is an error.
function(takt_skip_test name needs)
    if(TAKT_REQUIRE_ALL)
        message(SEND_ERROR "${name} needs ${needs}")
    endif()
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: it needs ${needs}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped")
endfunction()

# Sets `result` to whether each of Takt's targets among the arguments is there. If one is not, skips the test `name`.
function(takt_can_test result name)
    set(${result} ON PARENT_SCOPE)
    foreach(target IN LISTS ARGN)
        if(target MATCHES "^takt[-_:]" AND NOT TARGET ${target})
            takt_skip_test(${name} "${target}, which is not built")
            set(${result} OFF PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

function(takt_unoptimised_program target)
    target_link_libraries(${target} PRIVATE takt::takt)
    takt_own_code(${target})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

# A program gets only a header that it includes precompiled, so a missing include still fails.
function(takt_share_precompiled_header target code)
    foreach(header IN ITEMS takt/takt takt/app/app)
        if(code MATCHES "#include <${header}.hpp>")
            cmake_path(GET header FILENAME name)
            if(NOT TARGET takt_precompiled_${name})
                takt_add_precompiled_header(takt_precompiled_${name} <${header}.hpp>)
                takt_unoptimised_program(takt_precompiled_${name})
            endif()
            takt_reuse_precompiled_header(${target} takt_precompiled_${name})
            return()
        endif()
    endforeach()
endfunction()

# takt_add_sample(name label source expected notes) builds a program and tests that it succeeds and prints the file
# `expected`. `notes` is text that may hold "build only" and "libraries: <takt:: targets or dependency keys>".
function(takt_add_sample name label source expected notes)
    file(READ ${source} code)
    takt_libraries_included(libraries "${code}")
    if("takt::web" IN_LIST libraries AND NOT EMSCRIPTEN)
        return()
    endif()
    if(notes MATCHES "libraries: ([a-z0-9_: ]*[a-z0-9_])")
        string(REPLACE " " ";" keys "${CMAKE_MATCH_1}")
        set(named ${keys})
        list(FILTER named INCLUDE REGEX "::")
        list(FILTER keys EXCLUDE REGEX "::")
        takt_find_dependencies(found missing ${keys})
        list(TRANSFORM missing PREPEND "takt::")
        list(APPEND libraries ${named} ${found} ${missing})
    endif()
    takt_can_test(possible ${name} ${libraries})
    if(NOT possible)
        return()
    endif()

    add_executable(${name} ${source})
    takt_unoptimised_program(${name})
    target_link_libraries(${name} PRIVATE ${libraries})
    # Other libraries bring definitions of their own, which a precompiled header cannot be reused with.
    list(REMOVE_ITEM libraries takt::state takt::assets)
    if(NOT libraries)
        takt_share_precompiled_header(${name} "${code}")
    endif()
    add_dependencies(takt_${label} ${name})

    if(TAKT_BUILD_TESTS AND NOT notes MATCHES "build only")
        add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -DEXPECTED=${expected}
            -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run/${name} -P ${PROJECT_SOURCE_DIR}/cmake/testing/expect_output.cmake)
        set_tests_properties(${name} PROPERTIES LABELS ${label})
    endif()
endfunction()
