# The harnesses must fail when they should.

if(TAKT_BUILD_BENCHMARKS)
    takt_add_test(bench_harness SOURCES bench_harness.cpp LIBRARIES takt_bench_harness_unoptimised)
endif()

add_executable(harness_outcomes outcomes.cpp)
target_link_libraries(harness_outcomes PRIVATE takt_test_main)
takt_own_code(harness_outcomes)
add_test(NAME harness_outcomes COMMAND ${CMAKE_COMMAND}
    "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:harness_outcomes>" -P ${CMAKE_CURRENT_SOURCE_DIR}/outcomes.cmake)

function(takt_test_refusal name message script)
    add_test(NAME harness_${name} COMMAND ${CMAKE_COMMAND} ${ARGN} -P ${PROJECT_SOURCE_DIR}/cmake/testing/${script}.cmake)
    set_tests_properties(harness_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}")
endfunction()

function(takt_test_error_refusal name message script code)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    file(WRITE ${source} "// error: wanted\n${code}\n")
    takt_test_refusal(${name} "${message}" ${script} "-DCOMPILE=${CMAKE_CXX_COMPILER}$<SEMICOLON>-fsyntax-only"
        -DSOURCE=${source} -DSOURCES=${source} -DJOINED=${CMAKE_CURRENT_BINARY_DIR}/${name}_joined.cpp)
endfunction()

takt_test_error_refusal(refuses_a_mistake_that_compiles "The mistake compiles" expect_error "")
takt_test_error_refusal(refuses_a_file_that_never_compiles "even without its mistake" expect_compiles "#error wanted")
takt_test_error_refusal(reads_only_the_first_error "does not match" expect_error
    "#ifdef MISTAKE\n#error other\n#error wanted\n#endif")

set(run -DEXPECTED=${CMAKE_CURRENT_LIST_FILE} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run)
set(cmake_tool -DPROGRAM=${CMAKE_COMMAND}$<SEMICOLON>-E$<SEMICOLON>)
takt_test_refusal(refuses_other_output "The output differs" expect_output ${run}_output ${cmake_tool}true)
takt_test_refusal(refuses_a_failing_program "The program ended with" expect_output ${run}_status ${cmake_tool}false)
