takt_add_test(boost_units SOURCES quantities.cpp LIBRARIES takt::boost_units takt::assets)
