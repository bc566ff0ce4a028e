# Choices that belong to whoever owns the build, so they apply only when Takt is the top project.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_program(TAKT_CCACHE ccache)
if(TAKT_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${TAKT_CCACHE})
endif()

# GCC first collects its garbage at 128 MiB, and spends a tenth of a large file's time on it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(--param=ggc-min-heapsize=524288)
endif()

# A hundred small programs are linked, and the default linker takes longer over them than the compiler.
find_program(TAKT_MOLD mold)
if(TAKT_MOLD AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold TAKT_MOLD_WORKS)
    if(TAKT_MOLD_WORKS)
        add_link_options(-fuse-ld=mold)
    endif()
endif()
