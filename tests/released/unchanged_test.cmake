# Tries unchanged.cmake on a small checkout, which it makes in FOLDER.

function(expect wanted)
    execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${FOLDER} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unchanged.cmake
        RESULT_VARIABLE status ERROR_VARIABLE errors)
    string(REGEX REPLACE "[ \n]+" " " errors "${errors}")
    if(NOT "${status}:${errors}" MATCHES "${wanted}")
        message(SEND_ERROR "Wanted ${wanted}, but it ended with ${status}: ${errors}")
    endif()
endfunction()

set(frozen tests/released/release_1/a.save)
file(REMOVE_RECURSE ${FOLDER})
file(WRITE ${FOLDER}/${frozen} "kept")
expect("^1:.*a.save has no checksum")
file(SHA256 ${FOLDER}/${frozen} sum)
file(WRITE ${FOLDER}/tests/released/release_1.sha256 "${sum}  ${frozen}\n")
expect("^0:$")
file(APPEND ${FOLDER}/${frozen} "\n")
expect("^1:.*a.save was edited")
file(RENAME ${FOLDER}/${frozen} ${FOLDER}/tests/version_1.save)
expect("^1:.*a.save is gone.*version_1.save has no checksum")
