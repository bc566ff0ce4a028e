# All fuzz targets are one program, takt-fuzz, which links the libraries that the asan preset has already built.

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    add_executable(takt-fuzz EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/fuzz/fuzz.cpp)
    target_include_directories(takt-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(takt-fuzz PRIVATE takt::takt)
    target_compile_options(takt-fuzz PRIVATE -fsanitize=fuzzer)
    target_link_options(takt-fuzz PRIVATE -fsanitize=fuzzer)
    takt_own_code(takt-fuzz)
    set_target_properties(takt-fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

# takt_add_fuzzer(name SOURCE file LIBRARIES ... [RUNS count] [SEEDS patterns...] [DATA patterns...]) adds the test
# fuzz_<name>, for the `fuzz::target` of that name. The fuzzer follows the code of the LIBRARIES. It starts from the
# SEEDS and, in a long run, from the DATA under TAKT_TEST_DATA. RUNS is the length of the short pass.
function(takt_add_fuzzer name)
    cmake_parse_arguments(arg "" "SOURCE;RUNS" "LIBRARIES;SEEDS;DATA" ${ARGN})
    if(NOT TARGET takt-fuzz)
        return()
    endif()
    takt_can_test(possible fuzz_${name} ${arg_LIBRARIES})
    if(NOT possible)
        return()
    endif()
    get_target_property(sources takt-fuzz SOURCES)
    if(NOT arg_SOURCE IN_LIST sources)
        target_sources(takt-fuzz PRIVATE ${arg_SOURCE})
    endif()
    target_link_libraries(takt-fuzz PRIVATE ${arg_LIBRARIES})
    # The unit tests link these libraries too: ASan's runtime has empty versions of the fuzzer's hooks.
    foreach(library IN LISTS arg_LIBRARIES)
        string(REPLACE "takt::" "takt_" library ${library})
        target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()

    list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
    add_test(NAME fuzz_${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:takt-fuzz> -DNAME=${name}
        -DRUNS=${arg_RUNS} "-DSEEDS=${arg_SEEDS}" "-DDATA=${arg_DATA}" -DFOLDER=${PROJECT_BINARY_DIR}/fuzz/${name}
        -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_fuzzer.cmake)
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endfunction()
