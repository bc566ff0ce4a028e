# Declares the GoogleTest programs.

find_package(GTest QUIET)
if(NOT GTest_FOUND)
    message(FATAL_ERROR "The tests need GoogleTest: install libgtest-dev, or configure with -DTAKT_BUILD_TESTS=OFF")
endif()

option(TAKT_PRECOMPILE_TESTS "Share one precompiled header between the unit tests" OFF)
set(TAKT_OPTIMISE_TESTS "" CACHE STRING "A regular expression: also optimise the unit tests whose names match")

add_custom_target(takt_unit_tests)
add_custom_target(takt_threaded_tests)

# Optimising a test takes far longer than running it, so only targets with the property TAKT_OPTIMISED get the build
# type's level. The libraries that they link always do.
if(NOT MSVC)
    add_compile_options($<$<NOT:$<OR:$<CONFIG:Debug>,$<BOOL:$<TARGET_PROPERTY:TAKT_OPTIMISED>>>>:-O0>)
endif()

add_library(takt_test_main STATIC ${PROJECT_SOURCE_DIR}/tests/support/main.cpp)
target_link_libraries(takt_test_main PUBLIC GTest::gtest)
takt_own_code(takt_test_main)

# Every unit test can set de_DE.UTF-8, a locale with a decimal comma that few machines have.
find_program(TAKT_LOCALEDEF localedef)
find_file(TAKT_LOCALE_SOURCE de_DE PATHS /usr/share/i18n/locales NO_DEFAULT_PATH)
if(TAKT_LOCALEDEF AND TAKT_LOCALE_SOURCE)
    set(takt_locales ${PROJECT_BINARY_DIR}/locales)
    add_custom_command(OUTPUT ${takt_locales}/de_DE.UTF-8/LC_NUMERIC
        COMMAND ${CMAKE_COMMAND} -E make_directory ${takt_locales}
        COMMAND ${TAKT_LOCALEDEF} -i de_DE -f UTF-8 ${takt_locales}/de_DE.UTF-8)
    add_custom_target(takt_test_locale DEPENDS ${takt_locales}/de_DE.UTF-8/LC_NUMERIC)
    add_dependencies(takt_test_main takt_test_locale)
elseif(TAKT_REQUIRE_ALL)
    message(SEND_ERROR "The tests need localedef and its sources (Debian's name: locales)")
endif()

# Adds the CTest test `test`, which runs what `filter` selects of test_<name>. Further arguments are a launcher.
function(takt_run_test_program test name filter)
    add_test(NAME ${test} COMMAND ${ARGN} $<TARGET_FILE:test_${name}> --gtest_filter=${filter} --skip_status=77)
    set_tests_properties(${test} PROPERTIES LABELS unit SKIP_RETURN_CODE 77)
    if(takt_locales)
        set_tests_properties(${test} PROPERTIES ENVIRONMENT_MODIFICATION LOCPATH=set:${takt_locales})
    endif()
endfunction()

