# LIBRARY must export exactly the functions that HEADER declares.

file(READ ${HEADER} text)
string(REGEX MATCHALL "\nTAKT_API [^(]*" declared "${text}")
list(TRANSFORM declared REPLACE ".* " "")
list(SORT declared)

execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${text}")
list(TRANSFORM exported STRIP)
list(SORT exported)

if(NOT declared OR NOT exported STREQUAL declared)
    set(extra ${exported})
    list(REMOVE_ITEM extra ${declared})
    list(REMOVE_ITEM declared ${exported})
    message(FATAL_ERROR "Exported but not declared: ${extra}\nDeclared but not exported: ${declared}")
endif()
