# CPack runs this between installing and packing. Everything is linked statically, so only licences are missing.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../Licences.cmake")
set(licences "${CPACK_TEMPORARY_DIRECTORY}/${CPACK_CLGAUGE_DOCDIR}/licences")

if(CPACK_CLGAUGE_VCPKG_SHARE)
    file(GLOB notices RELATIVE "${CPACK_CLGAUGE_VCPKG_SHARE}" "${CPACK_CLGAUGE_VCPKG_SHARE}/*/copyright")
    foreach(notice IN LISTS notices)
        cmake_path(GET notice PARENT_PATH port)
        copy_licences("${licences}" "${port}" "${CPACK_CLGAUGE_VCPKG_SHARE}/${notice}")
    endforeach()
else()
    # Qt was built from the sources of this very package.
    copy_debian_licences("${licences}" ${compiled_in_debian} qt6-base-dev mingw-w64-common gcc-mingw-w64-base libstdc++6)
    copy_common_licences("${licences}")
endif()
