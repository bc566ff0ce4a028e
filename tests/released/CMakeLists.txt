# What each release promises, frozen in a folder of its own: see "Releases" in CONTRIBUTING.md.

add_custom_target(takt_released)

function(released_options)
    foreach(option IN LISTS ARGN)
        if(NOT DEFINED ${option})
            message(SEND_ERROR "${release} has the option ${option}, which must stay")
        endif()
    endforeach()
endfunction()

function(released_test name)
    add_test(NAME ${name} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS released ENVIRONMENT SDL_VIDEODRIVER=dummy)
endfunction()

# released_library(name library sources...) builds a program that links `library` alone, and runs it.
function(released_library name library)
    # A library may be left out for want of a dependency, but not be gone.
    get_property(left_out GLOBAL PROPERTY TAKT_LEFT_OUT)
    if(NOT TARGET ${library} AND NOT name IN_LIST left_out)
        message(SEND_ERROR "${release} has the target ${library}, which must stay")
    endif()
    set(name ${release}_${name})
    takt_can_test(possible ${name} ${library})
    if(NOT possible)
        return()
    endif()
    list(TRANSFORM ARGN PREPEND ${release}/)
    add_executable(${name} ${ARGN} ${release}/main.cpp)
    target_link_libraries(${name} PRIVATE ${library})
    # No warning of a later compiler may call for an edit.
    target_compile_options(${name} PRIVATE -w $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    add_dependencies(takt_released ${name})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/run/${name})
    file(MAKE_DIRECTORY ${folder})
    released_test(${name} COMMAND ${name} ${CMAKE_CURRENT_SOURCE_DIR}/${release}/files WORKING_DIRECTORY ${folder})
endfunction()

# released_program(name program script) has the script run one of the programs of apps/.
function(released_program name program script)
    set(name ${release}_${name})
    takt_can_test(possible ${name} ${program})
    if(NOT possible)
        return()
    endif()
    add_dependencies(takt_released ${program})
    set(command ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}>)
    list(JOIN command $<SEMICOLON> command)
    released_test(${name} COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${command}"
        -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run/${name} -DFILES=${CMAKE_CURRENT_SOURCE_DIR}/${release}/files
        "-DHAS_WINDOW=$<AND:$<TARGET_EXISTS:takt::sdl2>,$<TARGET_EXISTS:takt::assets>>"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${release}/${script})
endfunction()

foreach(release IN ITEMS release_1)
    include(${release}/contents.cmake)
endforeach()

released_test(released_files_are_unchanged
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/unchanged.cmake)
released_test(released_files_check_finds_changes
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/run/unchanged
            -P ${CMAKE_CURRENT_SOURCE_DIR}/unchanged_test.cmake)
