find_package(GTest REQUIRED)

# takt_add_test(name SOURCES ... [LIBRARIES ...]) makes the program test_<name> from GoogleTest sources.
function(takt_add_test name)
    cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(test_${name} ${arg_SOURCES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE takt::takt GTest::gtest_main ${arg_LIBRARIES})
    takt_own_code(test_${name})
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

add_subdirectory(base)
add_subdirectory(assets)
