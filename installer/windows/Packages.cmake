enable_language(RC)

# Gives the program its icon, its version information and its manifest.
function(add_windows_resources program description)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${program}.rc")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.rc.in" "${script}" @ONLY)
    add_library(${program}_resources OBJECT "${script}")
    # The project's warnings mean nothing to a resource compiler.
    set_target_properties(${program}_resources PROPERTIES COMPILE_OPTIONS "")
    target_link_libraries(${program} PRIVATE ${program}_resources)
    target_link_options(${program} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
endfunction()

add_windows_resources(clgauge "clgauge command line")
add_windows_resources(clgauge-worker "clgauge worker")
if(TARGET clgauge_window)
    add_windows_resources(clgauge-gui "clgauge")
    set(CPACK_PACKAGE_EXECUTABLES clgauge-gui clgauge)
    # What the installer's "Desktop Icon" box makes.
    set(CPACK_CREATE_DESKTOP_LINKS clgauge-gui)
endif()

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_FILE_NAME "clgauge-${PROJECT_VERSION}-windows-x64")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Finish.cmake")
set(CPACK_MONOLITHIC_INSTALL ON)
if(VCPKG_TOOLCHAIN)
    set(CPACK_CLGAUGE_VCPKG_SHARE "${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share")
endif()

# No version in these two, so that a new release replaces the old one.
set(CPACK_PACKAGE_INSTALL_DIRECTORY clgauge)
set(CPACK_PACKAGE_INSTALL_REGISTRY_KEY clgauge)
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_NSIS_DISPLAY_NAME clgauge)
set(CPACK_NSIS_PACKAGE_NAME clgauge)
set(CPACK_NSIS_INSTALL_ROOT $PROGRAMFILES64)
set(CPACK_NSIS_MUI_ICON "${icons}/clgauge.ico")
set(CPACK_NSIS_MUI_UNIICON "${icons}/clgauge.ico")
# NSIS on Windows finds a bitmap only by its native path.
file(TO_NATIVE_PATH "${icons}/installer-header.bmp" CPACK_NSIS_MUI_HEADERIMAGE)
file(TO_NATIVE_PATH "${icons}/installer-side.bmp" CPACK_NSIS_MUI_WELCOMEFINISHPAGE_BITMAP)
set(CPACK_NSIS_MUI_UNWELCOMEFINISHPAGE_BITMAP "${CPACK_NSIS_MUI_WELCOMEFINISHPAGE_BITMAP}")
set(CPACK_NSIS_INSTALLED_ICON_NAME [[bin\clgauge-gui.exe]])
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MODIFY_PATH ON)
# CPACK_NSIS_BRANDING_TEXT adds an option that NSIS has only on Windows.
set(CPACK_NSIS_DEFINES "!define MUI_HEADERIMAGE_RIGHT
BrandingText 'clgauge ${PROJECT_VERSION}'
VIProductVersion ${PROJECT_VERSION}.0
VIAddVersionKey ProductName clgauge
VIAddVersionKey ProductVersion ${PROJECT_VERSION}
VIAddVersionKey FileVersion ${PROJECT_VERSION}
VIAddVersionKey FileDescription 'clgauge installer'
VIAddVersionKey LegalCopyright GPL-3.0-or-later")
if(CMAKE_CROSSCOMPILING)
    # Debian's NSIS can make a 64-bit installer, which also runs where there is no 32-bit subsystem.
    set(CPACK_NSIS_EXECUTABLE_PRE_ARGUMENTS [[XTarget\ amd64-unicode]])
endif()
