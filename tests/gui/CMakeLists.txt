file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_(test|benchmark)\\.cpp$")
add_library(clgauge_window_driver STATIC ${sources})
target_link_libraries(clgauge_window_driver PUBLIC clgauge_window clgauge_test_support)
add_dependencies(clgauge_window_driver clgauge-worker)

clgauge_tests_here(clgauge_window_driver)
add_dependencies(window_test clgauge-gui)

add_executable(timeline-benchmark timeline_benchmark.cpp)
set_target_properties(timeline-benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(timeline-benchmark PRIVATE clgauge_window_driver clgauge_uv)
