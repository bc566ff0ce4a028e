# With MISTAKE defined, COMPILE (a list) must refuse SOURCE, and its first error must match the regular expression on
# the file's first line.

file(READ ${SOURCE} code)
if(NOT code MATCHES "^// error: ([^\n]+)")
    message(FATAL_ERROR "The first line of ${SOURCE} must be \"// error: <regular expression>\"")
endif()
set(pattern "${CMAKE_MATCH_1}")

# Plain quotation marks and English messages.
set(ENV{LC_ALL} C)
execute_process(COMMAND ${COMPILE} -DMISTAKE -Wfatal-errors ${SOURCE} RESULT_VARIABLE status ERROR_VARIABLE messages)
if(status EQUAL 0)
    message(FATAL_ERROR "The mistake compiles")
endif()
string(REGEX MATCH " error: [^\n]*" first "${messages}")
if(NOT first MATCHES "${pattern}")
    message(NOTICE "${messages}")
    message(FATAL_ERROR "The first error does not match \"${pattern}\"")
endif()
