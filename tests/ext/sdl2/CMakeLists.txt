takt_add_test(sdl2 SOURCES input.cpp pixels.cpp LIBRARIES takt::sdl2 takt::assets)

# With Xvfb, the windows of the tests get a display of their own, to which xdotool sends real events.
find_program(TAKT_XVFB_RUN xvfb-run)
find_program(TAKT_XDOTOOL xdotool)
if(TARGET test_sdl2 AND TAKT_XVFB_RUN AND TAKT_XDOTOOL AND NOT CMAKE_CROSSCOMPILING)
    set(window_tests "sdl2_window.*:each/*/1:each/*/2")
    set_tests_properties(sdl2 PROPERTIES ENVIRONMENT "GTEST_FILTER=-${window_tests}")
    add_test(NAME sdl2_window COMMAND ${TAKT_XVFB_RUN} -a -s "-screen 0 800x600x24 -noreset" $<TARGET_FILE:test_sdl2>
        --gtest_filter=${window_tests})
    # Graphics drivers leak, and are unloaded before a suppression could name them.
    set_tests_properties(sdl2_window PROPERTIES LABELS unit
        ENVIRONMENT "TAKT_TEST_OWN_DISPLAY=1;SDL_VIDEODRIVER=x11;LSAN_OPTIONS=detect_leaks=0")
endif()
