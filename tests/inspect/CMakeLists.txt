takt_add_test(inspect SOURCES comparison.cpp rows.cpp LIBRARIES takt::inspect)
