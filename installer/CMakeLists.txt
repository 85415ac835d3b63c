# What `cmake --install` puts in place, and how CPack packs it. Each component becomes a Debian package.
set(icons "${PROJECT_SOURCE_DIR}/resources/icons")
add_custom_target(clgauge_installed DEPENDS clgauge clgauge-worker)

# The programs look for the worker beside themselves, and SSH looks for it on PATH.
set_target_properties(clgauge-worker PROPERTIES EXPORT_NAME worker)
install(TARGETS clgauge-worker EXPORT clgauge COMPONENT cli)
install(TARGETS clgauge COMPONENT cli)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md"
    TYPE DOC COMPONENT cli)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC COMPONENT cli)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/resources/schema" DESTINATION "${CMAKE_INSTALL_DATADIR}/clgauge"
    COMPONENT cli)

if(TARGET clgauge_window)
    add_dependencies(clgauge_installed clgauge-gui)
    # For a Qt outside the system's folders.
    set_target_properties(clgauge-gui PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS clgauge-gui COMPONENT gui)
endif()

if(TARGET clgauge_engine)
    include(CMakePackageConfigHelpers)
    add_dependencies(clgauge_installed clgauge_engine)
    set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/clgauge")
    write_basic_package_version_file(clgauge-config-version.cmake COMPATIBILITY SameMajorVersion)
    install(TARGETS clgauge_engine EXPORT clgauge LIBRARY COMPONENT library NAMELINK_COMPONENT development)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/engine/library/clgauge" TYPE INCLUDE COMPONENT development)
    install(EXPORT clgauge NAMESPACE clgauge:: FILE clgauge-targets.cmake DESTINATION "${folder}" COMPONENT development)
    install(FILES clgauge-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/clgauge-config-version.cmake"
        DESTINATION "${folder}" COMPONENT development)
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING AND NOT CLGAUGE_FUZZ)
    add_subdirectory(manual)
endif()

if(NOT CPACK_PACKAGE_CONTACT)
    execute_process(COMMAND git -C "${PROJECT_SOURCE_DIR}" log -1 "--format=%an <%ae>"
        OUTPUT_VARIABLE CPACK_PACKAGE_CONTACT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(DEFINED ENV{GITHUB_REPOSITORY})
    set(CPACK_PACKAGE_HOMEPAGE_URL "$ENV{GITHUB_SERVER_URL}/$ENV{GITHUB_REPOSITORY}")
endif()
set(CPACK_PACKAGE_VENDOR clgauge)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
# Whatever the umask of whoever packs.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
# CPack hands its scripts only the variables that begin with CPACK_.
foreach(name BINDIR LIBDIR DOCDIR MANDIR)
    set(CPACK_CLGAUGE_${name} "${CMAKE_INSTALL_${name}}")
endforeach()

if(WIN32)
    include(windows/Packages.cmake)
elseif(APPLE)
    include(macos/Packages.cmake)
else()
    include(linux/Packages.cmake)
endif()
include(CPack)
