include(${PROJECT_SOURCE_DIR}/cmake/testing/fuzzers.cmake)

takt_add_fuzzer(sprite_sheet SOURCE sprite_sheet.cpp LIBRARIES takt::assets SEEDS tests/assets/samples/*.json
    DATA sprites/*.json)
takt_add_fuzzer(scene SOURCE scene.cpp LIBRARIES takt::assets SEEDS tests/assets/scenes/*/*.json)
takt_add_fuzzer(query SOURCE query.cpp LIBRARIES takt::takt)
takt_add_fuzzer(save SOURCE save.cpp LIBRARIES takt::state SEEDS tests/state/files/*.save)
takt_add_fuzzer(save_kinds SOURCE kinds.cpp LIBRARIES takt::state RUNS 500)
takt_add_fuzzer(kinds_bytes SOURCE kinds.cpp LIBRARIES takt::state RUNS 500)
takt_add_fuzzer(kinds_text SOURCE kinds.cpp LIBRARIES takt::state RUNS 500)
takt_add_fuzzer(track_xml SOURCE track.cpp LIBRARIES takt::assets SEEDS tests/assets/tracks/*.xml)
takt_add_fuzzer(track_json SOURCE track.cpp LIBRARIES takt::assets SEEDS tests/assets/tracks/*.json)
if(TARGET takt_rail)
    takt_add_fuzzer(rail_line SOURCE rail.cpp LIBRARIES takt_rail SEEDS apps/rail/samples/line.xml
        DATA rail/ttobench/00*.json rail/trainruns/paths/* rail/schema/test/running-path/*)
    takt_add_fuzzer(rail_stock SOURCE rail.cpp LIBRARIES takt_rail SEEDS apps/rail/samples/trains.yaml
        DATA rail/trainruns/trains/*.yaml rail/schema/test/rolling-stock/*)
endif()
takt_add_fuzzer(replay SOURCE netcode.cpp LIBRARIES takt::state RUNS 500 SEEDS tests/state/netcode/*.replay)
takt_add_fuzzer(peer_message SOURCE netcode.cpp LIBRARIES takt::state RUNS 100)
takt_add_fuzzer(relay SOURCE net.cpp LIBRARIES takt::net RUNS 60)
takt_add_fuzzer(relay_client SOURCE net.cpp LIBRARIES takt::net RUNS 300)
takt_add_fuzzer(explorer SOURCE explorer.cpp LIBRARIES takt::explorer RUNS 200)
