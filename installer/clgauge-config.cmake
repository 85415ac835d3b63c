include("${CMAKE_CURRENT_LIST_DIR}/clgauge-targets.cmake")
