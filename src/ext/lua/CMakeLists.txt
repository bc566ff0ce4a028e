takt_add_optional_library(lua PRIVATE lua SOURCES
    binding.cpp declarations.cpp installation.cpp interpreter.cpp program.cpp script.cpp
    bindings/array_cells.cpp bindings/columns.cpp bindings/parameters.cpp bindings/queries.cpp bindings/values.cpp
    bindings/views.cpp bindings/world_functions.cpp
    sandbox/frozen.cpp sandbox/library.cpp sandbox/lists.cpp sandbox/numbers.cpp sandbox/pattern.cpp sandbox/rewrite.cpp
    sandbox/sandbox.cpp sandbox/searching.cpp sandbox/tables.cpp sandbox/text.cpp sandbox/tokens.cpp)
if(TARGET takt_lua AND NOT MSVC)
    # A script's arithmetic decides results, whatever flags the enclosing project has.
    target_compile_options(takt_lua PRIVATE -fno-fast-math -ffp-contract=off)
endif()
