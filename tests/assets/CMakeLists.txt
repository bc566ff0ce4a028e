takt_add_test(assets SOURCES json.cpp LIBRARIES takt::assets)
