include(${PROJECT_SOURCE_DIR}/cmake/testing/doc_blocks.cmake)
takt_add_doc_tests()

# tests/browser/canvas.test.js looks at what this draws and prints.
add_executable(canvas_scene scene.cpp)
takt_unoptimised_program(canvas_scene)
target_link_libraries(canvas_scene PRIVATE takt::web)
# Optimising the module would take longer than all its tests, and assertions need other system libraries.
target_link_options(canvas_scene PRIVATE -O0 -sASSERTIONS=0 -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH
    "-sEXPORTED_RUNTIME_METHODS=callMain,FS")
configure_file(scene.html ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/scene.html COPYONLY)
target_link_options(doc_web_1 PRIVATE -O0 -sASSERTIONS=0)
add_custom_target(takt_web_tests DEPENDS canvas_scene doc_web)
