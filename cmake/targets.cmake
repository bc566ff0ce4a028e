# What every target of this project shares.

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

set(TAKT_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O3, GCC 12 sees an overlap that is not there in `"x" + std::string(...)`.
    list(APPEND TAKT_WARNINGS -Wno-restrict)
endif()

# Warnings for the project's own code. They are never passed on to users.
function(takt_own_code target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE ${TAKT_WARNINGS} $<$<BOOL:${TAKT_WERROR}>:-Werror>)
    endif()
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
endfunction()

# takt_exact_floats(sources...) marks sources of the core whose arithmetic decides results. A project that builds Takt
# inside its own tree may have -ffast-math among its global flags; these come last and win.
function(takt_exact_floats)
    if(NOT MSVC)
        set_source_files_properties(${ARGN} TARGET_DIRECTORY takt_takt
                                    PROPERTIES COMPILE_OPTIONS "-fno-fast-math;-ffp-contract=off;-fno-math-errno;-fno-lto")
    endif()
endfunction()

# takt_report_left_out(name packages...) says what to install. With TAKT_REQUIRE_ALL that is an error.
function(takt_report_left_out name)
    list(REMOVE_DUPLICATES ARGN)
    list(JOIN ARGN " " packages)
    set(level STATUS)
    if(TAKT_REQUIRE_ALL)
        set(level SEND_ERROR)
    endif()
    message(${level} "${name} is left out. To get it, install (Debian's names): ${packages}")
endfunction()

# takt_add_library(name sources...) makes takt_<name>, known to users as takt::<name>.
# `INTERFACE` in place of the sources makes a library of headers alone.
function(takt_add_library name)
    add_library(takt_${name} ${ARGN})
    add_library(takt::${name} ALIAS takt_${name})
    set_target_properties(takt_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TAKT_LIBRARIES ${name})
    if(ARGN STREQUAL "INTERFACE")
        target_link_libraries(takt_${name} INTERFACE takt::takt)
        return()
    endif()
    set_target_properties(takt_${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET default
        DEFINE_SYMBOL ""
        WINDOWS_EXPORT_ALL_SYMBOLS ON
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    takt_own_code(takt_${name})
    target_compile_definitions(takt_${name} PRIVATE $<$<BOOL:${TAKT_CHECKED}>:TAKT_CHECKED=1>)
    # Without this GCC may not inline one function of the library into another, as it is position-independent.
    target_compile_options(takt_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    if(NOT name STREQUAL "takt")
        target_link_libraries(takt_${name} PUBLIC takt::takt)
    endif()
endfunction()

# takt_add_optional_library(name [SOURCES files...] [PUBLIC keys...] [PRIVATE keys...] [USES names...])
# Makes takt::<name> if its dependencies (keys of dependencies.cmake) and the optional libraries it USES are there, and
# otherwise says what to install. Without SOURCES it is a library of headers.
function(takt_add_optional_library name)
    cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE;USES" ${ARGN})
    takt_find_dependencies(public missing ${arg_PUBLIC})
    takt_find_dependencies(private missing_private ${arg_PRIVATE})
    list(APPEND missing ${missing_private})
    foreach(used IN LISTS arg_USES)
        get_property(missing_used GLOBAL PROPERTY TAKT_MISSING_${used})
        list(APPEND missing ${missing_used})
        list(APPEND public takt::${used})
    endforeach()

    if(missing)
        list(REMOVE_DUPLICATES missing)
        set_property(GLOBAL APPEND PROPERTY TAKT_LEFT_OUT ${name})
        set_property(GLOBAL PROPERTY TAKT_MISSING_${name} ${missing})
        takt_report_left_out(takt::${name} ${missing})
        return()
    endif()

    # Once the library is built, its users have no need of a private dependency that is only headers.
    list(TRANSFORM private REPLACE "^(nlohmann_json::.*|takt_dependency::(xxhash|stb_image))$" "$<BUILD_INTERFACE:\\0>")
    list(REMOVE_ITEM arg_PRIVATE json xxhash stb_image)

    if(arg_SOURCES)
        takt_add_library(${name} ${arg_SOURCES})
        target_link_libraries(takt_${name} PUBLIC ${public} PRIVATE ${private})
        if(NOT PROJECT_IS_TOP_LEVEL AND NOT TAKT_INSTALL)
            set_target_properties(takt_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
        endif()
    else()
        takt_add_library(${name} INTERFACE)
        target_link_libraries(takt_${name} INTERFACE ${public})
    endif()
    # What a user of the installed library has to find again.
    set(keys ${arg_PUBLIC})
    if(NOT BUILD_SHARED_LIBS)
        list(APPEND keys ${arg_PRIVATE})
    endif()
    set_target_properties(takt_${name} PROPERTIES TAKT_DEPENDENCIES "${keys}" TAKT_USES "${arg_USES}")
endfunction()
