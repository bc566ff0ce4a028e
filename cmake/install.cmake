# The installed package. Each library is a component with an export file of its own, so that a user needs only the
# dependencies of the components they ask for.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

block()
    set(destination ${CMAKE_INSTALL_LIBDIR}/cmake/takt)
    get_property(built GLOBAL PROPERTY TAKT_LIBRARIES)
    get_property(left_out GLOBAL PROPERTY TAKT_LEFT_OUT)
    set(facts "")

    foreach(name IN LISTS built)
        install(TARGETS takt_${name} EXPORT takt-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT takt-${name} NAMESPACE takt:: FILE takt-${name}-targets.cmake DESTINATION ${destination})
        # The shared libraries find each other wherever the prefix is moved.
        if(NOT DEFINED CMAKE_INSTALL_RPATH)
            set_property(TARGET takt_${name} PROPERTY INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
        endif()
        get_property(keys TARGET takt_${name} PROPERTY TAKT_DEPENDENCIES)
        get_property(uses TARGET takt_${name} PROPERTY TAKT_USES)
        string(APPEND facts "    set(keys_${name} \"${keys}\")\n    set(uses_${name} \"${uses}\")\n")
    endforeach()

    set(unbuilt_headers "")
    if(NOT EMSCRIPTEN)
        list(APPEND unbuilt_headers REGEX "/include/takt/ext/web$" EXCLUDE)
    endif()
    foreach(name IN LISTS left_out)
        get_property(packages GLOBAL PROPERTY TAKT_MISSING_${name})
        string(APPEND facts "    set(lacked_${name} \"${packages}\")\n")
        list(APPEND unbuilt_headers REGEX "/include/takt/(ext/)?${name}$" EXCLUDE)
    endforeach()
    install(DIRECTORY include/takt DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${unbuilt_headers})
    install(FILES debuggers/takt_gdb.py debuggers/takt.natvis DESTINATION ${CMAKE_INSTALL_DATADIR}/takt)
    install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/takt)

    configure_file(cmake/takt-config.cmake.in takt-config.cmake @ONLY)
    # A program written against a release works with every later one.
    write_basic_package_version_file(takt-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES ${PROJECT_BINARY_DIR}/takt-config.cmake ${PROJECT_BINARY_DIR}/takt-config-version.cmake
        cmake/dependencies.cmake DESTINATION ${destination})
endblock()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/node_modules/" "${PROJECT_SOURCE_DIR}/build/")
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    include(CPack)
endif()
