# Lends this machine's header-only libraries to a build for another. Include it before Takt looks for its dependencies.

# The headers are copied, because their folder holds the host's C library too.
function(takt_lend_headers target)
    string(MAKE_C_IDENTIFIER ${target} key)
    set(folder ${CMAKE_BINARY_DIR}/host_headers/${key})
    foreach(name IN LISTS ARGN)
        find_file(found ${name} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
        if(NOT found)
            return()
        endif()
        file(COPY ${found} DESTINATION ${folder})
        unset(found)
    endforeach()
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${folder})
endfunction()

takt_lend_headers(takt_dependency::xxhash xxhash.h)
takt_lend_headers(takt_dependency::stb_image stb/stb_image.h)
takt_lend_headers(nlohmann_json::nlohmann_json nlohmann)
takt_lend_headers(CLI11::CLI11 CLI)
# Enough to build takt::assets. Only a program that reads or writes XML needs the library too.
takt_lend_headers(pugixml::pugixml pugixml.hpp pugiconfig.hpp)
