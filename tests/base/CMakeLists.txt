takt_add_test(base SOURCES describe.cpp errors.cpp function_ref.cpp)
