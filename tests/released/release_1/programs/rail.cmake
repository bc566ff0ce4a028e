include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)

run(0 "--line" --help)
run(0 "--line" -h)
run(0 "Alder Valley line")

# The two line files are what release 1 exported of its sample line.
foreach(from IN ITEMS xml json)
    foreach(to IN ITEMS xml json)
        run(0 "Alder Valley line" --line ${FILES}/line.${from} --export line.${to})
        expect_kept_bytes(line.${to})
        file(REMOVE ${FOLDER}/line.${to})
    endforeach()
endforeach()

run(0 "" --line ${FILES}/line.xml --reverse --train ${FILES}/train.yaml --json --svg=plot.svg)
expect_json("1064\\.90[0-9]*" running_time_s)
expect_json("High Tarn" trains 0 timetable 0 place)
expect_in_file(plot.svg "<svg")

run(0 "" --line=${FILES}/paths.yaml --path long --train ${FILES}/train.yaml --train=${FILES}/twin.yaml --json)
expect_json("3000(\\.0)?" length_m)
expect_json(twin trains 1 id)
expect_json("260(\\.0)?" trains 1 running_time_s)

run(1 "^$" --line absent.xml)
run(2 "^$" --no-such-flag)
