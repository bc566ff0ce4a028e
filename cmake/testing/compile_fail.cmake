# Makes a test of each file in a folder named compile_fail.

function(takt_add_compile_fail_tests)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
        */compile_fail/*.cpp ext/*/compile_fail/*.cpp)
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "^(ext/)?(.*)/compile_fail/(.*)\\.cpp$" "compile_fail_\\2_\\3" name ${source})
        file(READ ${source} code)
        takt_libraries_included(libraries "${code}")
        takt_can_test(possible ${name} ${libraries})
        if(NOT possible)
            continue()
        endif()
        set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${CMAKE_CURRENT_SOURCE_DIR})
        foreach(library IN ITEMS takt::takt ${libraries})
            list(APPEND compile "-I$<JOIN:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
        endforeach()
        add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}"
            -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_error.cmake)
        set_tests_properties(${name} PROPERTIES LABELS compile_fail)
    endforeach()
endfunction()
