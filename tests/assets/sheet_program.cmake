# Runs takt-sheet, the command in PROGRAM, as a user would. The working directory holds the samples.

function(run wanted_status wanted_output wanted_errors)
    execute_process(COMMAND ${PROGRAM} ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors
        ENCODING UTF8)
    if(NOT status STREQUAL wanted_status OR NOT output MATCHES "${wanted_output}" OR NOT errors MATCHES "${wanted_errors}")
        message(SEND_ERROR "takt-sheet ${ARGN} ended with ${status}:\n${output}\n${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_json wanted)
    string(JSON found GET "${output}" ${ARGN})
    string(REGEX REPLACE "[ \n]" "" found "${found}")
    if(NOT found STREQUAL wanted)
        message(SEND_ERROR "${ARGN} is ${found}, not ${wanted}")
    endif()
endfunction()

run(0 "8,0 +4x8 rotated +2,0 +8x8 +62.5 +coin 1.*spin +pingpong +forever +0 1 2 1" "warning: .*image was not found" coin.json)

run(0 "" "" coin.json --json --fps 25)
expect_json("[0,1,2,1]" animations spin)
expect_json("[2,1]" animations drop)
expect_json("2" playback drop repeat)
expect_json("münze2" frames 2 name)
expect_json("16" frames 2 x)
expect_json("120" frames 0 duration_ms)
expect_json("40" frames 2 duration_ms)
expect_json("6" slices 0 keys 0 w)

run(0 "^Usage" "^$" --help)
run(1 "^$" "absent.json: cannot be opened" --json absent.json)
run(1 "^$" "sheet_program.cmake: line 1: not valid JSON" ../sheet_program.cmake)
run(2 "^$" "expected one file")
run(2 "^$" "--fps needs a number" --fps 0 coin.json)
run(2 "^$" "unknown option" --jsno coin.json)
