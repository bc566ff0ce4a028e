# Runs takt-state, the command in PROGRAM, as a user would. The working directory holds the files of release 1.

function(run wanted_status wanted_output wanted_errors)
    execute_process(COMMAND ${PROGRAM} ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE errors ENCODING UTF8)
    if(NOT (status STREQUAL wanted_status AND out MATCHES "${wanted_output}" AND errors MATCHES "${wanted_errors}"))
        message(SEND_ERROR "takt-state ${ARGN} ended with ${status}:\n${out}\n${errors}")
    endif()
endfunction()

run(0 "schema version 3\n137 entities.*health +7 entities, 28 bytes.*act/local +11\n.*tally/changed health +7" "^$" show app.save)
run(0 "^replay, 160 ticks\n.*input controls, 1 player\nstate 1 after 0 ticks: 4892 bytes, hash 88f110ad68ac8091" "^$"
    show swarm.replay)
run(0 "^save, .*hash 88f110ad68ac8091" "^$" show swarm.replay --state 1)
run(0 "feeling: i16 .sad = -300, glad = 7.*\nplace\n  x: f32\n  y: f32\n" "^$" types world.save)
run(0 "^{.*\"position\"" "^$" json swarm.save)

run(0 "^0v2  position {x: 13.447887, y: -29.877651}  health {points: 1}\n[0-9]+ matches, 1 shown\n$" "^$"
    query swarm.save "position, ?health, !shot" --limit 1)
run(0 "^0v2  agent {brood: 0}  health" "^$" query swarm.save "with agent" --limit=1)
run(0 "^7 matches, 0 shown\n$" "^$" query app.save health --limit 0)
run(2 "^$" "swarm.save: in the query, column 11: .*\"helth\"" query swarm.save "position, helth")

run(0 "^the states are equal\n$" "^$" diff app.save app.save)
run(1 "^entity 0v2: takt.ids: [^\n]*\nand more" "^$" diff swarm.save swarm.replay --limit 1)
run(2 "^$" "sheet.json: is not a Takt save" diff app.save sheet.json)
run(2 "^$" "sheet.json: is not a Takt save" diff sheet.json app.save)

run(0 "^Usage" "^$" --help)
run(2 "^$" "absent.save: cannot be opened" show absent.save)
run(2 "^$" "swarm.replay: its last state is 1" show swarm.replay --state 2)
run(2 "^$" "expected a command")
run(2 "^$" "unknown command" list app.save)
run(2 "^$" "diff takes two files" diff app.save)
run(2 "^$" "--limit" show app.save --limit many)
string(ASCII 27 escape)
run(2 "^$" "^takt-state: .x1b: cannot be opened" show ${escape})
