include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)

function(expect_hash wanted)
    run(0 "\nhash ${wanted}\n$" --headless ${ARGN})
endfunction()

# Release 1 wrote swarm.save and swarm.replay in this game.
set(game --entities 150 --seed 5 --ticks 160)
set(at_tick_20 e5cb369d4ec5c96c)
set(at_tick_160 c6cbda2d83ae8535)
set(at_tick_220 556141f22da04797)

expect_hash(${at_tick_160} --load ${FILES}/swarm.save --ticks 0)
expect_hash(${at_tick_220} --load ${FILES}/swarm.save --ticks=60 --threads=3)
expect_hash(${at_tick_160} --replay ${FILES}/swarm.replay)
expect_hash(${at_tick_20} --replay=${FILES}/swarm.replay --ticks 20)

expect_hash(${at_tick_160} ${game} --threads 1 --record again.replay --save again.save --trace trace.json)
expect_hash(${at_tick_160} --load again.save --ticks 0)
expect_hash(${at_tick_20} --replay again.replay --ticks 20)
expect_in_file(trace.json "traceEvents" LIMIT 200)
expect_hash(${at_tick_20} --entities=150 --seed=5 --ticks 20 --self-check)
if(HAS_WINDOW)
    expect_hash(${at_tick_160} --load ${FILES}/swarm.save --ticks 0 --screenshot last.png)
    expect_in_file(last.png "^89504e47" LIMIT 4 HEX)
endif()

run(0 "--entities" --help)
run(0 "--entities" -h)
run(1 "^$" --headless --no-such-flag)
run(1 "^$" --headless --load absent.save)
