# CPack runs this between installing and packing.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../Licences.cmake")
list(APPEND compiled_in_debian libstdc++6)

if(CPACK_GENERATOR STREQUAL "DEB")
    include("${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake")
else()
    include("${CMAKE_CURRENT_LIST_DIR}/BundleQt.cmake")
endif()
