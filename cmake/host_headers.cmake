# Lends the headers of this machine's libraries to a build for another. Include it before Takt looks for its dependencies.
# That is enough to compile each of Takt's libraries, and to link a program that needs only the first five below.

# Each gets a folder of links, because the headers' own folder holds the host's C library too.
function(takt_lend_headers target)
    string(MAKE_C_IDENTIFIER ${target} key)
    set(folder ${CMAKE_BINARY_DIR}/host_headers/${key})
    file(MAKE_DIRECTORY ${folder})
    foreach(pattern IN LISTS ARGN)
        file(GLOB found /usr/include/${pattern})
        if(NOT found)
            return()
        endif()
        foreach(path IN LISTS found)
            cmake_path(GET path FILENAME name)
            file(CREATE_LINK ${path} ${folder}/${name} SYMBOLIC)
        endforeach()
    endforeach()
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${folder})
endfunction()

takt_lend_headers(takt_dependency::xxhash xxhash.h)
takt_lend_headers(takt_dependency::stb_image stb/stb_image.h)
takt_lend_headers(takt_dependency::fast_float fast_float)
takt_lend_headers(nlohmann_json::nlohmann_json nlohmann)
takt_lend_headers(CLI11::CLI11 CLI)
# Only a program that reads or writes XML needs the library too.
takt_lend_headers(pugixml::pugixml pugixml.hpp pugiconfig.hpp)
