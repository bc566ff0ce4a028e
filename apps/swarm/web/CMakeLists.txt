# The game as static files, in the folder site/ of the build.
add_executable(swarm_web main.cpp ${drawing})
target_link_libraries(swarm_web PRIVATE takt_swarm takt::assets takt::web)
takt_own_code(swarm_web)
set_target_properties(swarm_web PROPERTIES
    UNITY_BUILD ON OUTPUT_NAME swarm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/site)
target_link_options(swarm_web PRIVATE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=1MB "-sEXPORTED_RUNTIME_METHODS=callMain,FS" "SHELL:--embed-file \"${CMAKE_CURRENT_SOURCE_DIR}/../art@/art\"")
foreach(file IN ITEMS index.html page.js)
    configure_file(${file} ${PROJECT_BINARY_DIR}/site/${file} COPYONLY)
endforeach()
