# Runs takt-colony, the command in PROGRAM, as a user would, in the empty FOLDER.

file(REMOVE_RECURSE ${FOLDER})
file(WRITE ${FOLDER}/typo/1.json [[{"format": "takt-scene", "version": 1, "entities": [{"components": {"helth": {}}}]}]])

# `said` is both streams, which must match `wanted`.
function(colony status wanted)
    execute_process(COMMAND ${PROGRAM} ${ARGN} WORKING_DIRECTORY ${FOLDER}
        RESULT_VARIABLE ended OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(NOT ended STREQUAL status OR NOT said MATCHES "${wanted}")
        message(SEND_ERROR "takt-colony ${ARGN} ended with ${ended}, and did not say \"${wanted}\":\n${said}")
    endif()
    set(said "${said}" PARENT_SCOPE)
endfunction()

colony(0 "^tick 60, levels done: 0\nAlder.*\nBirch.*\nhash [0-9a-f]+\n$" --ticks 60 --threads 1 --seed 5)
set(straight_through "^${said}$")
colony(0 "^tick 25" --ticks 25 --threads 2 --seed 5 --save half.save)
colony(0 "${straight_through}" --ticks 35 --threads 7 --load half.save)
colony(0 "^Usage: takt-colony" --help)

colony(1 "--threads: needs a whole number from 1 to 1024" --threads 0)
colony(1 "--save: needs a path" --save)
colony(1 "\"--tick\" is not an option" --tick)
colony(1 "absent.save" --load absent.save)
colony(1 "1.json: line 1.*helth.*health" --levels typo)

if(CAN_DRAW)
    colony(0 "hash" --ticks 1 --screenshot end.png)
    file(READ ${FOLDER}/end.png start LIMIT 4 HEX)
    if(NOT start STREQUAL "89504e47")
        message(SEND_ERROR "the screenshot is not a PNG")
    endif()
else()
    colony(1 "needs a build with SDL2" --ticks 1 --screenshot end.png)
endif()
