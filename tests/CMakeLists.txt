include(${PROJECT_SOURCE_DIR}/cmake/testing/unit_tests.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/testing/compile_fail.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/testing/doc_blocks.cmake)

takt_add_compile_fail_tests()
takt_add_doc_tests()

add_subdirectory(base)
add_subdirectory(track)
add_subdirectory(math)
add_subdirectory(time)
add_subdirectory(events)
add_subdirectory(assets)
