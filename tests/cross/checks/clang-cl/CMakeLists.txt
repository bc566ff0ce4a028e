cmake_minimum_required(VERSION 3.25)
project(takt_clang_cl CXX)
add_subdirectory(../../../.. takt EXCLUDE_FROM_ALL)

add_library(plain OBJECT multiply_add.cpp)
target_compile_options(plain PRIVATE /fp:precise)
add_library(with_takt OBJECT multiply_add.cpp)
target_compile_options(with_takt PRIVATE /fp:precise $<TARGET_PROPERTY:takt::takt,INTERFACE_COMPILE_OPTIONS>)
