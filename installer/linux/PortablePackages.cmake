# The archive and the rpms, for any Linux with glibc 2.28. CLGAUGE_PORTABLE_FROM is the environment with the libraries.
set(CPACK_GENERATOR TGZ RPM)
set(CPACK_PACKAGE_FILE_NAME "clgauge-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake")
set(CPACK_CLGAUGE_LIBRARIES "${CLGAUGE_PORTABLE_FROM}")
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH tools)
cmake_path(GET tools PARENT_PATH CPACK_CLGAUGE_TOOLS)

set(CPACK_RPM_COMPONENT_INSTALL ON)
set(CPACK_RPM_MAIN_COMPONENT cli)
set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_PACKAGE_ARCHITECTURE "${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RPM_PACKAGE_LICENSE GPL-3.0-or-later)
set(CPACK_RPM_PACKAGE_DESCRIPTION "${about}")
set(CPACK_RPM_PACKAGE_URL "${CPACK_PACKAGE_HOMEPAGE_URL}")
set(CPACK_RPM_PACKAGE_RELOCATABLE OFF)
set(CPACK_RPM_COMPRESSION_TYPE gzip)
# The bundled libraries must not pass for the system's, and the files stay as they were checked.
set(CPACK_RPM_PACKAGE_AUTOREQPROV no)
set(CPACK_RPM_SPEC_MORE_DEFINE "%define __spec_install_post /bin/true\n%define _build_id_links none")
set(CPACK_RPM_CLI_PACKAGE_REQUIRES "glibc >= 2.28")
set(CPACK_RPM_CLI_PACKAGE_SUGGESTS "ocl-icd")
set(desktop libX11.so.6 libX11-xcb.so.1 libxcb.so.1 libxkbcommon.so.0 libxkbcommon-x11.so.0 libfontconfig.so.1)
list(TRANSFORM desktop APPEND "()(64bit)")
string(JOIN ", " CPACK_RPM_GUI_PACKAGE_REQUIRES "clgauge = ${PROJECT_VERSION}" ${desktop})
set(shared applications metainfo man man/man1 bash-completion bash-completion/completions zsh zsh/site-functions fish
    fish/vendor_completions.d icons icons/hicolor icons/hicolor/scalable icons/hicolor/scalable/apps
    icons/hicolor/256x256 icons/hicolor/256x256/apps)
list(TRANSFORM shared PREPEND /usr/share/ OUTPUT_VARIABLE CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION)
