takt_add_test(base SOURCES bytes.cpp delegate.cpp describe.cpp errors.cpp file.cpp function_ref.cpp inplace_function.cpp
    json_writer.cpp read_number.cpp result.cpp slot_map.cpp text.cpp values.cpp)
