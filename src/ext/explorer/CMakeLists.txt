takt_add_optional_library(explorer USES inspect state PRIVATE httplib json SOURCES
    explorer.cpp mailbox.cpp server.cpp token.cpp
    rpc/call.cpp rpc/editing.cpp rpc/figures.cpp rpc/looking.cpp rpc/methods.cpp rpc/request.cpp rpc/service.cpp rpc/time.cpp)
if(NOT TARGET takt_explorer)
    return()
endif()

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${page} embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
target_sources(takt_explorer PRIVATE ${embedded})
# A change to the page compiles only the page, and the sockets' macros stay in one file.
set_source_files_properties(${embedded} server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# cpp-httplib and the protocol's errors need exceptions, whatever flags an enclosing project has.
if(NOT MSVC)
    target_compile_options(takt_explorer PRIVATE -fexceptions)
endif()
