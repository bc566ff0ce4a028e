# Each <topic>.cpp becomes the program example_<topic>, which must print <topic>.txt.
add_custom_target(takt_examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM topic)
    file(STRINGS ${source} notes REGEX "^// (libraries: |build only)")
    takt_add_sample(example_${topic} examples ${source} ${CMAKE_CURRENT_SOURCE_DIR}/${topic}.txt "${notes}")
endforeach()
