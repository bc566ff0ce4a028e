find_package(Threads REQUIRED)

takt_add_library(takt)
set_target_properties(takt_takt PROPERTIES OUTPUT_NAME takt)
target_include_directories(takt_takt PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(takt_takt PUBLIC cxx_std_20)
target_link_libraries(takt_takt PUBLIC Threads::Threads)
# Systems compile in the user's files, so a fused multiply-add there would change results between machines.
if(MSVC)
    target_compile_options(takt_takt PUBLIC /fp:precise /Zc:preprocessor)
else()
    target_compile_options(takt_takt PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
endif()

add_subdirectory(base)
add_subdirectory(jobs)
add_subdirectory(events)
add_subdirectory(track)
add_subdirectory(assets)
