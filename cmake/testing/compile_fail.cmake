# Makes a test of each file in a folder named compile_fail, and one test that they all compile without their mistakes.

# Sets `result` to the command that checks a file which uses the libraries named after it.
function(takt_syntax_check result)
    set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${CMAKE_CURRENT_SOURCE_DIR})
    foreach(library IN ITEMS takt::takt ${ARGN})
        list(APPEND compile "-I$<JOIN:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
    endforeach()
    set(${result} "${compile}" PARENT_SCOPE)
endfunction()

function(takt_add_compile_fail_tests)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */compile_fail/*.cpp */*/compile_fail/*.cpp)
    set(all_sources "")
    set(all_libraries "")
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "^(ext/)?(.*)/compile_fail/(.*)\\.cpp$" "compile_fail_\\2_\\3" name ${source})
        string(REPLACE "/" "_" name ${name})
        file(READ ${source} code)
        takt_libraries_included(libraries "${code}")
        takt_can_test(possible ${name} ${libraries})
        if(NOT possible)
            continue()
        endif()
        takt_syntax_check(compile ${libraries})
        add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}"
            -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_error.cmake)
        set_tests_properties(${name} PROPERTIES LABELS compile_fail)
        list(APPEND all_sources ${CMAKE_CURRENT_SOURCE_DIR}/${source})
        list(APPEND all_libraries ${libraries})
    endforeach()

    takt_syntax_check(compile ${all_libraries})
    add_test(NAME compile_fail_without_mistakes COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}" "-DSOURCES=${all_sources}"
        -DJOINED=${CMAKE_CURRENT_BINARY_DIR}/without_mistakes.cpp -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_compiles.cmake)
    set_tests_properties(compile_fail_without_mistakes PROPERTIES LABELS compile_fail)
endfunction()
