# The libraries that Takt is measured against. BENCH_HAS_<PEER> is 1 or 0 for each.
add_library(bench_peers INTERFACE)

function(takt_bench_peer peer present)
    target_compile_definitions(bench_peers INTERFACE BENCH_HAS_${peer}=$<BOOL:${present}>)
    if(present)
        target_link_libraries(bench_peers INTERFACE ${ARGN})
    else()
        message(STATUS "Benchmarks: the peer ${peer} is missing")
    endif()
endfunction()

function(takt_bench_header_peer peer header)
    find_path(TAKT_${peer}_INCLUDE_DIR ${header} HINTS ${PROJECT_SOURCE_DIR}/build/peers/include)
    takt_bench_peer(${peer} ${TAKT_${peer}_INCLUDE_DIR})
    if(TAKT_${peer}_INCLUDE_DIR)
        target_include_directories(bench_peers SYSTEM INTERFACE ${TAKT_${peer}_INCLUDE_DIR})
    endif()
endfunction()

takt_bench_header_peer(ENTT entt/entt.hpp)
takt_bench_header_peer(TASKFLOW taskflow/taskflow.hpp)
takt_bench_header_peer(BOOST boost/unordered/unordered_flat_map.hpp)
takt_bench_header_peer(CEREAL cereal/cereal.hpp)
takt_bench_header_peer(NANOFLANN nanoflann.hpp)

takt_find_dependencies(tbb missing tbb)
takt_bench_peer(TBB "${tbb}" ${tbb})
takt_find_dependencies(xxhash missing xxhash)
takt_bench_peer(XXHASH "${xxhash}" ${xxhash})

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(sigc QUIET IMPORTED_TARGET sigc++-3.0)
endif()
takt_bench_peer(SIGC "${sigc_FOUND}" PkgConfig::sigc)

# The compiler's own runtime: FindOpenMP would take any libgomp on the prefix path.
include(CheckCXXSourceCompiles)
block()
    set(CMAKE_REQUIRED_FLAGS -fopenmp)
    set(CMAKE_REQUIRED_QUIET ON)
    check_cxx_source_compiles("#include <omp.h>\nint main() { return omp_get_thread_num(); }" TAKT_OPENMP_WORKS)
endblock()
takt_bench_peer(OPENMP "${TAKT_OPENMP_WORKS}" -fopenmp)
if(TAKT_OPENMP_WORKS)
    target_compile_options(bench_peers INTERFACE -fopenmp)
endif()

# For rows that run the compiler.
target_compile_definitions(bench_peers INTERFACE
    BENCH_COMPILER="${CMAKE_CXX_COMPILER}"
    BENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    BENCH_ENTT_INCLUDE_DIR="${TAKT_ENTT_INCLUDE_DIR}")
