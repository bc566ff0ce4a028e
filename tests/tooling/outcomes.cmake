# PROGRAM is outcomes.cpp. A skip must show, and must not hide a failure.

function(expect_status wanted filter)
    execute_process(COMMAND ${PROGRAM} --gtest_filter=${filter} ${ARGN} RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(NOT status EQUAL wanted)
        message(SEND_ERROR "With ${filter} ${ARGN} the status is ${status}, not ${wanted}")
    endif()
endfunction()

expect_status(0 *passes --skip_status=77)
expect_status(77 *passes:*skips --skip_status=77)
expect_status(1 *skips:*fails --skip_status=77)
expect_status(1 misspelt --skip_status=77)
expect_status(0 *skips)
