# What the scripts here share. They run the command in PROGRAM, in the empty FOLDER, and read the kept files in FILES.

file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})

# Sets `output` to what the program printed, which must match `wanted_output`.
function(run wanted_status wanted_output)
    execute_process(COMMAND ${PROGRAM} ${ARGN} WORKING_DIRECTORY ${FOLDER}
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)
    if(NOT status STREQUAL wanted_status OR NOT output MATCHES "${wanted_output}")
        message(SEND_ERROR "${PROGRAM} ${ARGN} ended with ${status}:\n${output}\n${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_json wanted)
    string(JSON actual GET "${output}" ${ARGN})
    if(NOT actual MATCHES "^${wanted}$")
        message(SEND_ERROR "${ARGN} is ${actual}, but release 1 gave ${wanted}")
    endif()
endfunction()

function(expect_in_file name wanted)
    file(READ ${FOLDER}/${name} text ${ARGN})
    if(NOT text MATCHES "${wanted}")
        message(SEND_ERROR "${name} does not match ${wanted}")
    endif()
endfunction()

function(expect_kept_bytes name)
    file(SHA256 ${FOLDER}/${name} written)
    file(SHA256 ${FILES}/${name} kept)
    if(NOT written STREQUAL kept)
        message(SEND_ERROR "${FOLDER}/${name} differs from the file that release 1 wrote")
    endif()
endfunction()
