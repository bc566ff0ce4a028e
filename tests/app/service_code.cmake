# Reads the x86-64 code that COMPILER makes for the function through which the schedule runs each system of SOURCE.

execute_process(COMMAND ${COMPILER} -std=c++20 -O2 -S -fno-asynchronous-unwind-tables -fcf-protection=none
    -I${INCLUDE} ${SOURCE} -o - OUTPUT_VARIABLE assembly COMMAND_ERROR_IS_FATAL ANY)

# Sets the variable named like the system to its instructions, without directives, labels and comments.
function(read_code system)
    string(REGEX MATCH "\n(_ZN4takt6detail13system_callerI[0-9]+${system}[A-Za-z0-9_]*3runEPKvPKPv):" found "${assembly}")
    if(NOT found)
        message(FATAL_ERROR "No code was found for ${system}")
    endif()
    string(FIND "${assembly}" "${found}" start)
    string(SUBSTRING "${assembly}" ${start} -1 code)
    string(FIND "${code}" "\t.size\t" end)
    string(SUBSTRING "${code}" 0 ${end} code)
    string(REGEX MATCHALL "\n\t[a-z][^\n#]*" code "${code}")
    if(NOT code MATCHES "12345")
        message(FATAL_ERROR "The body of ${system} was not inlined:${code}")
    endif()
    set(${system} "${code}" PARENT_SCOPE)
endfunction()

foreach(system bound_statically bound_at_run_time with_optional_stats with_stats_present)
    read_code(${system})
endforeach()

if(bound_statically MATCHES "call|jmp")
    message(FATAL_ERROR "A statically bound service is not inlined:${bound_statically}")
endif()
if(NOT with_optional_stats STREQUAL bound_statically)
    message(FATAL_ERROR "An absent service leaves code:${with_optional_stats}\nin place of:${bound_statically}")
endif()

# The same checks do see a call where there is one.
if(NOT bound_at_run_time MATCHES "(call|jmp)q?\t\\*")
    message(FATAL_ERROR "A service bound at run time shows no indirect call:${bound_at_run_time}")
endif()
if(NOT with_stats_present MATCHES "(call|jmp)q?\t_ZN4takt5stats5count")
    message(FATAL_ERROR "A service that is present shows no call:${with_stats_present}")
endif()
