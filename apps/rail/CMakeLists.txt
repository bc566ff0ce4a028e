takt_find_dependencies(parsers missing yaml json)
foreach(library IN ITEMS assets boost_units programs)
    get_property(missing_here GLOBAL PROPERTY TAKT_MISSING_${library})
    list(APPEND missing ${missing_here})
endforeach()
if(missing)
    takt_report_left_out(takt-rail ${missing})
    return()
endif()

# The samples are compiled in, so that the program runs from any folder.
foreach(sample IN ITEMS line.xml trains.yaml)
    cmake_path(GET sample STEM name)
    file(READ samples/${sample} sample_${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS samples/${sample})
endforeach()
configure_file(samples.hpp.in samples.hpp @ONLY)

# One translation unit, since Boost.Units is slow to compile.
add_library(takt_rail STATIC command.cpp document.cpp drive.cpp field.cpp files.cpp json.cpp line.cpp line_file.cpp
    plan.cpp plot.cpp report.cpp simulation.cpp stock_file.cpp text.cpp train.cpp tree.cpp yaml.cpp)
set_target_properties(takt_rail PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(takt_rail PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/.. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(takt_rail PUBLIC takt::assets takt::boost_units PRIVATE takt_programs ${parsers})
# Half the time to compile, and its runs take milliseconds either way.
target_compile_options(takt_rail PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O1>)
takt_own_code(takt_rail)

add_executable(takt-rail main.cpp)
target_link_libraries(takt-rail PRIVATE takt_rail)
takt_own_code(takt-rail)
