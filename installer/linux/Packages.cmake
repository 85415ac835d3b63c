if(TARGET clgauge_window)
    set(data "${CMAKE_INSTALL_DATADIR}")
    # Qt names its windows after the program, and a desktop matches that name with this file's.
    install(FILES linux/clgauge-gui.desktop DESTINATION "${data}/applications" COMPONENT gui)
    install(FILES linux/local.clgauge.clgauge.metainfo.xml DESTINATION "${data}/metainfo" COMPONENT gui)
    install(FILES "${icons}/clgauge.svg" DESTINATION "${data}/icons/hicolor/scalable/apps" COMPONENT gui)
    install(FILES "${icons}/clgauge.png" DESTINATION "${data}/icons/hicolor/256x256/apps" COMPONENT gui)
    set(CPACK_CLGAUGE_QT_PLUGINS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}")
endif()

set(about "clgauge lists OpenCL devices, shows what each can do, measures how fast it
really is, and tells which queue mode and local size to use. It checks every
result and every timer, and keeps going when a driver crashes or hangs.")

if(CLGAUGE_PORTABLE_FROM)
    include("${CMAKE_CURRENT_LIST_DIR}/PortablePackages.cmake")
    return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake")
set(CPACK_DEBIAN_PACKAGE_HOMEPAGE "${CPACK_PACKAGE_HOMEPAGE_URL}")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# debian_package(<component> <name> <what it holds> <dependency>...)
macro(debian_package component name holds)
    set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name})
    set(CPACK_DEBIAN_${component}_PACKAGE_SOURCE clgauge)
    set(CPACK_DEBIAN_${component}_DESCRIPTION "${about}\n\nThis package holds ${holds}.")
    string(JOIN ", " CPACK_DEBIAN_${component}_PACKAGE_DEPENDS ${ARGN})
endmacro()

# The worker opens the loader at run time, where dpkg-shlibdeps cannot see it.
debian_package(CLI clgauge "the command line and the worker, which need no Qt" "ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, openssh-client")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS clgauge-gui)

debian_package(GUI clgauge-gui "the desktop application" "clgauge (= ${PROJECT_VERSION})" qt6-qpa-plugins)
set(CPACK_DEBIAN_GUI_PACKAGE_RECOMMENDS "fonts-inter, qt6-wayland")

debian_package(LIBRARY libclgauge0 "the shared library" "clgauge (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/triggers" "activate-noawait ldconfig\n")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/shlibs" "libclgauge 0 libclgauge0 (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_BINARY_DIR}/triggers;${CMAKE_CURRENT_BINARY_DIR}/shlibs")

debian_package(DEVELOPMENT libclgauge-dev "the library's header and its CMake package"
    "libclgauge0 (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
