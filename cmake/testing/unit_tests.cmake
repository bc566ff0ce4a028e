find_package(GTest QUIET)
if(NOT GTest_FOUND)
    message(FATAL_ERROR "The tests need GoogleTest: install libgtest-dev, or configure with -DTAKT_BUILD_TESTS=OFF")
endif()

add_custom_target(takt_unit_tests)
add_custom_target(takt_threaded_tests)

# takt_add_test(name [THREADED] SOURCES ... [LIBRARIES ...]) makes the program test_<name> from GoogleTest sources.
# THREADED also runs it under ThreadSanitizer; so does any source that names a pool, a thread or a parallel loop.
function(takt_add_test name)
    cmake_parse_arguments(arg "THREADED" "" "SOURCES;LIBRARIES" ${ARGN})
    takt_can_test(possible ${name} ${arg_LIBRARIES})
    if(NOT possible)
        return()
    endif()
    add_executable(test_${name} ${arg_SOURCES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(test_${name} PRIVATE takt::takt GTest::gtest_main ${arg_LIBRARIES})
    takt_own_code(test_${name})
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS unit)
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

# takt_add_window_test(name filter) moves the tests of test_<name> that match the GoogleTest filter to <name>_window.
# There they get a display of their own from Xvfb, to which xdotool sends real events.
function(takt_add_window_test name filter)
    find_program(TAKT_XVFB_RUN xvfb-run)
    find_program(TAKT_XDOTOOL xdotool)
    if(NOT TARGET test_${name} OR NOT TAKT_XVFB_RUN OR NOT TAKT_XDOTOOL OR CMAKE_CROSSCOMPILING)
        return()
    endif()
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "GTEST_FILTER=-${filter}")
    add_test(NAME ${name}_window COMMAND ${TAKT_XVFB_RUN} -a -s "-screen 0 800x600x24 -noreset"
        $<TARGET_FILE:test_${name}> --gtest_filter=${filter})
    # Graphics drivers leak, and are unloaded before a suppression could name them.
    set_tests_properties(${name}_window PROPERTIES LABELS unit
        ENVIRONMENT "TAKT_TEST_OWN_DISPLAY=1;SDL_VIDEODRIVER=x11;LSAN_OPTIONS=detect_leaks=0")
endfunction()
