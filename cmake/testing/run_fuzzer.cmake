# Runs one fuzz target: a short seeded pass, or for TAKT_FUZZ_SECONDS on a corpus that is kept for the next time.

if(DEFINED ENV{TAKT_FUZZ_SECONDS})
    set(corpus ${FOLDER}/corpus)
    set(length -max_total_time=$ENV{TAKT_FUZZ_SECONDS})
    if(DEFINED ENV{TAKT_TEST_DATA})
        list(TRANSFORM DATA PREPEND "$ENV{TAKT_TEST_DATA}/")
        list(APPEND SEEDS ${DATA})
    endif()
else()
    set(corpus ${FOLDER}/short)
    if(NOT RUNS)
        set(RUNS 1000)
    endif()
    set(length -seed=1 -runs=${RUNS} -reload=0)
    file(REMOVE_RECURSE ${corpus})
endif()

file(MAKE_DIRECTORY ${corpus})
foreach(pattern IN LISTS SEEDS)
    file(GLOB_RECURSE files ${pattern})
    if(NOT files)
        message(FATAL_ERROR "no seed matches ${pattern}")
    endif()
    foreach(seed IN LISTS files)
        file(SHA1 ${seed} digest)
        file(COPY_FILE ${seed} ${corpus}/${digest})
    endforeach()
endforeach()

execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${PROGRAM} --target=${NAME} --write-seeds=${corpus} ${corpus} ${length} -max_len=8192 -timeout=60
        -rss_limit_mb=1536 -malloc_limit_mb=256 -artifact_prefix=${FOLDER}/ -verbosity=1 -print_funcs=0)
