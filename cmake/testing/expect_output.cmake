# Runs PROGRAM in the empty FOLDER. It must return 0 and print exactly what the file EXPECTED holds.

file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})
execute_process(COMMAND ${PROGRAM} WORKING_DIRECTORY ${FOLDER} RESULT_VARIABLE status OUTPUT_VARIABLE printed)
if(NOT status EQUAL 0)
    message(NOTICE "${printed}")
    message(FATAL_ERROR "The program ended with: ${status}")
endif()
file(READ ${EXPECTED} expected)
if(NOT printed STREQUAL expected)
    message(NOTICE "--- expected\n${expected}--- printed\n${printed}---")
    message(FATAL_ERROR "The output differs from ${EXPECTED}")
endif()
