find_program(TAKT_GDB gdb)
if(NOT TAKT_GDB OR MSVC OR CMAKE_CROSSCOMPILING)
    takt_skip_test(gdb_printers gdb)
    return()
endif()

add_executable(debugger_stopped stopped.cpp)
takt_unoptimised_program(debugger_stopped)
target_compile_options(debugger_stopped PRIVATE -g)
add_test(NAME gdb_printers COMMAND ${TAKT_GDB} -nx -batch -x ${PROJECT_SOURCE_DIR}/debuggers/takt_gdb.py
    -x ${CMAKE_CURRENT_SOURCE_DIR}/commands.gdb $<TARGET_FILE:debugger_stopped>)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS printed.txt)
file(READ printed.txt printed)
string(REGEX REPLACE "[$().]" "\\\\\\0" printed "${printed}")
string(REPLACE "---" ".*---" printed "${printed}") # What GDB itself says at each stop comes before the dashes.
set_tests_properties(gdb_printers PROPERTIES PASS_REGULAR_EXPRESSION "${printed}")
