takt_add_test(spatial SOURCES against_brute_force.cpp edges.cpp in_systems.cpp)
takt_add_test(spatial_state SOURCES state.cpp LIBRARIES takt::state)
