# Precompiled headers that many small programs share.

# takt_add_precompiled_header(owner headers...) makes the empty program `owner`, whose header others can reuse if they
# are compiled with the same options.
function(takt_add_precompiled_header owner)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled/main.cpp CONTENT "int main() {}\n")
    add_executable(${owner} EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled/main.cpp)
    target_precompile_headers(${owner} PRIVATE ${ARGN})
    # ccache passes these files by unless it is told to be sloppy, and then spends long on hashing the header.
    set_target_properties(${owner} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/precompiled CXX_COMPILER_LAUNCHER "")
endfunction()

function(takt_reuse_precompiled_header target owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
    # If a library's definition makes the header unfit, GCC reads the text instead.
    set_target_properties(${target} PROPERTIES PCH_WARN_INVALID OFF CXX_COMPILER_LAUNCHER "")
endfunction()
