# The target takt_tests is what `./dev test` builds: all that a plain build does, but for the benchmarks.

add_custom_target(takt_tests)

function(takt_gather_test_targets folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(excluded ${target} EXCLUDE_FROM_ALL)
        if(NOT excluded)
            add_dependencies(takt_tests ${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    list(REMOVE_ITEM children ${PROJECT_SOURCE_DIR}/benchmarks)
    foreach(child IN LISTS children)
        takt_gather_test_targets(${child})
    endforeach()
endfunction()
takt_gather_test_targets(${PROJECT_SOURCE_DIR})