# takt_add_test(name [THREADED] [OPTIMISED] SOURCES ... [LIBRARIES ...]) makes the program test_<name> and the test
# <name> from GoogleTest sources.
# THREADED also runs it under ThreadSanitizer; so does any source that names a pool, a thread or a parallel loop.
# OPTIMISED is for tests of what an optimiser could change.
function(takt_add_test name)
    cmake_parse_arguments(arg "THREADED;OPTIMISED" "" "SOURCES;LIBRARIES" ${ARGN})
    takt_can_test(possible ${name} ${arg_LIBRARIES})
    if(NOT possible)
        return()
    endif()
    add_executable(test_${name} ${arg_SOURCES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(test_${name} PRIVATE takt::takt takt_test_main ${arg_LIBRARIES})
    takt_own_code(test_${name})
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    if(arg_OPTIMISED OR (TAKT_OPTIMISE_TESTS AND name MATCHES "${TAKT_OPTIMISE_TESTS}"))
        set_target_properties(test_${name} PROPERTIES TAKT_OPTIMISED ON)
    else()
        set_property(GLOBAL APPEND PROPERTY TAKT_UNOPTIMISED_TESTS test_${name})
    endif()
    takt_run_test_program(${name} ${name} "*-$<TARGET_PROPERTY:test_${name},TAKT_SPLIT_OFF>"
        ${CMAKE_CROSSCOMPILING_EMULATOR})
    add_dependencies(takt_unit_tests test_${name})

    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source)
        if(NOT arg_THREADED AND EXISTS ${source})
            file(STRINGS ${source} uses LIMIT_COUNT 1 REGEX "thread_pool|std::j?thread|\\.threads|par_each")
            if(uses)
                set(arg_THREADED ON)
            endif()
        endif()
    endforeach()
    if(arg_THREADED)
        set_property(TEST ${name} APPEND PROPERTY LABELS threaded)
        add_dependencies(takt_threaded_tests test_${name})
    endif()
endfunction()

# takt_split_test(name part filter [WINDOW]) moves what the GoogleTest filter matches, of all that is still in the test
# <name>, to the test <name>_<part>. CTest shows a test as skipped if any of it skips, so split off what may.
# With WINDOW the part gets a display of its own from Xvfb, to which xdotool sends real events.
function(takt_split_test name part filter)
    cmake_parse_arguments(arg "WINDOW" "" "" ${ARGN})
    if(NOT TARGET test_${name})
        return()
    endif()
    get_property(earlier TARGET test_${name} PROPERTY TAKT_SPLIT_OFF)
    set_property(TARGET test_${name} APPEND_STRING PROPERTY TAKT_SPLIT_OFF "${filter}:")
    set(test ${name}_${part})
    if(NOT arg_WINDOW)
        takt_run_test_program(${test} ${name} "${filter}-${earlier}" ${CMAKE_CROSSCOMPILING_EMULATOR})
        get_test_property(${name} LABELS labels)
        set_tests_properties(${test} PROPERTIES LABELS "${labels}")
        return()
    endif()

    find_program(TAKT_XVFB_RUN xvfb-run)
    find_program(TAKT_XDOTOOL xdotool)
    if(NOT TAKT_XVFB_RUN OR NOT TAKT_XDOTOOL OR CMAKE_CROSSCOMPILING)
        takt_skip_test(${test} "Xvfb and xdotool, in a native build")
        return()
    endif()
    takt_run_test_program(${test} ${name} "${filter}-${earlier}" ${TAKT_XVFB_RUN} -a -s "-screen 0 800x600x24 -noreset")
    # Graphics drivers leak, and are unloaded before a suppression could name them.
    set_tests_properties(${test} PROPERTIES
        ENVIRONMENT "TAKT_TEST_OWN_DISPLAY=1;SDL_VIDEODRIVER=x11;LSAN_OPTIONS=detect_leaks=0")
endfunction()

# Runs once every test is declared, since one that was given options of its own cannot use the shared header.
function(takt_precompile_tests)
    takt_add_precompiled_header(takt_precompiled_tests <gtest/gtest.h> <takt/takt.hpp> <deque> <filesystem> <fstream>
        <numeric> <random> <thread> <unordered_map> <variant>)
    target_link_libraries(takt_precompiled_tests PRIVATE takt::takt GTest::gtest)
    takt_own_code(takt_precompiled_tests)
    get_target_property(usual takt_precompiled_tests COMPILE_OPTIONS)
    get_property(programs GLOBAL PROPERTY TAKT_UNOPTIMISED_TESTS)
    foreach(program IN LISTS programs)
        get_target_property(options ${program} COMPILE_OPTIONS)
        if(options STREQUAL usual)
            takt_reuse_precompiled_header(${program} takt_precompiled_tests)
        endif()
    endforeach()
endfunction()
if(TAKT_PRECOMPILE_TESTS)
    cmake_language(DEFER CALL takt_precompile_tests)
endif()
