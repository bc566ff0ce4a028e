if(NOT TAKT_BUILD_APPS)
    return()
endif()

takt_add_test(rail SOURCES command.cpp files.cpp physics.cpp public_data.cpp LIBRARIES takt_rail)
takt_split_test(rail public_data "public_rail_data.*")

takt_can_test(possible rail_without_arguments takt-rail)
if(possible)
    add_test(NAME rail_without_arguments COMMAND takt-rail)
    set_tests_properties(rail_without_arguments PROPERTIES PASS_REGULAR_EXPRESSION "18.000 +High Tarn +[0-9]+:")
endif()
